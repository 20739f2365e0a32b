#include "editor_client/client/watch_stream.h"

#include <filesystem>
#include <utility>

#include "common/error_detail.h"
#include "editor_client/client/local_server.h"

namespace retake::client {

WatchStream::WatchStream(Connection connection, bool with_scenes)
    : connection_(std::move(connection)), stop_(connection_) {
  // The stream outlasts epochs, and does its own waiting.
  connection_.epoch = 0;
  connection_.patience = {};
  connection_.stop = stop_.token();
  connection_.Sign(*request_.mutable_caller());
  request_.set_without_scenes(!with_scenes);
  Open();
}

WatchStream::~WatchStream() { stop_.source().request_stop(); }

absl::StatusOr<SnapshotStream::News> WatchStream::Next() {
  while (end_.ok()) {
    if (stop_.token().stop_requested()) return Cancelled("cancelled");
    if (reader_ == nullptr) Reopen();
    if (v1::Snapshot frame; reader_->Read(&frame)) {
      connection_.link->NoteAnswer();
      KeepPresence(frame.status());
      away_ = false;
      backoff_ = {};
      return News{.frame = std::move(frame)};
    }
    const Outcome outcome = Finish();
    // The server may still count the stream that was lost.
    const bool crowded = away_ && DetailOf(outcome.status).has_limit();
    if (!crowded && !(outcome.lost && connection_.link->answered())) {
      end_ = outcome.status;
    } else if (!std::exchange(away_, true)) {
      return News{.outage = outcome.status};
    }
  }
  return end_;
}

void WatchStream::Open() {
  attempt_.emplace(*connection_.link, stop_.token());
  reader_ = attempt_->stub().Watch(attempt_->context(), request_);
}

void WatchStream::Reopen() {
  // A server that died leaves its socket. One that was told to stop does not,
  // and merely watching it must not bring it back.
  const Link& link = *connection_.link;
  std::error_code ignored;
  if (backoff_.Wait(stop_.token()) && link.options().address.empty() &&
      std::filesystem::exists(link.endpoint().address().socket, ignored)) {
    EnsureLocalServer(link.options().game, stop_.token()).IgnoreError();
  }
  Open();
}

Outcome WatchStream::Finish() {
  Outcome outcome = attempt_->Finish(reader_->Finish());
  reader_ = nullptr;
  if (!outcome.status.ok()) return outcome;
  return {Unavailable("the server ended the stream"), true};
}

void WatchStream::KeepPresence(const v1::SessionStatus& status) {
  PresenceMemory& presence = connection_.link->presence();
  if (away_) {
    presence.Restore(connection_, status);
  } else if (private_tick_.has_value() && !status.detached()) {
    presence.ForgetPlayhead(*private_tick_);
  }
  private_tick_.reset();
  if (status.detached()) private_tick_ = status.tick();
}

}  // namespace retake::client
