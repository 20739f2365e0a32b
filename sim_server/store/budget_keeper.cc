#include "sim_server/store/budget_keeper.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "common/status.h"

namespace retake {
namespace {

// What thinning frees, so that it is rare.
uint64_t SlackOf(uint64_t budget) { return budget / 10; }

}  // namespace

BudgetKeeper::~BudgetKeeper() {
  closing_ = true;
  Wake();
  thread_.join();
}

void BudgetKeeper::SetBudget(uint64_t bytes) {
  if (budget_.exchange(bytes) != bytes) spacing_ = 0;
  Wake();
}

void BudgetKeeper::SetPins(uint64_t owner, std::vector<CheckpointPin> pins) {
  const std::lock_guard lock(mutex_);
  if (pins.empty()) {
    pins_.erase(owner);
  } else {
    pins_[owner] = std::move(pins);
  }
}

void BudgetKeeper::Wake() {
  const std::lock_guard lock(mutex_);
  due_ = true;
  changed_.notify_all();
}

void BudgetKeeper::AwaitIdle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !due_ && !busy_; });
}

absl::StatusOr<bool> BudgetKeeper::Declines(CheckpointTable& table,
                                            uint64_t segment, Tick tick) {
  const uint64_t budget = budget_;
  const double spacing = spacing_;
  if (spacing == 0 || table.ledger().bytes() < budget - 2 * SlackOf(budget)) {
    return false;
  }
  TicksBySegment pins = Pins();
  const double widest = spacing / GapWeight(pins[segment], tick);
  return table.IsInGap(segment, tick, static_cast<uint64_t>(widest));
}

void BudgetKeeper::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return due_; });
    if (closing_) return;
    due_ = false;
    busy_ = true;
    lock.unlock();
    table_.Use([this](CheckpointTable& table) { return Keep(table); });
    lock.lock();
    busy_ = false;
    changed_.notify_all();
  }
}

absl::Status BudgetKeeper::Keep(CheckpointTable& table) {
  const uint64_t budget = budget_;
  if (table.ledger().bytes() > budget) {
    RETURN_IF_ERROR(Thin(table, budget - SlackOf(budget)));
  }
  return table.ledger().Reclaim(SlackOf(budget), closing_);
}

absl::Status BudgetKeeper::Thin(CheckpointTable& table, uint64_t target) {
  CheckpointsBySegment checkpoints;
  for (const uint64_t segment : table.ledger().Segments()) {
    if (closing_) return absl::OkStatus();
    ASSIGN_OR_RETURN(checkpoints[segment], table.List(segment));
  }
  ThinningPlan plan = PlanThinning(checkpoints, Pins(), target);
  spacing_ = plan.spacing;
  for (auto& [segment, ticks] : plan.removals) {
    if (closing_) return absl::OkStatus();
    // Deltas go before their keyframes.
    std::ranges::reverse(ticks);
    RETURN_IF_ERROR(table.ledger().Remove(segment, ticks));
  }
  spdlog::debug("thinned the checkpoints to {} bytes", table.ledger().bytes());
  return absl::OkStatus();
}

TicksBySegment BudgetKeeper::Pins() {
  TicksBySegment ticks;
  const std::lock_guard lock(mutex_);
  for (const auto& [owner, pins] : pins_) {
    for (const CheckpointPin& pin : pins) {
      ticks[pin.segment].push_back(pin.tick);
    }
  }
  for (auto& [segment, list] : ticks) std::ranges::sort(list);
  return ticks;
}

}  // namespace retake
