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

absl::StatusOr<Proof> Prove(Workspace& space) {
  return ProveSegments(space.game, space.document, space.timeline.segments());
}

void DropStates(Workspace& space, std::string_view recorded_how) {
  Pause(space);
  space.record.set_notice(fmt::format(
      "the takes were recorded {}; they are simulated afresh{}", recorded_how,
      space.timeline.takes().HasAcceptances()
          ? ", and what was accepted no longer holds"
          : ""));
  space.timeline.ForgetStates();
}

std::string HowRecorded(const Proof& proof) {
  if (proof.failure.ok()) {
    return "with another build of the game, which played them differently";
  }
  return fmt::format("earlier, and cannot be played again as they were ({})",
                     MessageOf(proof.failure));
}

}  // namespace

bool CodeWatch::Due(const Workspace& space) const {
  const v1::GameInfo& info = space.game.info();
  return doubted_ || info.rules().game() != space.record.rules().game() ||
         info.rules().version() != space.record.rules().version() ||
         info.build() != space.record.game_build() ||
         (info.build().empty() && proven_at_ != space.game.deaths());
}

absl::Status CodeWatch::Settle(Workspace& space) {
  uint64_t deaths = space.game.deaths();
  const uint32_t old_version = space.record.rules().version();
  const uint32_t version = space.game.info().rules().version();
  const bool has_states = !space.timeline.segments().all().empty();
  if (has_states && old_version != version) {
    DropStates(
        space,
        fmt::format(
            "under rules version {}, and may play differently under version {}",
            old_version, version));
  } else if (has_states) {
    // With no new code running, the recording of a crash can still get out.
    if (proven_at_ && !doubted_ && CannotStart(space)) return absl::OkStatus();
    ASSIGN_OR_RETURN(Proof proof, Prove(space));
    // The first loss may be the news of the death that led here.
    if (IsGameLost(proof.failure)) {
      NoteGameFailure(space, proof.failure);
      deaths = space.game.deaths();
      ASSIGN_OR_RETURN(proof, Prove(space));
    }
    if (!proof.holds) DropStates(space, HowRecorded(proof));
  }
  space.RecordGame();
  proven_at_ = deaths;
  doubted_ = false;
  return absl::OkStatus();
}

}  // namespace retake
