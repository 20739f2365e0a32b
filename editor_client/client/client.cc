#include "editor_client/client/client.h"

#include <pwd.h>
#include <unistd.h>

#include <utility>

#include "common/address.h"
#include "common/status.h"
#include "common/text.h"
#include "common/wire.h"
#include "editor_client/client/connection.h"
#include "editor_client/client/local_server.h"

namespace retake::client {
namespace {

using Stub = Connection::Stub;

std::string LoginName() {
  if (const passwd* account = getpwuid(geteuid())) return account->pw_name;
  return fmt::format("user-{}", geteuid());
}

template <typename Request>
absl::StatusOr<IncomingFile> Download(
    const Connection& connection,
    Connection::StreamMethod<Request, v1::FileChunk> method,
    Request request = {}) {
  IncomingFile file;
  RETURN_IF_ERROR(connection.Stream(method, std::move(request),
                                    [&](const v1::FileChunk& chunk) {
                                      file.content += chunk.content();
                                      file.receipt += chunk.receipt();
                                      return true;
                                    }));
  return file;
}

class WatchStream final : public SnapshotStream {
 public:
  explicit WatchStream(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)) {
    v1::PlainRequest request;
    connection_->Sign(*request.mutable_caller());
    reader_ = connection_->stub().Watch(&context_, request);
  }
  ~WatchStream() override { context_.TryCancel(); }

  absl::StatusOr<v1::Snapshot> Next() override {
    if (!end_.ok()) return end_;
    if (v1::Snapshot frame; reader_->Read(&frame)) return frame;
    end_ = connection_->Outcome(context_, reader_->Finish());
    end_.Update(Unavailable("the server ended the stream"));
    return end_;
  }
  void Cancel() override { context_.TryCancel(); }

 private:
  std::shared_ptr<const Connection> connection_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReader<v1::Snapshot>> reader_;
  absl::Status end_;
};

}  // namespace

absl::StatusOr<Client> Client::Connect(const ClientOptions& options) {
  if (!IsUtf8(options.session) || !IsUtf8(options.user)) {
    return BadInput("the names of the session and the user must be UTF-8");
  }
  ASSIGN_OR_RETURN(const Address address, options.address.empty()
                                              ? EnsureLocalServer()
                                              : ParseAddress(options.address));
  return Client(std::make_shared<Connection>(
      address, options.session,
      options.user.empty() ? LoginName() : options.user));
}

absl::StatusOr<v1::GameInfo> Client::DescribeGame() const {
  return connection_->Unary(&Stub::DescribeGame);
}

absl::StatusOr<v1::SessionList> Client::ListSessions() const {
  return connection_->Unary(&Stub::ListSessions);
}

Client::StatusResult Client::Open(v1::OpenRequest request) const {
  const std::string content = std::exchange(*request.mutable_content(), {});
  request.set_content_size(content.size());
  connection_->Sign(*request.mutable_caller());
  grpc::ClientContext context;
  v1::SessionStatus status;
  const auto writer = connection_->stub().Open(&context, &status);
  // A write fails once the server has answered, and Finish then says why.
  bool wanted = writer->Write(request);
  request.Clear();
  for (size_t sent = 0; wanted && sent < content.size();
       sent += kFileChunkBytes) {
    request.set_content(content.substr(sent, kFileChunkBytes));
    wanted = writer->Write(request);
  }
  writer->WritesDone();
  RETURN_IF_ERROR(connection_->Outcome(context, writer->Finish()));
  return status;
}

absl::StatusOr<IncomingFile> Client::Save() const {
  return Download(*connection_, &Stub::Save);
}

absl::StatusOr<IncomingFile> Client::Export(bool resimulate) const {
  v1::ExportRequest request;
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
  return connection_->Unary(&Stub::ConfirmSaved, request);
}

Client::StatusResult Client::GetStatus() const {
  return connection_->Unary(&Stub::GetStatus);
}

absl::StatusOr<v1::Snapshot> Client::GetSnapshot() const {
  return connection_->Unary(&Stub::GetSnapshot);
}

SnapshotMirror Client::Watch() const {
  return SnapshotMirror(std::make_unique<WatchStream>(connection_));
}

Client::StatusResult Client::SetMode(v1::Mode mode,
                                     const v1::Pace& pace) const {
  v1::SetModeRequest request;
  request.set_mode(mode);
  *request.mutable_pace() = pace;
  return connection_->Unary(&Stub::SetMode, request);
}

Client::StatusResult Client::Run(Tick ticks, const OnProgress& progress) const {
  v1::RunRequest request;
  request.set_ticks(ticks);
  ASSIGN_OR_RETURN(const v1::Progress last,
                   connection_->LongWork(&Stub::Run, request, progress));
  return last.status();
}

Client::StatusResult Client::Step() const {
  return connection_->Unary(&Stub::Step);
}

absl::StatusOr<v1::Snapshot> Client::Seek(Tick tick, bool with_scene) const {
  v1::SeekRequest request;
  request.set_tick(tick);
  request.set_with_scene(with_scene);
  return connection_->Unary(&Stub::Seek, request);
}

Client::StatusResult Client::GiveOrder(v1::Order order) const {
  v1::OrderRequest request;
  *request.mutable_order() = std::move(order);
  return connection_->Unary(&Stub::GiveOrder, request);
}

absl::StatusOr<std::string> Client::Get(std::string path) const {
  v1::GetRequest request;
  request.set_path(std::move(path));
  ASSIGN_OR_RETURN(v1::GetResponse reply,
                   connection_->Unary(&Stub::Get, request));
  return std::move(*reply.mutable_json());
}

absl::StatusOr<std::vector<EntityId>> Client::Resolve(
    std::span<const std::string> references) const {
  v1::ResolveRequest request;
  request.mutable_references()->Add(references.begin(), references.end());
  ASSIGN_OR_RETURN(const v1::ResolveResponse reply,
                   connection_->Unary(&Stub::Resolve, request));
  return std::vector<EntityId>(reply.ids().begin(), reply.ids().end());
}

absl::StatusOr<v1::TransactionResult> Client::Transact(
    v1::Transaction transaction) const {
  return connection_->Unary(&Stub::Transact, std::move(transaction));
}

Client::StatusResult Client::Undo() const {
  return connection_->Unary(&Stub::Undo);
}

Client::StatusResult Client::Redo() const {
  return connection_->Unary(&Stub::Redo);
}

absl::StatusOr<v1::Findings> Client::Lint() const {
  return connection_->Unary(&Stub::Lint);
}

absl::StatusOr<v1::EventList> Client::ListEvents(
    v1::EventsRequest request) const {
  return connection_->Unary(&Stub::ListEvents, std::move(request));
}

absl::StatusOr<v1::FieldList> Client::Inspect(
    v1::InspectRequest request) const {
  return connection_->Unary(&Stub::Inspect, std::move(request));
}

absl::StatusOr<v1::FieldHistory> Client::GetFieldHistory(
    v1::FieldHistoryRequest request) const {
  return connection_->Unary(&Stub::GetFieldHistory, std::move(request));
}

absl::StatusOr<v1::FindResponse> Client::Find(v1::FindRequest request) const {
  return connection_->Unary(&Stub::Find, std::move(request));
}

absl::StatusOr<v1::TrailResponse> Client::GetTrail(
    v1::TrailRequest request) const {
  return connection_->Unary(&Stub::GetTrail, std::move(request));
}

absl::StatusOr<v1::DiffResponse> Client::DiffTicks(
    v1::DiffRequest request) const {
  return connection_->Unary(&Stub::DiffTicks, std::move(request));
}

}  // namespace retake::client
