#ifndef SIM_SERVER_REPLAY_CHILD_CHILD_SIDE_H_
#define SIM_SERVER_REPLAY_CHILD_CHILD_SIDE_H_

#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "sim_server/replay/child/child_pool.h"

// What happens in a child after the fork, and what it tells its parent.
namespace retake {

// Memory that a child shares with its parent.
struct ChildBoard {
  static constexpr int64_t kNoTick = -1;

  std::atomic<int64_t> tick = kNoTick;
  std::atomic<bool> out_of_memory = false;
};

// Comes first in the result's pipe, before the output or the error's message.
struct ChildResultHead {
  uint64_t status_code;
  uint64_t size;
};

struct ChildLinks {
  pid_t parent;
  ChildBoard& board;
  int result;
  // Takes standard output and standard error.
  int chatter;
};

[[noreturn]] void RunAsChild(const ChildWork& work, const ChildOptions& options,
                             const ChildLinks& links) noexcept;

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CHILD_CHILD_SIDE_H_
