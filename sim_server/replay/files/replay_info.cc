#include "sim_server/replay/files/replay_info.h"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "absl/strings/str_split.h"
#include "common/ids.h"
#include "common/text.h"

namespace retake {
namespace {

struct InputCensus {
  explicit InputCensus(const Replay& replay) {
    for (const v1::Input& input : replay.inputs) {
      orders += input.has_order() ? 1 : 0;
      interventions += input.has_intervention() ? 1 : 0;
      views += input.has_view() ? 1 : 0;
      if (!input.author().empty()) authors.insert(input.author());
    }
  }

  size_t orders = 0;
  size_t interventions = 0;
  size_t views = 0;
  std::set<std::string> authors;
};

// Lines with a label in the margin, which is written once for a run of them.
class LabelledLines {
 public:
  void Add(std::string_view label, std::string_view value) {
    text_ += fmt::format("{:<14}{}\n", label == last_label_ ? "" : label,
                         Printable(value));
    last_label_ = label;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string last_label_;
};

}  // namespace

std::string ReplayInfoText(const Replay& replay) {
  const v1::ReplayHeader& header = replay.header;
  const v1::Scenario& scenario = header.scenario();
  const auto clock = [&header](Tick tick) {
    return ClockTime(tick, header.rules().tick_ms());
  };
  const InputCensus inputs(replay);
  LabelledLines lines;
  lines.Add("Game", fmt::format("{}, rules version {}", header.rules().game(),
                                header.rules().version()));
  lines.Add("Scenario",
            fmt::format("{} ({})", scenario.info().name(), scenario.uuid()));
  lines.Add(
      "Scenario",
      fmt::format("{0} by {0} tiles, {1}, {2}", scenario.terrain().tiles(),
                  Counted(scenario.players_size(), "player", "players"),
                  Counted(scenario.entities_size(), "entity", "entities")));
  lines.Add(header.saved_game() ? "Saved game" : "Take", header.take());
  lines.Add("Length", fmt::format("{}, to tick {}{}", clock(replay.end_tick()),
                                  replay.end_tick(),
                                  replay.cut_short ? ", cut short" : ""));
  lines.Add("Final hash", Hex(replay.hashes.back()));
  lines.Add("Inputs",
            fmt::format(
                "{}, {}, {}", Counted(inputs.orders, "order", "orders"),
                Counted(inputs.interventions, "intervention", "interventions"),
                Counted(inputs.views, "view", "views")));
  if (!inputs.authors.empty()) {
    lines.Add("Authors", fmt::format("{}", fmt::join(inputs.authors, ", ")));
  }
  lines.Add("Checkpoints", std::to_string(replay.checkpoints.size()));
  for (const v1::Marker& marker : header.markers()) {
    lines.Add("Markers",
              fmt::format("{} {}{}{}", clock(marker.tick()), marker.name(),
                          marker.note().empty() ? "" : ": ", marker.note()));
  }
  for (const std::string& expectation : header.expectations()) {
    lines.Add("Expectations", expectation);
  }
  for (const auto line : absl::StrSplit(header.note(), absl::ByAnyChar("\r\n"),
                                        absl::SkipEmpty())) {
    lines.Add("Note", {line.data(), line.size()});
  }
  return lines.text();
}

JsonValue ReplayInfoJson(const Replay& replay) {
  const v1::ReplayHeader& header = replay.header;
  const v1::Scenario& scenario = header.scenario();
  const InputCensus inputs(replay);
  JsonValue markers = JsonValue::array();
  for (const v1::Marker& marker : header.markers()) {
    markers.push_back(JsonValueOf(marker));
  }
  std::vector<Tick> checkpoints;
  checkpoints.reserve(replay.checkpoints.size());
  for (const v1::ReplayCheckpoint& checkpoint : replay.checkpoints) {
    checkpoints.push_back(checkpoint.tick());
  }
  return {{"rules", JsonValueOf(header.rules())},
          {"scenario",
           {{"name", scenario.info().name()},
            {"uuid", scenario.uuid()},
            {"tiles", scenario.terrain().tiles()},
            {"players", scenario.players_size()},
            {"entities", scenario.entities_size()}}},
          {"take", header.take()},
          {"saved_game", header.saved_game()},
          {"end_tick", replay.end_tick()},
          {"cut_short", replay.cut_short},
          {"final_hash", Hex(replay.hashes.back())},
          {"orders", inputs.orders},
          {"interventions", inputs.interventions},
          {"views", inputs.views},
          {"authors", inputs.authors},
          {"checkpoints", checkpoints},
          {"markers", markers},
          {"expectations", std::vector(header.expectations().begin(),
                                       header.expectations().end())},
          {"note", header.note()}};
}

}  // namespace retake
