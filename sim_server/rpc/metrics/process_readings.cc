#include "sim_server/rpc/metrics/process_readings.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <fstream>

namespace retake::rpc {
namespace {

const std::time_t kProcessStart = std::time(nullptr);

size_t CountEntries(const std::filesystem::path& folder) {
  size_t count = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    ++count;
  }
  return count;
}

}  // namespace

void ReadProcess(Readings& readings) {
  readings.Add("process_start_time_seconds",
               "When the process started, in seconds since 1970.",
               kProcessStart);
  readings.Add("process_cpu_seconds_total", "User and system CPU time.",
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  int64_t mapped = 0;
  int64_t resident = 0;
  if (std::ifstream("/proc/self/statm") >> mapped >> resident) {
    const int64_t page = sysconf(_SC_PAGESIZE);
    readings.Add("process_virtual_memory_bytes", "Mapped memory.",
                 mapped * page);
    readings.Add("process_resident_memory_bytes", "Resident memory.",
                 resident * page);
  }
  readings.Add("process_threads", "Threads.", CountEntries("/proc/self/task"));
  readings.Add("process_open_fds", "Open files and sockets.",
               CountEntries("/proc/self/fd"));
  if (rlimit files = {}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    readings.Add("process_max_fds", "The limit on open files and sockets.",
                 files.rlim_cur);
  }
}

}  // namespace retake::rpc
