#include "sim_server/session/transport.h"

#include "common/limits.h"
#include "sim_server/session/modes.h"

#include <algorithm>
#include <cmath>

namespace retake {
namespace {

Tick LongestTake(const Workspace& space) {
  return kMaxTakeMilliseconds / space.tick_ms();
}

absl::Status MovePlayhead(Workspace& space, Tick tick) {
  space.record.set_tick(tick);
  return space.Show().status();
}

void StopTest(Workspace& space) {
  space.timeline.Release();
  space.record.set_tick(0);
  space.record.set_epoch(space.record.epoch() + 1);
  space.record.clear_notice();
}

}  // namespace

absl::Status EnterMode(Workspace& space, v1::Mode mode) {
  if (mode == v1::MODE_UNSPECIFIED || !v1::Mode_IsValid(mode)) {
    return BadInput("the mode must be design, play, playback, paused or edit");
  }
  if (mode == space.mode()) return absl::OkStatus();
  if (!IsTest(mode)) {
    StopTest(space);
  } else if (!IsTest(space.mode())) {
    space.record.set_take(space.timeline.takes().Create().id());
    RETURN_IF_ERROR(MovePlayhead(space, 0));
  }
  if (mode == v1::MODE_PLAY) {
    ForkUnlessAtEnd(space);
    space.record.clear_notice();
  }
  space.record.set_mode(mode);
  return absl::OkStatus();
}

void Pause(Workspace& space) {
  if (IsRunning(space.mode())) space.record.set_mode(v1::MODE_PAUSED);
}

absl::Status CheckWithinTake(const Workspace& space, Tick tick) {
  if (tick <= space.take().end()) return absl::OkStatus();
  return OutOfRange("{} is past the end of the take, {}", space.When(tick),
                    space.When(space.take().end()));
}

absl::Status Seek(Workspace& space, Tick tick) {
  RETURN_IF_ERROR(CheckAllowed(Action::kSeek, space.mode()));
  RETURN_IF_ERROR(CheckWithinTake(space, tick));
  if (space.mode() == v1::MODE_PLAY) Pause(space);
  return MovePlayhead(space, tick);
}

absl::Status SwitchTake(Workspace& space, std::string_view name) {
  ASSIGN_OR_RETURN(const Take* take, space.timeline.takes().Named(name));
  space.record.set_take(take->id());
  if (space.mode() != v1::MODE_EDIT) space.record.set_mode(v1::MODE_PAUSED);
  return MovePlayhead(space, std::min(space.tick(), take->end()));
}

void ForkUnlessAtEnd(Workspace& space) {
  if (space.tick() == space.take().end()) return;
  space.record.set_take(space.timeline.Fork(space.take(), space.tick()).id());
}

absl::StatusOr<Tick> BeginRun(Workspace& space, Tick ticks) {
  RETURN_IF_ERROR(CheckAllowed(Action::kRun, space.mode()));
  if (ticks > LongestTake(space) - space.tick()) {
    return OutOfRange("that would pass the limit of 24 hours a take");
  }
  RETURN_IF_ERROR(
      EnterMode(space, ticks > 0 ? v1::MODE_PLAY : v1::MODE_PAUSED));
  return space.tick() + ticks;
}

absl::StatusOr<Outcome> RecordTowards(Workspace& space, Tick to,
                                      Deadline deadline) {
  Outcome outcome = {OutOfRange("the take has reached the limit of 24 hours")};
  if (to <= LongestTake(space)) {
    ASSIGN_OR_RETURN(outcome,
                     space.timeline.Record(space.take(), to, deadline));
  }
  space.record.set_tick(space.take().end());
  outcome.game = At("stopped at " + space.When(space.tick()), outcome.game);
  if (!outcome.game.ok()) {
    Pause(space);
    space.record.set_notice(MessageOf(outcome.game));
  }
  return outcome;
}

absl::StatusOr<Outcome> StepOnce(Workspace& space) {
  RETURN_IF_ERROR(CheckAllowed(Action::kStep, space.mode()));
  space.record.clear_notice();
  if (space.tick() == space.take().end()) {
    return RecordTowards(space, space.tick() + 1, Deadline::max());
  }
  RETURN_IF_ERROR(MovePlayhead(space, space.tick() + 1));
  return Outcome{};
}

absl::Status SetPace(Workspace& space, const v1::Pace& pace) {
  const double speed = pace.speed() == 0 ? 1 : pace.speed();
  if (std::isnan(speed) || speed < 0.125 || speed > 1024) {
    return BadInput("the speed must be from 0.125 to 1024, not {}", speed);
  }
  *space.record.mutable_pace() = pace;
  space.record.mutable_pace()->set_speed(speed);
  return absl::OkStatus();
}

Beat BeatOf(const Workspace& space) {
  constexpr double kShortestFrameMs = 16;
  constexpr Tick kFastestLeap = 200;
  const v1::Pace& pace = space.record.pace();
  if (space.mode() == v1::MODE_PLAY)
    return {std::chrono::milliseconds(space.tick_ms()), 1};
  if (pace.fastest()) return {{}, kFastestLeap};
  // Nobody sees more than a screen's frames, so a fast pace leaps between them.
  const double tick_ms =
      space.tick_ms() / (pace.speed() > 0 ? pace.speed() : 1);
  const double ticks = std::ceil(kShortestFrameMs / tick_ms);
  return {std::chrono::microseconds(std::llround(ticks * tick_ms * 1000)),
          static_cast<Tick>(ticks)};
}

absl::Status FollowClock(Workspace& space) {
  if (space.mode() == v1::MODE_PLAY) {
    return RecordTowards(space, space.tick() + 1, Deadline::max()).status();
  }
  const Tick leap = BeatOf(space).ticks;
  const Tick tick = space.tick();
  const bool backwards = space.record.pace().backwards();
  const Tick goal = backwards ? 0 : space.take().end();
  RETURN_IF_ERROR(MovePlayhead(space, backwards ? tick - std::min(tick, leap)
                                                : std::min(goal, tick + leap)));
  if (space.tick() == goal) Pause(space);
  return absl::OkStatus();
}

}  // namespace retake
