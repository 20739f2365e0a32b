#include "sim_server/replay/playthrough.h"

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/validation.h"

namespace retake {
namespace {

absl::Status CheckSameGame(const v1::Rules& recorded, const v1::Rules& ours) {
  if (recorded.game() != ours.game()) {
    return Refused("recorded by the game {}, and this is {}",
                   Quoted(recorded.game()), Quoted(ours.game()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Replay> ReadReplayFile(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  return ParseReplay(bytes);
}

absl::StatusOr<RevisionPtr> AdmitReplay(const Replay& replay,
                                        const Game& game) {
  RETURN_IF_ERROR(CheckSameGame(replay.header.rules(), game.info().rules()));
  // Not Admit: today's built-in templates must not leak into an old recording.
  RevisionPtr revision = Revision::From(replay.header.scenario());
  RETURN_IF_ERROR(At("its scenario", Validate(*revision, nullptr, game)));
  for (const v1::Input& input : replay.inputs) {
    RETURN_IF_ERROR(ValidateRecorded(input));
  }
  return revision;
}

absl::Status CheckSameRules(const v1::Rules& recorded, const v1::Rules& ours) {
  RETURN_IF_ERROR(CheckSameGame(recorded, ours));
  if (recorded.version() != ours.version()) {
    return Refused(
        "recorded under rules version {}, and this build has version {}, so "
        "its hashes cannot be compared; verify it with the build that made it, "
        "or rebaseline it",
        recorded.version(), ours.version());
  }
  if (recorded.tick_ms() != ours.tick_ms()) {
    return BadInput("its ticks last {} ms, but those of its rules last {} ms",
                    recorded.tick_ms(), ours.tick_ms());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Field>> FieldsOfCheckpoint(
    const v1::ReplayCheckpoint& checkpoint, const RevisionPtr& revision,
    const Game& game) {
  ASSIGN_OR_RETURN(const auto world, game.Load(checkpoint.state(), revision));
  return world->Fields();
}

absl::StatusOr<Playthrough> Playthrough::Start(
    const Game& game, const RevisionPtr& revision,
    std::span<const v1::Input> inputs) {
  Playthrough run;
  run.inputs_ = inputs;
  const Report report = {.events = &run.events_};
  ASSIGN_OR_RETURN(run.world_, game.Init(revision, report));
  RETURN_IF_ERROR(ApplyInterventions(*run.world_, inputs, report));
  return run;
}

absl::Status Playthrough::PlayTo(
    Tick tick, const std::function<absl::Status(const World&)>& arrived) {
  const Tick from = world_->tick();
  if (tick <= from) return absl::OkStatus();
  // Advance would apply this tick's interventions a second time.
  std::vector<v1::Input> ahead;
  for (const v1::Input& input : InputsBetween(inputs_, from, tick)) {
    if (input.has_order() || input.tick() > from) ahead.push_back(input);
  }
  const Report report = {.events = &events_};
  RETURN_IF_ERROR(Advance(*world_, tick, ahead, report));
  if (arrived) RETURN_IF_ERROR(arrived(*world_));
  return ApplyInterventions(*world_, inputs_, report);
}

}  // namespace retake
