#ifndef SIM_SERVER_REPLAY_CHILD_MEMORY_USE_H_
#define SIM_SERVER_REPLAY_CHILD_MEMORY_USE_H_

#include <sys/types.h>

#include <cstdint>

namespace retake {

// In bytes. Both are 0 for a process that is gone.
struct MemoryUse {
  // In memory now, and backed by no file.
  uint64_t resident = 0;
  // What RLIMIT_DATA counts, and the stack.
  uint64_t data = 0;
};

MemoryUse MemoryUseOf(pid_t process);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CHILD_MEMORY_USE_H_
