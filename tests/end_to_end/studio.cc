#include "tests/end_to_end/studio.h"

#include <stdexcept>
#include <utility>

namespace retake {

Finished RunRetake(Words words, const Environment& environment) {
  words.insert(words.begin(), BuiltProgram("retake"));
  return Process(std::move(words), environment).Wait();
}

Finished RunReplayProgram(Words words) {
  words.insert(words.begin(), BuiltProgram("retake-replay"));
  return Process(std::move(words)).Wait();
}

void Studio::StartServer(Words options, bool auto_check) {
  options.insert(options.end(),
                 {"--data", File("data"), "--listen", Address()});
  if (!auto_check) options.emplace_back("--no-auto-check");
  server_ = std::make_unique<ServerProcess>(std::move(options));
}

Finished Studio::StopServer(int signal) {
  server_->Signal(signal);
  return server_->Wait();
}

Words Studio::RetakeCommand(Words words) const {
  words.insert(words.begin(), {BuiltProgram("retake"), "--server", Address(),
                               "--user", "ann"});
  return words;
}

Finished Studio::Retake(Words words) const {
  return Process(RetakeCommand(std::move(words))).Wait();
}

nlohmann::json Studio::Json(Words words) const {
  words.emplace_back("--json");
  const Finished finished = Retake(words);
  if (finished.exit_code != 0 || !finished.err.empty()) {
    throw std::runtime_error(
        fmt::format("retake {}: {}", fmt::join(words, " "), finished.err));
  }
  return nlohmann::json::parse(finished.out);
}

client::Client Studio::Connect(const std::string& user) const {
  return Must(client::Client::Connect({.address = Address(), .user = user}));
}

void Studio::RecordBattle(const std::string& time) const {
  Json({"open", "--example", "river-crossing"});
  Json({"mode", "paused"});
  Words soldiers;
  const nlohmann::json army = Json({"entity", "list", "--player", "1"});
  for (const auto& entity : army.at("entities")) {
    if (entity.at("kind") == "unit" && entity.at("template") != "worker")
      soldiers.push_back(entity.at("id"));
  }
  Json({"order", "attack-move", "--player", "1", "--to", "260,192",
        "--entities", fmt::format("{}", fmt::join(soldiers, ","))});
  Json({"run", time});
}

void Studio::StartDuel() const {
  Json({"new", "--tiles", "64", "--players", "2"});
  Json({"entity", "add", "spearman", "--at", "20,20", "--player", "1", "--name",
        "west"});
  Json({"entity", "add", "spearman", "--at", "230,230", "--player", "2",
        "--name", "east"});
}

std::string StatusesOf(const nlohmann::json& status) {
  Words statuses;
  for (const auto& range : status.at("ranges")) {
    if (statuses.empty() || statuses.back() != range.at("status"))
      statuses.push_back(range.at("status"));
  }
  return fmt::format("{}", fmt::join(statuses, " "));
}

}  // namespace retake
