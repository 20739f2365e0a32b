#include "sim_server/session/replays/replay_feed.h"

#include <algorithm>

#include "common/contained.h"

namespace retake {

bool ReplayFeed::Update(Workspace& space) {
  ReplayGrowth growth;
  const absl::Status goes_on = Contained([&]() -> absl::Status {
    ASSIGN_OR_RETURN(growth, cursor_.Advance(space));
    return absl::OkStatus();
  });
  if (!goes_on.ok()) Close(goes_on);
  if (growth.empty()) return false;
  const bool orders = std::ranges::any_of(growth.inputs, &v1::Input::has_order);
  const std::lock_guard lock(mutex_);
  if (abandoned_) return false;
  unread_.Append(std::move(growth));
  changed_.notify_all();
  return orders;
}

void ReplayFeed::AwaitDelivery(Clock::time_point since,
                               Clock::duration patience) {
  std::unique_lock lock(mutex_);
  if (overdue_ || last_delivery_ > patience) return;
  overdue_ = !changed_.wait_until(lock, since + patience, [this] {
    return abandoned_ || (unread_.empty() && !delivering_);
  });
}

void ReplayFeed::Close(const absl::Status& why) {
  const std::lock_guard lock(mutex_);
  closed_.Update(why);
  changed_.notify_all();
}

bool ReplayFeed::closed() const {
  const std::lock_guard lock(mutex_);
  return !closed_.ok();
}

bool ReplayFeed::abandoned() const {
  const std::lock_guard lock(mutex_);
  return abandoned_;
}

ReplayStream::~ReplayStream() {
  const std::lock_guard lock(feed_->mutex_);
  feed_->abandoned_ = true;
  feed_->changed_.notify_all();
}

absl::StatusOr<OutgoingFile> ReplayStream::Next(
    std::chrono::milliseconds patience) {
  RETURN_IF_ERROR(ended_);
  std::unique_lock lock(feed_->mutex_);
  if (std::exchange(feed_->delivering_, false)) {
    feed_->last_delivery_ = ReplayFeed::Clock::now() - fetched_;
    feed_->overdue_ = false;
    feed_->changed_.notify_all();
  }
  feed_->changed_.wait_for(lock, patience, [this] {
    return !feed_->unread_.empty() || !feed_->closed_.ok();
  });
  ReplayGrowth growth = std::exchange(feed_->unread_, {});
  feed_->delivering_ = !growth.empty();
  ended_ = feed_->closed_;
  lock.unlock();

  fetched_ = ReplayFeed::Clock::now();
  if (!growth.empty()) RETURN_IF_ERROR(Encode(std::move(growth)));
  if (!writer_) {
    RETURN_IF_ERROR(ended_);
    return OutgoingFile{};
  }
  if (!ended_.ok()) RETURN_IF_ERROR(writer_->End());
  return OutgoingFile{writer_->TakeBytes(), receipt_};
}

absl::Status ReplayStream::Encode(ReplayGrowth growth) {
  std::optional<v1::ReplayHeader>& header = growth.header;
  if (!writer_) {
    *header.value().mutable_scenario() = growth.scenario->ToScenario();
    ASSIGN_OR_RETURN(writer_, ReplayWriter::Begin(*header));
    header.reset();
  }
  RETURN_IF_ERROR(writer_->AddTicks(growth.hashes, growth.inputs));
  for (v1::ReplayCheckpoint& checkpoint : growth.checkpoints) {
    RETURN_IF_ERROR(writer_->AddCheckpoint(std::move(checkpoint)));
  }
  receipt_ = std::move(growth.receipt);
  if (!header) return absl::OkStatus();
  v1::ReplayNotes notes;
  *notes.mutable_markers() = header->markers();
  notes.set_note(header->note());
  *notes.mutable_expectations() = header->expectations();
  return writer_->AddNotes(std::move(notes));
}

}  // namespace retake
