#include "sim_server/replay/child/memory_use.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace retake {

MemoryUse MemoryUseOf(pid_t process) {
  uint64_t ignored = 0;
  uint64_t resident = 0;
  uint64_t shared = 0;
  uint64_t data = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> ignored >>
      resident >> shared >> ignored >> ignored >> data;
  const uint64_t page = getpagesize();
  return {.resident = (resident - std::min(shared, resident)) * page,
          .data = data * page};
}

}  // namespace retake
