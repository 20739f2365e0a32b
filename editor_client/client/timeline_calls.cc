// The methods of Client that concern validity, takes and what they record.
#include <utility>

#include "common/status.h"
#include "editor_client/client/client.h"
#include "editor_client/client/connection.h"

namespace retake::client {

Client::StatusResult Client::Accept() const {
  return connection_->Change(&Stub::Accept);
}

Client::StatusResult Client::Resimulate(v1::ResimulateRequest request,
                                        const OnProgress& progress) const {
  ASSIGN_OR_RETURN(const v1::Progress last,
                   connection_->LongWork(Effect::kChange, &Stub::Resimulate,
                                         std::move(request), progress));
  return last.status();
}

Client::WorkResult Client::GetImpact(bool all_takes,
                                     const OnProgress& progress) const {
  v1::ImpactRequest request;
  request.set_all_takes(all_takes);
  return connection_->LongWork(Effect::kNone, &Stub::GetImpact, request,
                               progress);
}

Client::WorkResult Client::Audit(const OnProgress& progress) const {
  return connection_->LongWork(Effect::kNone, &Stub::Audit, v1::PlainRequest(),
                               progress);
}

Client::WorkResult Client::ReloadGame(const OnProgress& progress) const {
  return connection_->LongWork(Effect::kChange, &Stub::ReloadGame,
                               v1::PlainRequest(), progress);
}

absl::StatusOr<v1::CheckpointList> Client::ListCheckpoints() const {
  return connection_->Ask(&Stub::ListCheckpoints);
}

absl::StatusOr<v1::StorageReport> Client::Prune() const {
  return connection_->Ask(&Stub::Prune);
}

absl::StatusOr<v1::InputListing> Client::ListInputs() const {
  return connection_->Ask(&Stub::ListInputs);
}

absl::StatusOr<v1::TransactionResult> Client::ReviseInputs(
    v1::ReviseRequest request) const {
  return connection_->Change(&Stub::ReviseInputs, std::move(request));
}

Client::StatusResult Client::RecordView(v1::View view) const {
  v1::ViewRequest request;
  *request.mutable_view() = std::move(view);
  return connection_->Change(&Stub::RecordView, request);
}

Client::StatusResult Client::SetMarker(v1::MarkerRequest request) const {
  return connection_->Change(&Stub::SetMarker, std::move(request));
}

absl::StatusOr<v1::TakeList> Client::SetNotes(v1::NotesRequest request) const {
  return connection_->Change(&Stub::SetNotes, std::move(request));
}

absl::StatusOr<v1::TakeList> Client::ListTakes() const {
  return connection_->Ask(&Stub::ListTakes);
}

Client::StatusResult Client::SwitchTake(std::string name) const {
  v1::TakeRequest request;
  request.set_name(std::move(name));
  return connection_->Change(&Stub::SwitchTake, request);
}

Client::StatusResult Client::ForkTake(v1::ForkRequest request) const {
  return connection_->Change(&Stub::ForkTake, std::move(request));
}

Client::StatusResult Client::RenameTake(std::string name,
                                        std::string new_name) const {
  v1::RenameTakeRequest request;
  request.set_name(std::move(name));
  request.set_new_name(std::move(new_name));
  return connection_->Change(&Stub::RenameTake, request);
}

Client::StatusResult Client::DeleteTake(std::string name, bool force) const {
  v1::DeleteTakeRequest request;
  request.set_name(std::move(name));
  request.set_force(force);
  return connection_->Change(&Stub::DeleteTake, request);
}

Client::WorkResult Client::CompareTakes(std::string before, std::string after,
                                        const OnProgress& progress) const {
  v1::CompareRequest request;
  request.set_before(std::move(before));
  request.set_after(std::move(after));
  return connection_->LongWork(Effect::kNone, &Stub::CompareTakes, request,
                               progress);
}

}  // namespace retake::client
