// The methods of Client that let several people work on one server.
#include <utility>

#include "editor_client/client/client.h"
#include "editor_client/client/connection.h"
#include "editor_client/client/watch_stream.h"

namespace retake::client {

absl::StatusOr<v1::SessionList> Client::ListSessions() const {
  return connection_->Ask(&Stub::ListSessions);
}

absl::StatusOr<v1::SessionList> Client::CopySession(std::string from,
                                                    std::string to) const {
  v1::CopySessionRequest request;
  request.mutable_caller()->set_session(std::move(from));
  request.set_to(std::move(to));
  return connection_->Change(&Stub::CopySession, request);
}

absl::StatusOr<v1::SessionList> Client::DeleteSession(std::string name,
                                                      bool force) const {
  if (name.empty()) return BadInput("name the session to delete");
  v1::DeleteSessionRequest request;
  request.mutable_caller()->set_session(std::move(name));
  request.set_force(force);
  return connection_->Change(&Stub::DeleteSession, request);
}

SnapshotMirror Client::Watch(bool with_scenes) const {
  return SnapshotMirror(
      std::make_unique<WatchStream>(*connection_, with_scenes));
}

Client::StatusResult Client::SetCamera(v1::Camera camera) const {
  v1::PresenceRequest request;
  *request.mutable_camera() = std::move(camera);
  return connection_->link->presence().Set(*connection_, request);
}

Client::StatusResult Client::Select(std::span<const EntityId> ids) const {
  v1::PresenceRequest request;
  request.mutable_selection()->mutable_ids()->Add(ids.begin(), ids.end());
  return connection_->link->presence().Set(*connection_, request);
}

absl::StatusOr<v1::Snapshot> Client::SeekPrivately(std::optional<Tick> tick,
                                                   bool with_scene) const {
  v1::PrivateSeekRequest request;
  if (tick.has_value()) request.set_tick(*tick);
  request.set_with_scene(with_scene);
  return connection_->link->presence().Seek(*connection_, request);
}

absl::StatusOr<v1::UndoHistory> Client::GetHistory() const {
  return connection_->Ask(&Stub::GetHistory);
}

absl::StatusOr<v1::ChangeLog> Client::ListChanges(
    v1::ChangesRequest request) const {
  return connection_->Ask(&Stub::ListChanges, std::move(request));
}

Client::StatusResult Client::BeginInteraction(
    v1::BeginInteractionRequest request) const {
  return connection_->Ask(&Stub::BeginInteraction, std::move(request));
}

Client::StatusResult Client::UpdateInteraction(
    std::string id, uint32_t keep, std::span<const v1::Edit> edits) const {
  v1::UpdateInteractionRequest request;
  request.set_interaction(std::move(id));
  request.set_keep(keep);
  request.mutable_edits()->Add(edits.begin(), edits.end());
  return connection_->Ask(&Stub::UpdateInteraction, std::move(request));
}

Client::StatusResult Client::HoldInteraction(std::string id) const {
  v1::UpdateInteractionRequest request;
  request.set_interaction(std::move(id));
  request.set_hold(true);
  return connection_->Ask(&Stub::UpdateInteraction, std::move(request));
}

absl::StatusOr<v1::TransactionResult> Client::CommitInteraction(
    std::string id) const {
  v1::InteractionRequest request;
  request.set_interaction(std::move(id));
  return connection_->Change(&Stub::CommitInteraction, request);
}

Client::StatusResult Client::CancelInteraction(std::string id) const {
  v1::InteractionRequest request;
  request.set_interaction(std::move(id));
  return connection_->Ask(&Stub::CancelInteraction, request);
}

}  // namespace retake::client
