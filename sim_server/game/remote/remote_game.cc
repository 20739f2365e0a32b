#include "sim_server/game/remote/remote_game.h"

#include <utility>

#include "common/text.h"
#include "sim_server/game/remote/remote_world.h"
#include "sim_server/game/remote/supervisor.h"

namespace retake {
namespace {

class RemoteGame final : public Game {
 public:
  RemoteGame(const GameCommand& command, std::shared_ptr<GameLink> first)
      : supervisor_(command, std::move(first)) {}

  const v1::GameInfo& info() const override { return supervisor_.info(); }
  uint64_t deaths() const override { return supervisor_.Deaths(); }

  absl::StatusOr<v1::Scenario> Example(std::string_view name) const override {
    std::vector<std::string> known;
    for (const v1::Example& example : info().examples())
      known.push_back(example.name());
    if (std::ranges::count(known, name) == 0) {
      return NotFound("the game has no example {}{}", Quoted(name),
                      Suggestion(name, known));
    }
    v1::ExampleRequest request;
    request.set_name(std::string(name));
    ASSIGN_OR_RETURN(const auto link, supervisor_.Link());
    return link->Call("GetExample", &GameStub::GetExample, request);
  }

  absl::Status CheckStatics(const v1::Scenario& statics) const override {
    ASSIGN_OR_RETURN(const auto link, supervisor_.Link());
    return link->TryCall("CheckStatics", &GameStub::CheckStatics, statics)
        .status();
  }

  absl::StatusOr<v1::Findings> Lint(
      const RevisionPtr& revision) const override {
    ASSIGN_OR_RETURN(const auto link, supervisor_.Link());
    v1::SetupReference scenario;
    ASSIGN_OR_RETURN(const auto lease, link->Refer(*revision, scenario));
    ASSIGN_OR_RETURN(const auto findings,
                     link->TryCall("Lint", &GameStub::Lint, scenario));
    return findings.value_or(v1::Findings());
  }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    return RemoteWorld::Init(supervisor_, revision, report);
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    return RemoteWorld::Load(supervisor_, std::string(state), revision);
  }

 private:
  mutable Supervisor supervisor_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> StartGame(const GameCommand& command) {
  ASSIGN_OR_RETURN(std::shared_ptr<GameLink> link, GameLink::Start(command));
  return std::make_unique<RemoteGame>(command, std::move(link));
}

}  // namespace retake
