#include "sim_server/replay/clip/screening.h"

#include <utility>

#include "common/status.h"
#include "sim_server/game/validation.h"

namespace retake {

Screening::Screening(std::unique_ptr<Game> game, RevisionPtr revision,
                     Playthrough run, const TickReporter& reporter)
    : game_(std::move(game)),
      revision_(std::move(revision)),
      run_(std::move(run)),
      reporter_(&reporter) {}

absl::StatusOr<Screening> Screening::Start(const Replay& replay,
                                           const v1::Scenario* scenario,
                                           const GameMaker& make_game,
                                           const TickReporter& reporter) {
  ASSIGN_OR_RETURN(std::unique_ptr<Game> game, make_game());
  ASSIGN_OR_RETURN(RevisionPtr revision, AdmitReplay(replay, *game));
  if (scenario != nullptr) {
    const absl::StatusOr<RevisionPtr> edited = Admit(*scenario, *game);
    RETURN_IF_ERROR(At("the scenario given", edited.status()));
    revision = *edited;
  }
  ASSIGN_OR_RETURN(Playthrough run,
                   Playthrough::Start(*game, revision, replay.inputs));
  return Screening(std::move(game), std::move(revision), std::move(run),
                   reporter);
}

absl::Status Screening::PlayTo(Tick tick) {
  while (run_.tick() < tick) {
    (*reporter_)(run_.tick());
    if (const absl::Status status = run_.PlayTo(run_.tick() + 1);
        !status.ok()) {
      // LastWholeTick knows the game's errors from others by this code.
      return Conflict("{}", MessageOf(status));
    }
  }
  return absl::OkStatus();
}

std::optional<Tick> LastWholeTick(const ChildResult& result) {
  const bool game_at_fault = result.ending != ChildResult::Ending::kReturned ||
                             absl::IsAborted(result.output.status());
  if (!game_at_fault || !result.reported) return std::nullopt;
  return result.reached;
}

}  // namespace retake
