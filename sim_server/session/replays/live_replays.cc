#include "sim_server/session/replays/live_replays.h"

#include <algorithm>
#include <utility>

#include "common/error_detail.h"

namespace retake {

LiveReplays::~LiveReplays() { Close(ShuttingDown()); }

void LiveReplays::Add(std::shared_ptr<ReplayFeed> feed, Workspace& space) {
  DropEnded();
  feeds_.push_back(std::move(feed));
  feeds_.back()->Update(space);
}

void LiveReplays::Update(Workspace& space) {
  std::vector<std::shared_ptr<ReplayFeed>> with_orders;
  const auto update = [&](const std::shared_ptr<ReplayFeed>& feed) {
    if (feed->Update(space)) with_orders.push_back(feed);
  };
  DropEnded();
  std::ranges::for_each(feeds_, update);
  if (std::shared_ptr<ReplayFeed> begun = recorder_.BeginIfDue(space)) {
    recording_ = feeds_.emplace_back(std::move(begun));
    update(recording_);
  }
  const auto now = ReplayFeed::Clock::now();
  for (const auto& feed : with_orders) feed->AwaitDelivery(now, head_start_);
}

void LiveReplays::Close(const absl::Status& why) {
  for (const auto& feed : std::exchange(feeds_, {})) feed->Close(why);
}

void LiveReplays::DropEnded() {
  std::erase_if(feeds_, [this](const std::shared_ptr<ReplayFeed>& feed) {
    return feed->closed() || (feed->abandoned() && feed != recording_);
  });
}

}  // namespace retake
