#ifndef SIM_SERVER_REPLAY_VERIFY_REPLAY_JOBS_H_
#define SIM_SERVER_REPLAY_VERIFY_REPLAY_JOBS_H_

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/verify/replay_layout.h"

namespace retake {

// The children that work on one replay. However one ends, it gives a verdict.
class ReplayJobs {
 public:
  // Runs in a child.
  using Work = std::function<absl::StatusOr<v1::Verdict>(
      const Replay&, const Game&, const TickReporter&)>;
  using Done = std::function<void(v1::Verdict)>;

  // All children see these `bytes`, even if the file grows or was a pipe.
  ReplayJobs(std::string bytes, const GameMaker& make_game, ChildPool& pool)
      : bytes_(std::move(bytes)), make_game_(make_game), pool_(pool) {}
  ReplayJobs(const ReplayJobs&) = delete;
  ReplayJobs& operator=(const ReplayJobs&) = delete;

  // Comes first, and calls one of the two.
  void ReadLayout(std::function<void()> known, Done failed);
  const ReplayLayout& layout() const { return layout_; }

  size_t children_at_once() const { return pool_.jobs(); }

  // `part` is what the work plays.
  ChildPool::JobId Play(ReplayPart part, Work work, Done done);
  // Does nothing to a job that has ended.
  void Cancel(ChildPool::JobId job);

  // The share of the jobs' ticks that has been played.
  double Progress() const;
  // Adds what is known of the replay, and the time spent.
  void Complete(v1::Verdict& verdict) const;

 private:
  v1::Verdict VerdictOf(const ChildResult& result, ReplayPart part) const;

  std::string bytes_;
  const GameMaker& make_game_;
  ChildPool& pool_;
  ReplayLayout layout_;
  std::map<ChildPool::JobId, ReplayPart> unfinished_;
  uint64_t ticks_planned_ = 0;
  double seconds_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_REPLAY_JOBS_H_
