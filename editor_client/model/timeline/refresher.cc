#include "editor_client/model/timeline/refresher.h"

#include "absl/hash/hash.h"

namespace retake::model {

size_t ChangeStamp(const v1::SessionStatus& status) {
  return absl::HashOf(status.epoch(), status.last_change(), status.take());
}

size_t StatesStamp(const v1::SessionStatus& status) {
  size_t stamp = ChangeStamp(status);
  for (const v1::Range& range : status.ranges()) {
    stamp = absl::HashOf(stamp, range.to(), range.status());
  }
  return stamp;
}

Refresher::Refresher(Editor& editor, Stamp stamp, std::function<void()> fetch)
    : editor_(editor), stamp_(std::move(stamp)), fetch_(std::move(fetch)) {
  editor.session.changed.Subscribe(subscriptions_,
                                   [this](const Moment&) { Consider(); });
  editor.remote.job_changed.Subscribe(subscriptions_, [this] { Consider(); });
  // The last server's answer never comes.
  editor.connected.Subscribe(subscriptions_, [this] {
    fetching_ = false;
    fetched_.reset();
  });
}

void Refresher::SetWanted(bool wanted) {
  wanted_ = wanted;
  Consider();
}

void Refresher::Finished() {
  fetching_ = false;
  Consider();
}

void Refresher::Consider() {
  constexpr std::chrono::milliseconds kRestWhileBusy(500);
  if (editor_.session.link() != Link::kLive) return fetched_.reset();
  if (!wanted_ || fetching_) return;
  const v1::SessionStatus& status = editor_.session.status();
  const size_t stamp = stamp_(status);
  const auto now = std::chrono::steady_clock::now();
  // Both end with a signal, so what is put off here needs no timer.
  const bool busy = status.mode() == v1::MODE_PLAY || editor_.remote.job();
  if (stamp == fetched_ || (busy && now - began_ < kRestWhileBusy)) return;
  fetched_ = stamp;
  began_ = now;
  fetching_ = true;
  fetch_();
}

}  // namespace retake::model
