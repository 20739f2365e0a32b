#ifndef SIM_SERVER_STORE_BUDGET_KEEPER_H_
#define SIM_SERVER_STORE_BUDGET_KEEPER_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "sim_server/store/disposable_table.h"
#include "sim_server/store/thinning.h"

namespace retake {

// Keeps a table within its budget. It thins and compacts on a thread of its
// own, so that neither storing nor finding waits for that.
class BudgetKeeper {
 public:
  explicit BudgetKeeper(DisposableTable& table)
      : table_(table), thread_([this] { Serve(); }) {}
  ~BudgetKeeper();

  void SetBudget(uint64_t bytes);
  void SetPins(uint64_t owner, std::vector<CheckpointPin> pins);

  // Call after the table has changed.
  void Wake();
  void AwaitIdle();

  // Whether the budget is tight and this would only refill a gap of the kind
  // that thinning leaves, to be the first to go next time.
  absl::StatusOr<bool> Declines(CheckpointTable& table, uint64_t segment,
                                Tick tick);

 private:
  void Serve();
  absl::Status Keep(CheckpointTable& table);
  absl::Status Thin(CheckpointTable& table, uint64_t target);
  TicksBySegment Pins();

  DisposableTable& table_;
  std::atomic<uint64_t> budget_ = std::numeric_limits<uint64_t>::max();
  // That of the last thinning under this budget.
  std::atomic<double> spacing_ = 0;
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<uint64_t, std::vector<CheckpointPin>> pins_;  // mutex_
  bool due_ = false;                                     // mutex_
  bool busy_ = false;                                    // mutex_
  std::thread thread_;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_BUDGET_KEEPER_H_
