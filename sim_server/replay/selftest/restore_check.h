#ifndef SIM_SERVER_REPLAY_SELFTEST_RESTORE_CHECK_H_
#define SIM_SERVER_REPLAY_SELFTEST_RESTORE_CHECK_H_

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim_server/game/game.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/selftest/mismatch.h"

namespace retake {

// How a restored world, on the right, fails to match its original.
struct RestoreFault : Mismatch {
  // The tick of the state that was saved.
  Tick tick = 0;
  // Whether it shows only after both worlds have stepped once.
  bool after_step = false;
};

struct RestoreCheck {
  // States that were saved and restored, including one that was at fault.
  Tick ticks_checked = 0;
  std::optional<RestoreFault> fault;
  // Why the original could not go on, if it could not.
  absl::Status game_error;
};

// Listing a state's fields costs as much as many steps.
inline constexpr Tick kUsualFieldStride = 47;
// So does starting a process.
inline constexpr Tick kProcessStride = 200;

struct RestorePlan {
  RevisionPtr revision;
  std::span<const v1::Input> inputs;
  Tick end_tick = 0;
  // Fields are compared this many ticks apart, at the end, and at every tick
  // that leads up to a fault. All else is compared at every tick.
  Tick field_stride = kUsualFieldStride;
  // A fresh game is made this many ticks apart.
  Tick fresh_stride = 1;
};

// Plays up to the end tick. Restores every state into a fresh game, and
// compares it with the original, at once and after a step.
RestoreCheck CheckRestores(const RestorePlan& plan, const GameMaker& make_game,
                           const std::function<void(Tick)>& reached = nullptr);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_RESTORE_CHECK_H_
