#include "sim_server/session/repair.h"

#include <algorithm>

#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

absl::Status AcceptOne(Workspace& space, Tick tick) {
  RETURN_IF_ERROR(CheckWithinTake(space, tick));
  return space.timeline.Accept(space.take(), tick, tick);
}

}  // namespace

absl::Status AcceptAll(Workspace& space) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_REPAIR, space));
  Pause(space);
  if (space.timeline.SurveyOf(space.take()).LastValid() == space.take().end())
    return absl::OkStatus();
  LogChange(space, "accept the invalid states");
  return space.timeline.Accept(space.take(), 0, space.take().end());
}

absl::Status ResimulateByHand(Workspace& space, std::optional<Tick> from) {
  if (from) {
    RETURN_IF_ERROR(AcceptOne(space, *from));
  } else {
    from = space.timeline.SurveyOf(space.take()).LastValid();
  }
  const Take& fork = space.timeline.Fork(space.take(), from.value_or(0));
  RETURN_IF_ERROR(space.timeline.BeginResimulation(fork, from).status());
  space.record.set_take(fork.id());
  space.record.set_tick(fork.end());
  SwitchMode(space, v1::MODE_PAUSED);
  return absl::OkStatus();
}

Resimulation Resimulation::OfDoubtful(const Workspace& space) {
  return Resimulation(space.take().id());
}

absl::StatusOr<Resimulation> Resimulation::From(Workspace& space, Tick from) {
  RETURN_IF_ERROR(AcceptOne(space, from));
  Resimulation work(space.take().id());
  // Going on from a valid state gives the true ones, which need no acceptance.
  if (space.timeline.SurveyOf(space.take()).LastValid() < from) {
    ASSIGN_OR_RETURN(work.accepted_,
                     space.timeline.BeginResimulation(space.take(), from));
  }
  return work;
}

absl::StatusOr<Outcome> Resimulation::Continue(Workspace& space,
                                               Deadline deadline) {
  Timeline& timeline = space.timeline;
  const Take& take = timeline.takes().at(take_);
  v1::Chain from_valid;
  if (!accepted_) {
    // Looking afresh each time follows the edits made between slices.
    const std::optional<Tick> valid = timeline.SurveyOf(take).LastValid();
    if (valid == take.end()) {
      progress_.set_done(progress_.total());
      return Outcome{};
    }
    ASSIGN_OR_RETURN(from_valid, timeline.BeginResimulation(take, valid));
  }
  v1::Chain& chain = accepted_ ? *accepted_ : from_valid;
  const Tick first = std::min(first_.value_or(chain.end()), chain.end());
  first_ = first;
  ASSIGN_OR_RETURN(Outcome outcome, timeline.Resimulate(take, chain, deadline));
  progress_.set_done(chain.end() - first);
  progress_.set_total(take.end() - first);
  outcome.game = At("stopped at " + space.When(chain.end()), outcome.game);
  if (!outcome.game.ok()) space.record.set_notice(MessageOf(outcome.game));
  return outcome;
}

}  // namespace retake
