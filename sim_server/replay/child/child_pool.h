#ifndef SIM_SERVER_REPLAY_CHILD_CHILD_POOL_H_
#define SIM_SERVER_REPLAY_CHILD_CHILD_POOL_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/units.h"

// Plays games in forked processes, so that a crash or a hang costs one job. The
// parent must have no other thread, and so no game.
namespace retake {

struct ChildOptions {
  // Children at once. 0 means one for each core.
  size_t jobs = 0;
  // The limits of each child.
  double timeout_seconds = 120;
  uint64_t memory_mib = 4096;
  // Whether the time starts afresh with each new tick reported, which stops a
  // hang but lets a replay be of any length.
  bool timeout_per_tick = false;
};

// Says which tick's step is about to be taken. It is cheap, and the parent
// hears of it even if the child dies at once.
using TickReporter = std::function<void(Tick)>;

// Runs in the child, which sees the parent's memory as it was at the fork.
using ChildWork =
    std::function<absl::StatusOr<std::string>(const TickReporter&)>;

struct ChildResult {
  enum class Ending { kReturned, kCrashed, kTimedOut, kOutOfMemory };

  Ending ending = Ending::kReturned;
  // What the work returned. For another ending, an error that describes it:
  // "crashed with SIGSEGV".
  absl::StatusOr<std::string> output;
  // The last tick reported.
  Tick reached = 0;
  // Whether it reported any.
  bool reported = false;
  double seconds = 0;
};

class ChildPool {
 public:
  using JobId = size_t;
  // Runs in the parent. It may add and cancel jobs.
  using Done = std::function<void(ChildResult)>;

  explicit ChildPool(const ChildOptions& options);
  // Kills the children that still run.
  ~ChildPool();

  size_t jobs() const;

  // Jobs start in the order in which they were added.
  JobId Add(ChildWork work, Done done);
  // Goes before the jobs that wait.
  JobId AddFirst(ChildWork work, Done done);
  // Drops or kills a job, whose `done` is then not called.
  void Cancel(JobId job);
  // The last tick that a running job reported, or else 0.
  Tick Reached(JobId job) const;

  // Runs until no job is left, calling `waiting` a few times a second. Fails if
  // the system cannot start a child.
  absl::Status Drain(const std::function<void()>& waiting = nullptr);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Runs one job, telling `waiting` of its tick a few times a second.
absl::StatusOr<ChildResult> RunInChild(const ChildOptions& options,
                                       ChildWork work,
                                       const TickReporter& waiting = nullptr);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CHILD_CHILD_POOL_H_
