#ifndef SIM_SERVER_REPLAY_SHRINK_TRIALS_H_
#define SIM_SERVER_REPLAY_SHRINK_TRIALS_H_

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/shrink/failure.h"

namespace retake {

using TrialInputs = std::vector<v1::Input>;

// What every smaller replay must still do.
struct ShrinkGoal {
  // Validated.
  RevisionPtr revision;
  uint32_t tick_ms = 0;
  // Of the original, which expectations without a deadline refer to.
  Tick end = 0;
  Failure failure;
  // Expectations that must hold.
  std::vector<std::string> keep;
};

// A recording that meets the goal.
struct Reproduction {
  TrialInputs inputs;
  Tick end = 0;
  Failure failure;
};

// Plays smaller recordings in children, and keeps the last that met the goal.
class Trials {
 public:
  using Clock = std::chrono::steady_clock;

  // Recordings to try, the most wanted first.
  struct Batch {
    size_t count = 0;
    std::function<TrialInputs(size_t)> make;
    // Whether one must also end earlier than the best.
    bool sooner = false;
  };

  // `waiting` is called a few times a second.
  Trials(const GameMaker& make_game, const ChildOptions& options,
         ShrinkGoal goal, std::function<void(const Trials&)> waiting);

  // Fails unless `inputs` meet the goal. It starts the budget's clock.
  absl::Status Begin(const TrialInputs& inputs, double budget_seconds);

  // Makes the first of the batch that meets the goal the best, and gives its
  // number. How many children run at once has no bearing on the result.
  absl::StatusOr<std::optional<size_t>> Adopt(const Batch& batch);

  const Reproduction& best() const { return best_; }
  size_t played() const { return played_; }
  bool out_of_time() const { return out_of_time_; }
  double seconds() const;

 private:
  // One call of Adopt.
  struct Round {
    const Batch& batch;
    // The job of each recording.
    std::vector<ChildPool::JobId> jobs = {};
    std::optional<size_t> winner = std::nullopt;
    Reproduction found = {};
  };

  ChildWork FailureTrial(const Batch& batch, size_t number) const;
  void WeighFailure(Round& round, size_t number, const ChildResult& child);
  void TryKeeps(Round& round, size_t number, Reproduction found);
  void Win(Round& round, size_t number, Reproduction found);
  void CancelFrom(const Round& round, size_t number);

  const GameMaker& make_game_;
  ShrinkGoal goal_;
  std::function<void(const Trials&)> waiting_;
  ChildPool pool_;
  Reproduction best_;
  // Why the last recording that failed in the right way was turned down.
  std::string unkept_;
  size_t played_ = 0;
  Clock::time_point begun_ = Clock::now();
  std::optional<double> budget_seconds_;
  bool out_of_time_ = false;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SHRINK_TRIALS_H_
