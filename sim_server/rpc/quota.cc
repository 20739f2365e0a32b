#include "sim_server/rpc/quota.h"

#include "common/error_detail.h"

namespace retake::rpc {

absl::StatusOr<Quota::Ticket> Quota::Take(const std::string& holder) {
  std::unique_lock lock(mutex_);
  const auto entry = held_.try_emplace(holder).first;
  if (entry->second >= most_) return OverLimit(option_, most_, problem_);
  ++entry->second;
  lock.unlock();
  return Ticket(nullptr, [this, entry](void* /*nothing*/) {
    const std::lock_guard giving_back(mutex_);
    if (--entry->second == 0) held_.erase(entry);
  });
}

}  // namespace retake::rpc
