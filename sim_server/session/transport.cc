#include "sim_server/session/transport.h"

#include <algorithm>
#include <cmath>

#include "common/json/writer.h"
#include "common/limits.h"
#include "common/text.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/transitions.h"

namespace retake {
namespace {

Tick LongestTake(const Workspace& space) {
  return kMaxTakeMilliseconds / space.tick_ms();
}

absl::Status MovePlayhead(Workspace& space, Tick tick) {
  space.record.set_tick(tick);
  return space.Show().status();
}

void BeginRecording(Workspace& space) {
  ForkUnlessAtEnd(space);
  space.record.clear_notice();
}

}  // namespace

absl::Status EnterMode(Workspace& space, v1::Mode mode) {
  ASSIGN_OR_RETURN(const v1::Action action, WayInto(mode));
  if (mode == space.mode()) return absl::OkStatus();
  RETURN_IF_ERROR(CheckAllowed(action, space));
  if (!IsTest(mode)) {
    RETURN_IF_ERROR(Stop(space));
  } else if (!IsTest(space.mode())) {
    RETURN_IF_ERROR(EnterTest(space, mode, nullptr));
  } else {
    SwitchMode(space, mode);
  }
  if (mode == v1::MODE_PLAY) BeginRecording(space);
  LogChange(space, fmt::format("enter {} mode", EnumName(mode)));
  return absl::OkStatus();
}

void Pause(Workspace& space) {
  if (IsRunning(space.mode())) SwitchMode(space, v1::MODE_PAUSED);
}

void NoteGameFailure(Workspace& space, const absl::Status& failure) {
  Pause(space);
  const std::optional<Tick> ready = IsTest(space.mode())
                                        ? space.timeline.LastReady(space.take())
                                        : std::nullopt;
  if (ready && *ready < space.tick()) {
    space.record.set_tick(*ready);
    space.record.set_notice(
        MessageOf(At("stopped at " + space.When(*ready), failure)));
  } else {
    space.record.set_notice(MessageOf(failure));
  }
}

absl::Status CheckWithinTake(const Workspace& space, Tick tick) {
  if (tick <= space.take().end()) return absl::OkStatus();
  return OutOfRange("{} is past the end of the take, {}", space.When(tick),
                    space.When(space.take().end()));
}

absl::Status Seek(Workspace& space, Tick tick) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SEEK, space));
  RETURN_IF_ERROR(CheckWithinTake(space, tick));
  if (space.mode() == v1::MODE_PLAY) Pause(space);
  return MovePlayhead(space, tick);
}

absl::Status SwitchTake(Workspace& space, std::string_view name) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SWITCH_TAKE, space));
  ASSIGN_OR_RETURN(const Take* take, space.timeline.takes().Named(name));
  LogChange(space, fmt::format("switch to the take {}", Quoted(name)));
  if (IsTest(space.mode())) return ShowTake(space, *take, space.tick());
  return EnterTest(space, v1::MODE_PAUSED, take);
}

absl::Status ShowTake(Workspace& space, const Take& take, Tick tick) {
  space.record.set_take(take.id());
  Pause(space);
  return MovePlayhead(space, std::min(tick, take.end()));
}

void ForkUnlessAtEnd(Workspace& space) {
  if (space.tick() == space.take().end()) return;
  space.record.set_take(space.timeline.Fork(space.take(), space.tick()).id());
}

absl::StatusOr<Tick> BeginRun(Workspace& space, Tick ticks) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_RUN, space));
  if (ticks > LongestTake(space) - space.tick()) {
    return OutOfRange("that would pass the limit of 24 hours a take");
  }
  SwitchMode(space, ticks > 0 ? v1::MODE_PLAY : v1::MODE_PAUSED);
  if (ticks > 0) BeginRecording(space);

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
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_STEP, space));
  space.record.clear_notice();
  if (space.tick() == space.take().end()) {
    return RecordTowards(space, space.tick() + 1, Deadline::max());
  }
  RETURN_IF_ERROR(MovePlayhead(space, space.tick() + 1));
  return Outcome{};
}

absl::Status SetPace(Workspace& space, const v1::Pace& pace) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_PLAYBACK, space));
  const double speed = pace.speed() == 0 ? 1 : pace.speed();
  if (std::isnan(speed) || speed < 0.125 || speed > 1024) {
    return BadInput("the speed must be from 0.125 to 1024, not {}", speed);
  }
  *space.record.mutable_pace() = pace;
  space.record.mutable_pace()->set_speed(speed);
  return absl::OkStatus();
}

Beat BeatOf(const Workspace& space, v1::Mode mode) {
  constexpr double kShortestFrameMs = 16;
  constexpr Tick kFastestLeap = 200;
  const v1::Pace& pace = space.record.pace();
  if (mode == v1::MODE_PLAY)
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
  const Tick leap = BeatOf(space, space.mode()).ticks;
  const Tick tick = space.tick();
  const bool backwards = space.record.pace().backwards();
  const Tick goal = backwards ? 0 : space.take().end();
  RETURN_IF_ERROR(MovePlayhead(space, backwards ? tick - std::min(tick, leap)
                                                : std::min(goal, tick + leap)));
  if (space.tick() == goal) Pause(space);
  return absl::OkStatus();
}

}  // namespace retake
