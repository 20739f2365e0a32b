#ifndef SIM_SERVER_REPLAY_SHRINK_SHRINKING_H_
#define SIM_SERVER_REPLAY_SHRINK_SHRINKING_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/replay_file.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/shrink/failure.h"

namespace retake {

struct ShrinkPlan {
  // The expectation to keep broken. Absent: whatever fails in the replay.
  std::optional<std::string> expectation;
  std::vector<std::string> keep;
  double budget_seconds = 600;
  // Ticks to leave after a broken expectation.
  Tick tail = 0;
  ChildOptions children;
};

struct Shrunk {
  Replay replay;
  // As the new replay shows it.
  Failure failure;
  size_t trials = 0;
  // Whether the search ended before its budget did.
  bool minimal = false;
};

// Shows its progress on a terminal.
absl::StatusOr<Shrunk> Shrink(const Replay& replay, const ShrinkPlan& plan,
                              const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SHRINK_SHRINKING_H_
