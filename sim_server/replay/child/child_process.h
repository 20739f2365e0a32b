#ifndef SIM_SERVER_REPLAY_CHILD_CHILD_PROCESS_H_
#define SIM_SERVER_REPLAY_CHILD_CHILD_PROCESS_H_

#include <poll.h>
#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/file_descriptor.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/child/child_side.h"

namespace retake {

// A running child, as its parent sees it.
class ChildProcess {
 public:
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const ChildWork& work, const ChildOptions& options);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Kills it, and all that it started.
  ~ChildProcess();

  Tick reached() const;

  // Adds what to wait on. Gives the longest wait that will do.
  std::chrono::milliseconds AddWaits(std::vector<pollfd>& waits) const;

  // Takes in what it wrote and enforces its limits, without blocking. Gives the
  // result, once, when it has ended.
  std::optional<ChildResult> Attend();

 private:
  using Clock = std::chrono::steady_clock;

  explicit ChildProcess(const ChildOptions& options) : options_(options) {}

  void ReadPipes();
  std::optional<absl::StatusOr<std::string>> TakeOutput();
  bool HasEnded() const;
  bool IsOverdue();
  // Gives its wait status.
  int KillAndReap();
  ChildResult Finish(ChildResult::Ending ending,
                     absl::StatusOr<std::string> output);
  ChildResult FinishOutOfMemory();
  ChildResult FinishDead();

  ChildOptions options_;
  pid_t id_ = -1;
  ChildBoard* board_ = nullptr;
  FileDescriptor result_pipe_{-1};
  FileDescriptor chatter_pipe_{-1};
  std::string result_;
  std::string chatter_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point timed_from_ = started_;
  int64_t timed_tick_ = ChildBoard::kNoTick;
  // The parent's resident bytes at the fork, which the limit leaves out.
  uint64_t inherited_ = 0;
  std::optional<uint64_t> kernel_kills_before_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CHILD_CHILD_PROCESS_H_
