#include "editor_client/client/presence_memory.h"

#include "editor_client/client/connection.h"

namespace retake::client {
namespace {

bool SameWorld(const v1::SessionStatus& then, const v1::SessionStatus& now) {
  return then.epoch() == now.epoch() &&
         (then.mode() == v1::MODE_DESIGN) == (now.mode() == v1::MODE_DESIGN);
}

}  // namespace

absl::StatusOr<v1::SessionStatus> PresenceMemory::Set(
    const Connection& connection, const v1::PresenceRequest& request) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   connection.Ask(&Stub::SetPresence, request));
  if (request.has_camera()) camera_ = request.camera();
  if (request.has_selection()) {
    selection_ = request.selection();
    selected_in_ = status;
  }
  return status;
}

absl::StatusOr<v1::Snapshot> PresenceMemory::Seek(
    const Connection& connection, const v1::PrivateSeekRequest& request) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(v1::Snapshot snapshot,
                   connection.Ask(&Stub::SeekPrivately, request));
  detached_in_.reset();
  if (snapshot.status().detached()) detached_in_ = snapshot.status();
  return snapshot;
}

void PresenceMemory::ForgetPlayhead(uint32_t tick) {
  const std::lock_guard lock(mutex_);
  if (detached_in_.has_value() && detached_in_->tick() == tick)
    detached_in_.reset();
}

// A refusal means that the session has moved on. If the connection is lost
// again, this is called again.
void PresenceMemory::Restore(const Connection& connection,
                             const v1::SessionStatus& now) {
  const std::lock_guard lock(mutex_);
  v1::PresenceRequest presence;
  if (camera_.has_value()) *presence.mutable_camera() = *camera_;
  if (selected_in_.has_value() && SameWorld(*selected_in_, now))
    *presence.mutable_selection() = selection_;
  if (presence.has_camera() || presence.has_selection()) {
    presence.mutable_caller()->set_epoch(now.epoch());
    connection.Ask(&Stub::SetPresence, presence).IgnoreError();
  }
  if (detached_in_.has_value() && SameWorld(*detached_in_, now) &&
      detached_in_->take() == now.take()) {
    v1::PrivateSeekRequest seek;
    seek.mutable_caller()->set_epoch(now.epoch());
    seek.set_tick(detached_in_->tick());
    connection.Ask(&Stub::SeekPrivately, seek).IgnoreError();
  }
}

}  // namespace retake::client
