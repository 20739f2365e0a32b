#include "sim_server/game/remote/supervisor.h"

#include <functional>
#include <utility>

#include "google/protobuf/util/message_differencer.h"
#include "sim_server/game/game_lost.h"

namespace retake {
namespace {

// A game that cannot start is not tried for each call of a busy client.
constexpr std::chrono::milliseconds kPauseBetweenStarts(500);

}  // namespace

Supervisor::Supervisor(GameCommand command, std::shared_ptr<GameLink> first)
    : command_(std::move(command)),
      info_(first->info()),
      link_(std::move(first)),
      restarter_(std::bind_front(&Supervisor::RestartWhenAsked, this)) {}

absl::StatusOr<std::shared_ptr<GameLink>> Supervisor::Link() {
  std::unique_lock lock(mutex_);
  if (link_.ok() ? (*link_)->Running()
                 : std::chrono::steady_clock::now() < next_attempt_) {
    return link_;
  }
  if (link_.ok()) untold_.Update((*link_)->UntoldEnding());
  restarting_ = true;
  changed_.notify_all();
  changed_.wait(lock, [this] { return !restarting_; });
  return link_;
}

uint64_t Supervisor::Deaths() {
  const std::lock_guard lock(mutex_);
  return replaced_ + (link_.ok() && !(*link_)->Running() ? 1 : 0);
}

absl::Status Supervisor::TakeUntoldEnding() {
  const std::lock_guard lock(mutex_);
  return std::exchange(untold_, {});
}

uint32_t Supervisor::TakeWorldNumber() {
  const std::lock_guard lock(mutex_);
  if (free_numbers_.empty()) return ++last_number_;
  const uint32_t number = free_numbers_.back();
  free_numbers_.pop_back();
  return number;
}

void Supervisor::ReturnWorldNumber(uint32_t number) {
  const std::lock_guard lock(mutex_);
  free_numbers_.push_back(number);
}

void Supervisor::RestartWhenAsked(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return restarting_; })) {
    lock.unlock();
    auto fresh = Restart();
    lock.lock();
    if (link_.ok()) ++replaced_;
    link_ = std::move(fresh);
    next_attempt_ = std::chrono::steady_clock::now() + kPauseBetweenStarts;
    restarting_ = false;
    changed_.notify_all();
  }
}

absl::StatusOr<std::shared_ptr<GameLink>> Supervisor::Restart() const {
  ASSIGN_OR_RETURN(std::shared_ptr<GameLink> link, GameLink::Start(command_));
  // New code must not go on from the states of the old.
  if (!google::protobuf::util::MessageDifferencer::Equals(link->info(),
                                                          info_)) {
    return GameLost(
        "the game has stopped, and has been rebuilt since it was started; run "
        "`retake game reload` to go on with the new build");
  }
  return link;
}

}  // namespace retake
