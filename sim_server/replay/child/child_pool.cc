#include "sim_server/replay/child/child_pool.h"

#include <poll.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "common/status.h"
#include "sim_server/replay/child/child_process.h"

namespace retake {
namespace {

constexpr std::chrono::milliseconds kPoolWaitingInterval(100);

// A batch system may grant only some of the machine's cores.
size_t UsableCores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace

struct ChildPool::State {
  struct Queued {
    JobId id;
    ChildWork work;
    Done done;
  };
  struct Running {
    std::unique_ptr<ChildProcess> process;
    Done done;
  };

  absl::Status StartQueued() {
    while (!queue.empty() && running.size() < options.jobs) {
      auto process = ChildProcess::Start(queue.front().work, options);
      // Processes or descriptors may be free again once a child has ended.
      if (!process.ok()) {
        return running.empty() ? process.status() : absl::OkStatus();
      }
      running[queue.front().id] = {*std::move(process),
                                   std::move(queue.front().done)};
      queue.pop_front();
    }
    return absl::OkStatus();
  }

  void AwaitNews() const {
    std::vector<pollfd> waits;
    std::chrono::milliseconds longest = kPoolWaitingInterval;
    for (const auto& [id, job] : running) {
      longest = std::min(longest, job.process->AddWaits(waits));
    }
    poll(waits.data(), waits.size(), static_cast<int>(longest.count()));
  }

  // A `done` may cancel any job, so no iterator is kept across one.
  void FinishEnded() {
    for (auto job = running.begin(); job != running.end();) {
      const JobId id = job->first;
      if (std::optional<ChildResult> result = job->second.process->Attend()) {
        const Done done = std::move(job->second.done);
        running.erase(job);
        if (done) done(*std::move(result));
      }
      job = running.upper_bound(id);
    }
  }

  ChildOptions options;
  JobId next_id = 0;
  std::deque<Queued> queue;
  std::map<JobId, Running> running;
};

ChildPool::ChildPool(const ChildOptions& options)
    : state_(std::make_unique<State>()) {
  state_->options = options;
  if (options.jobs == 0) state_->options.jobs = UsableCores();
}

ChildPool::~ChildPool() = default;

size_t ChildPool::jobs() const { return state_->options.jobs; }

ChildPool::JobId ChildPool::Add(ChildWork work, Done done) {
  state_->queue.push_back({state_->next_id, std::move(work), std::move(done)});
  return state_->next_id++;
}

ChildPool::JobId ChildPool::AddFirst(ChildWork work, Done done) {
  state_->queue.push_front({state_->next_id, std::move(work), std::move(done)});
  return state_->next_id++;
}

void ChildPool::Cancel(JobId job) {
  if (state_->running.erase(job) > 0) return;
  std::erase_if(state_->queue, [job](const State::Queued& queued) {
    return queued.id == job;
  });
}

Tick ChildPool::Reached(JobId job) const {
  const auto found = state_->running.find(job);
  return found == state_->running.end() ? 0 : found->second.process->reached();
}

absl::Status ChildPool::Drain(const std::function<void()>& waiting) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point told = Clock::now();
  while (!state_->queue.empty() || !state_->running.empty()) {
    RETURN_IF_ERROR(state_->StartQueued());
    state_->AwaitNews();
    state_->FinishEnded();
    if (waiting && Clock::now() - told >= kPoolWaitingInterval) {
      told = Clock::now();
      waiting();
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<ChildResult> RunInChild(const ChildOptions& options,
                                       ChildWork work,
                                       const TickReporter& waiting) {
  ChildPool pool(options);
  std::optional<ChildResult> result;
  const ChildPool::JobId job =
      pool.Add(std::move(work),
               [&result](ChildResult ended) { result = std::move(ended); });
  RETURN_IF_ERROR(pool.Drain([&] {
    if (waiting && !result) waiting(pool.Reached(job));
  }));
  return *std::move(result);
}

}  // namespace retake
