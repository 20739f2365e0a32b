#include "editor_client/client/client.h"

#include <pwd.h>
#include <unistd.h>

#include <utility>

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "common/wire.h"
#include "editor_client/client/connection.h"

namespace retake::client {
namespace {

std::string LoginName() {
  if (const passwd* account = getpwuid(geteuid())) return account->pw_name;
  return fmt::format("user-{}", geteuid());
}

template <typename Request>
absl::StatusOr<IncomingFile> Download(
    const Connection& connection,
    Connection::StreamMethod<Request, v1::FileChunk> method,
    Request request = {}) {
  connection.Sign(*request.mutable_caller());
  IncomingFile file;
  RETURN_IF_ERROR(connection.Retry(Effect::kNone, [&](Attempt& attempt,
                                                      std::stop_source&) {
    file = {};
    const auto reader = (attempt.stub().*method)(attempt.context(), request);
    for (v1::FileChunk chunk; reader->Read(&chunk);) {
      file.content += chunk.content();
      file.receipt += chunk.receipt();
    }
    return reader->Finish();
  }));
  return file;
}

grpc::Status Upload(Attempt& attempt, const v1::OpenRequest& first,
                    const std::string& content, v1::SessionStatus& status) {
  const auto writer = attempt.stub().Open(attempt.context(), &status);
  // A write fails once the server has answered, and Finish then says why.
  bool wanted = writer->Write(first);
  v1::OpenRequest piece;
  for (size_t sent = 0; wanted && sent < content.size();
       sent += kFileChunkBytes) {
    piece.set_content(content.substr(sent, kFileChunkBytes));
    wanted = writer->Write(piece);
  }
  writer->WritesDone();
  return writer->Finish();
}

}  // namespace

absl::StatusOr<Client> Client::Connect(ClientOptions options) {
  if (!IsUtf8(options.session) || !IsUtf8(options.user) ||
      !IsUtf8(options.client)) {
    return BadInput(
        "the names of the session, the user and the client must be UTF-8");
  }
  if (options.user.empty()) options.user = LoginName();
  ASSIGN_OR_RETURN(Endpoint endpoint, Endpoint::From(options));
  return Client(Connection{std::make_shared<Link>(options, std::move(endpoint)),
                           options.patience});
}

Client::Client(Connection connection)
    : connection_(std::make_shared<Connection>(std::move(connection))) {}

Client Client::InEpoch(uint64_t epoch) const {
  Connection terms = *connection_;
  terms.epoch = epoch;
  return Client(std::move(terms));
}

Client Client::Until(std::stop_token stop) const {
  Connection terms = *connection_;
  terms.stop = std::move(stop);
  return Client(std::move(terms));
}

Client Client::WithPatience(std::chrono::milliseconds patience) const {
  Connection terms = *connection_;
  terms.patience = patience;
  return Client(std::move(terms));
}

void Client::Close() const { connection_->link->Close(); }

absl::StatusOr<v1::GameInfo> Client::DescribeGame() const {
  return connection_->Ask(&Stub::DescribeGame);
}

Client::StatusResult Client::Open(v1::OpenRequest request) const {
  const std::string content = std::exchange(*request.mutable_content(), {});
  request.set_content_size(content.size());
  connection_->Sign(*request.mutable_caller());
  v1::SessionStatus status;
  RETURN_IF_ERROR(connection_->Retry(
      Effect::kChange, [&](Attempt& attempt, std::stop_source&) {
        return Upload(attempt, request, content, status);
      }));
  return status;
}

absl::StatusOr<IncomingFile> Client::Save() const {
  return Download(*connection_, &Stub::Save);
}

absl::StatusOr<IncomingFile> Client::Export(
    bool resimulate, std::optional<Tick> checkpoint_interval) const {
  v1::ExportRequest request;
  if (checkpoint_interval)
    request.set_checkpoint_interval(*checkpoint_interval);
  request.set_resimulate(resimulate);
  return Download(*connection_, &Stub::Export, request);
}

absl::StatusOr<IncomingFile> Client::SaveGame(bool resimulate) const {
  v1::ExportRequest request;
  request.set_resimulate(resimulate);
  request.set_saved_game(true);
  return Download(*connection_, &Stub::Export, request);
}

Client::StatusResult Client::ConfirmSaved(std::string receipt) const {
  v1::ConfirmSavedRequest request;
  request.set_receipt(std::move(receipt));
  return connection_->Change(&Stub::ConfirmSaved, request);
}

absl::Status Client::Keep(const IncomingFile& file,
                          const std::filesystem::path& path) const {
  RETURN_IF_ERROR(WriteFile(path, file.content));
  return ConfirmKept(file.receipt, path);
}

absl::Status Client::ConfirmKept(std::string receipt,
                                 const std::filesystem::path& path) const {
  // What went to a pipe or a device may be kept nowhere.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return absl::OkStatus();
  }
  const absl::Status noted = ConfirmSaved(std::move(receipt)).status();
  // A viewer's copy does not count as the session's file.
  if (absl::IsPermissionDenied(noted)) return absl::OkStatus();
  return At(path.string() + " is written, but the server did not note it",
            noted);
}

