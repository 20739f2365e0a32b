#include "sim_server/session/code_watch.h"

#include "common/status.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/reproduction.h"

namespace retake {
namespace {

bool CannotStart(const Workspace& space) {
  return IsGameLost(
      space.game.CheckStatics(space.document.head()->unlogged_statics()));
}

absl::StatusOr<bool> Reproduce(Workspace& space) {
  return ReproducesSegments(space.game, space.document,
                            space.timeline.segments());
}

void DropStatesOfOldCode(Workspace& space) {
  Pause(space);
  space.record.set_notice(fmt::format(
      "the takes were recorded with another build of the game, which played "
      "them differently; they are simulated afresh{}",
      space.timeline.takes().HasAcceptances()
          ? ", and what was accepted no longer holds"
          : ""));
  space.timeline.ForgetStates();
}

}  // namespace

bool CodeWatch::Due(const Workspace& space) const {
  const std::string& build = space.game.info().build();
  return doubted_ ||
         space.game.info().rules().game() != space.record.rules().game() ||
         build != space.record.game_build() ||
         (build.empty() && proven_at_ != space.game.deaths());
}

void CodeWatch::Settle(Workspace& space) {
  uint64_t deaths = space.game.deaths();
  if (!space.timeline.segments().all().empty()) {
    // With no new code running, the recording of a crash can still get out.
    if (proven_at_ && !doubted_ && CannotStart(space)) return;
    absl::StatusOr<bool> same = Reproduce(space);
    // The first loss may be the news of the death that led here.
    if (IsGameLost(same.status())) {
      NoteGameFailure(space, same.status());
      deaths = space.game.deaths();
      same = Reproduce(space);
    }
    if (!same.value_or(false)) DropStatesOfOldCode(space);
  }
  space.RecordGame();
  proven_at_ = deaths;
  doubted_ = false;
}

}  // namespace retake