Client::StatusResult Client::GetStatus() const {
  return connection_->Ask(&Stub::GetStatus);
}

absl::StatusOr<v1::Snapshot> Client::GetSnapshot() const {
  return connection_->Ask(&Stub::GetSnapshot);
}

Client::StatusResult Client::Recover(bool reload) const {
  v1::RecoverRequest request;
  request.set_reload(reload);
  return connection_->Change(&Stub::Recover, request);
}

Client::StatusResult Client::SetMode(v1::Mode mode,
                                     const v1::Pace& pace) const {
  v1::SetModeRequest request;
  request.set_mode(mode);
  *request.mutable_pace() = pace;
  return connection_->Change(&Stub::SetMode, request);
}

Client::StatusResult Client::Run(Tick ticks, const OnProgress& progress) const {
  v1::RunRequest request;
  request.set_ticks(ticks);
  ASSIGN_OR_RETURN(
      const v1::Progress last,
      connection_->LongWork(Effect::kChange, &Stub::Run, request, progress));
  return last.status();
}

Client::StatusResult Client::Step() const {
  return connection_->Change(&Stub::Step);
}

absl::StatusOr<v1::Snapshot> Client::Seek(Tick tick, bool with_scene) const {
  v1::SeekRequest request;
  request.set_tick(tick);
  request.set_with_scene(with_scene);
  return connection_->Change(&Stub::Seek, request);
}

Client::StatusResult Client::GiveOrder(v1::Order order) const {
  v1::OrderRequest request;
  *request.mutable_order() = std::move(order);
  return connection_->Change(&Stub::GiveOrder, request);
}

absl::StatusOr<std::string> Client::Get(std::string path) const {
  v1::GetRequest request;
  request.set_path(std::move(path));
  ASSIGN_OR_RETURN(v1::GetResponse reply,
                   connection_->Ask(&Stub::Get, request));
  return std::move(*reply.mutable_json());
}

absl::StatusOr<std::vector<EntityId>> Client::Resolve(
    std::span<const std::string> references, uint64_t base_revision) const {
  v1::ResolveRequest request;
  request.set_base_revision(base_revision);
  request.mutable_references()->Add(references.begin(), references.end());
  ASSIGN_OR_RETURN(const v1::ResolveResponse reply,
                   connection_->Ask(&Stub::Resolve, request));
  return std::vector<EntityId>(reply.ids().begin(), reply.ids().end());
}

absl::StatusOr<v1::TransactionResult> Client::Transact(
    v1::Transaction transaction) const {
  return connection_->Change(&Stub::Transact, std::move(transaction));
}

Client::StatusResult Client::Undo() const {
  return connection_->Change(&Stub::Undo);
}

Client::StatusResult Client::Redo() const {
  return connection_->Change(&Stub::Redo);
}

Client::StatusResult Client::SkipUndo() const {
  return connection_->Change(&Stub::SkipUndo);
}

absl::StatusOr<v1::OutlineUpdate> Client::GetOutline(uint64_t revision,
                                                     uint64_t digest) const {
  v1::OutlineRequest request;
  request.set_revision(revision);
  request.set_digest(digest);
  return connection_->Ask(&Stub::GetOutline, request);
}

absl::StatusOr<v1::Findings> Client::Lint() const {
  return connection_->Ask(&Stub::Lint);
}

absl::StatusOr<v1::EventList> Client::ListEvents(
    v1::EventsRequest request) const {
  return connection_->Ask(&Stub::ListEvents, std::move(request));
}

absl::StatusOr<v1::FieldList> Client::Inspect(
    v1::InspectRequest request) const {
  return connection_->Ask(&Stub::Inspect, std::move(request));
}

absl::StatusOr<v1::FieldHistory> Client::GetFieldHistory(
    v1::FieldHistoryRequest request) const {
  return connection_->Ask(&Stub::GetFieldHistory, std::move(request));
}

absl::StatusOr<v1::FindResponse> Client::Find(v1::FindRequest request) const {
  return connection_->Ask(&Stub::Find, std::move(request));
}

absl::StatusOr<v1::TrailResponse> Client::GetTrail(
    v1::TrailRequest request) const {
  return connection_->Ask(&Stub::GetTrail, std::move(request));
}

absl::StatusOr<v1::DiffResponse> Client::DiffTicks(
    v1::DiffRequest request) const {
  return connection_->Ask(&Stub::DiffTicks, std::move(request));
}

}  // namespace retake::client
