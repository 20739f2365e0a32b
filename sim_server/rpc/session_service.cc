#include "sim_server/rpc/session_service.h"

#include <memory>
#include <string>
#include <utility>

#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"
#include "sim_server/rpc/backup_stream.h"
#include "sim_server/rpc/gate.h"
#include "sim_server/rpc/streams.h"
#include "sim_server/session/api.h"
#include "sim_server/session/api/questions.h"
#include "sim_server/session/hosting/session_registry.h"

namespace retake::rpc {
namespace {

using Context = grpc::ServerContext;
template <typename Message>
using Writer = grpc::ServerWriter<Message>;

template <typename Reply>
absl::Status Answer(absl::StatusOr<Reply> result, Reply& reply) {
  ASSIGN_OR_RETURN(reply, std::move(result));
  return absl::OkStatus();
}

// Serves a call by the function of the same name in session/api.h.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define RETAKE_FORWARD(Method, Request, Reply)                                \
  grpc::Status Method(Context* context, const Request* request, Reply* reply) \
      override {                                                              \
    return Forward(#Method, context, api::Method, *request, *reply);          \
  }                                                                           \
  static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)

class SessionService final : public v1::SessionService::Service {
 public:
  explicit SessionService(Gate& gate) : gate_(gate) {}

  grpc::Status DescribeGame(Context* context, const v1::PlainRequest* request,
                            v1::GameInfo* reply) override {
    return Serve(
        __func__, context, *request,
        [&](Call& call, SessionRegistry& sessions, const auto& admitted) {
          RETURN_IF_ERROR(call.Queue());
          return Answer(sessions.DescribeGame(admitted.caller()), *reply);
        });
  }

  grpc::Status ListSessions(Context* context, const v1::PlainRequest* request,
                            v1::SessionList* reply) override {
    return Serve(__func__, context, *request,
                 [&](Call&, SessionRegistry& sessions, const auto&) {
                   return Answer(sessions.List(), *reply);
                 });
  }
  grpc::Status CopySession(Context* context,
                           const v1::CopySessionRequest* request,
                           v1::SessionList* reply) override {
    return Serve(
        __func__, context, *request,
        [&](Call& call, SessionRegistry& sessions, const auto& admitted) {
          RETURN_IF_ERROR(call.Queue());
          RETURN_IF_ERROR(sessions.Copy(admitted));
          return Answer(sessions.List(), *reply);
        });
  }
  grpc::Status DeleteSession(Context* context,
                             const v1::DeleteSessionRequest* request,
                             v1::SessionList* reply) override {
    return Serve(
        __func__, context, *request,
        [&](Call& call, SessionRegistry& sessions, const auto& admitted) {
          RETURN_IF_ERROR(call.Queue());
          RETURN_IF_ERROR(sessions.Delete(admitted));
          return Answer(sessions.List(), *reply);
        });
  }
  grpc::Status Backup(Context* context, const v1::PlainRequest* request,
                      Writer<v1::FileChunk>* reply) override {
    return Serve(__func__, context, *request,
                 [&](Call& call, SessionRegistry& sessions, const auto&) {
                   return SendBackup(call, sessions.work(), *reply);
                 });
  }

  grpc::Status Open(Context* context,
                    grpc::ServerReader<v1::OpenRequest>* reader,
                    v1::SessionStatus* reply) override {
    return gate_.Serve(__func__, *context, [&](Call& call) -> absl::Status {
      v1::OpenRequest request;
      if (!reader->Read(&request))
        return BadInput("the stream held no request");
      ASSIGN_OR_RETURN(SessionRegistry * sessions, call.Admit(request));
      RETURN_IF_ERROR(ReceiveFile(call, *reader, request));
      return Answer(sessions->Open(request, WhileAlive(call)), *reply);
    });
  }
  grpc::Status Save(Context* context, const v1::PlainRequest* request,
                    Writer<v1::FileChunk>* reply) override {
    return InSession(__func__, context, *request,
                     [&](Call& call, Session& session, const auto& admitted) {
                       return SendFile(call, api::Save(session, admitted),
                                       *reply);
                     });
  }
  grpc::Status Export(Context* context, const v1::ExportRequest* request,
                      Writer<v1::FileChunk>* reply) override {
    return InSession(
        __func__, context, *request,
        [&](Call& call, Session& session, const auto& admitted) {
          return SendFile(
              call, api::Export(session, admitted, WhileAlive(call)), *reply);
        });
  }
  grpc::Status FollowTake(Context* context, const v1::ExportRequest* request,
                          Writer<v1::FileChunk>* reply) override {
    return InSession(__func__, context, *request,
                     [&](Call& call, Session& session,
                         const auto& admitted) -> absl::Status {
                       ASSIGN_OR_RETURN(const auto replay,
                                        api::FollowTake(session, admitted,
                                                        WhileAlive(call)));
                       return SendReplay(call, *replay, *reply);
                     });
  }
  grpc::Status Watch(Context* context, const v1::WatchRequest* request,
                     Writer<v1::Snapshot>* reply) override {
    return InSession(__func__, context, *request,
                     [&](Call& call, Session& session,
                         const auto& admitted) -> absl::Status {
                       ASSIGN_OR_RETURN(const auto frames,
                                        api::Watch(session, admitted));
                       return SendFrames(call, *frames, *reply);
                     });
  }

  RETAKE_FORWARD(ConfirmSaved, v1::ConfirmSavedRequest, v1::SessionStatus);
  RETAKE_FORWARD(GetStatus, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(GetSnapshot, v1::PlainRequest, v1::Snapshot);
  RETAKE_FORWARD(SetPresence, v1::PresenceRequest, v1::SessionStatus);
  RETAKE_FORWARD(SeekPrivately, v1::PrivateSeekRequest, v1::Snapshot);
  RETAKE_FORWARD(ListChanges, v1::ChangesRequest, v1::ChangeLog);
  RETAKE_FORWARD(SetMode, v1::SetModeRequest, v1::SessionStatus);
  RETAKE_FORWARD(Recover, v1::RecoverRequest, v1::SessionStatus);
  RETAKE_FORWARD(Run, v1::RunRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Step, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Seek, v1::SeekRequest, v1::Snapshot);
  RETAKE_FORWARD(GiveOrder, v1::OrderRequest, v1::SessionStatus);
  RETAKE_FORWARD(RecordView, v1::ViewRequest, v1::SessionStatus);
  RETAKE_FORWARD(Get, v1::GetRequest, v1::GetResponse);
  RETAKE_FORWARD(GetOutline, v1::OutlineRequest, v1::OutlineUpdate);
  RETAKE_FORWARD(ListCheckpoints, v1::PlainRequest, v1::CheckpointList);
  RETAKE_FORWARD(Resolve, v1::ResolveRequest, v1::ResolveResponse);
  RETAKE_FORWARD(Lint, v1::PlainRequest, v1::Findings);
  RETAKE_FORWARD(Transact, v1::Transaction, v1::TransactionResult);
  RETAKE_FORWARD(ListInputs, v1::PlainRequest, v1::InputListing);
  RETAKE_FORWARD(ReviseInputs, v1::ReviseRequest, v1::TransactionResult);
  RETAKE_FORWARD(Undo, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Redo, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(SkipUndo, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(GetHistory, v1::PlainRequest, v1::UndoHistory);
  RETAKE_FORWARD(BeginInteraction, v1::BeginInteractionRequest,
                 v1::SessionStatus);
  RETAKE_FORWARD(UpdateInteraction, v1::UpdateInteractionRequest,
                 v1::SessionStatus);
  RETAKE_FORWARD(CommitInteraction, v1::InteractionRequest,
                 v1::TransactionResult);
  RETAKE_FORWARD(CancelInteraction, v1::InteractionRequest, v1::SessionStatus);
  RETAKE_FORWARD(Accept, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Resimulate, v1::ResimulateRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(GetImpact, v1::ImpactRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Audit, v1::PlainRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(ReloadGame, v1::PlainRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Prune, v1::PlainRequest, v1::StorageReport);
  RETAKE_FORWARD(ListTakes, v1::PlainRequest, v1::TakeList);
  RETAKE_FORWARD(SwitchTake, v1::TakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(ForkTake, v1::ForkRequest, v1::SessionStatus);
  RETAKE_FORWARD(RenameTake, v1::RenameTakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(DeleteTake, v1::DeleteTakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(CompareTakes, v1::CompareRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(SetMarker, v1::MarkerRequest, v1::SessionStatus);
  RETAKE_FORWARD(SetNotes, v1::NotesRequest, v1::TakeList);
  RETAKE_FORWARD(ListEvents, v1::EventsRequest, v1::EventList);
  RETAKE_FORWARD(Inspect, v1::InspectRequest, v1::FieldList);
  RETAKE_FORWARD(GetFieldHistory, v1::FieldHistoryRequest, v1::FieldHistory);
  RETAKE_FORWARD(Find, v1::FindRequest, v1::FindResponse);
  RETAKE_FORWARD(GetTrail, v1::TrailRequest, v1::TrailResponse);
  RETAKE_FORWARD(DiffTicks, v1::DiffRequest, v1::DiffResponse);

 private:
  // `work` gets a copy of the request, whose caller the gate has vouched for.
  template <typename Request, typename Work>
  grpc::Status Serve(const std::string& name, Context* context,
                     const Request& request, const Work& work) {
    return gate_.Serve(name, *context, [&](Call& call) -> absl::Status {
      Request admitted = request;
      ASSIGN_OR_RETURN(SessionRegistry * sessions, call.Admit(admitted));
      return work(call, *sessions, admitted);
    });
  }

  template <typename Request, typename Work>
  grpc::Status InSession(const std::string& name, Context* context,
                         const Request& request, const Work& work) {
    return Serve(name, context, request,
                 [&](Call& call, SessionRegistry& sessions,
                     const Request& admitted) -> absl::Status {
                   RETURN_IF_ERROR(call.Queue());
                   ASSIGN_OR_RETURN(const auto session,
                                    sessions.Find(admitted.caller()));
                   return work(call, *session, admitted);
                 });
  }

  // A call with one reply.
  template <typename Request, typename Reply>
  grpc::Status Forward(const std::string& name, Context* context,
                       absl::StatusOr<Reply> (*method)(Session&,
                                                       const Request&),
                       const Request& request, Reply& reply) {
    return InSession(name, context, request,
                     [&](Call&, Session& session, const Request& admitted) {
                       return Answer(method(session, admitted), reply);
                     });
  }

  // A question that may take long, and ends early if the call does.
  template <typename Request, typename Reply>
  grpc::Status Forward(const std::string& name, Context* context,
                       absl::StatusOr<Reply> (*method)(Session&, const Request&,
                                                       const ProgressSink&),
                       const Request& request, Reply& reply) {
    return InSession(
        name, context, request,
        [&](Call& call, Session& session, const Request& admitted) {
          return Answer(method(session, admitted, WhileAlive(call)), reply);
        });
  }

  // Long work, which ends early if the call does.
  template <typename Request>
  grpc::Status Forward(const std::string& name, Context* context,
                       api::WorkResult (*method)(Session&, const Request&,
                                                 const ProgressSink&),
                       const Request& request, Writer<v1::Progress>& writer) {
    return InSession(
        name, context, request,
        [&](Call& call, Session& session, const Request& admitted) {
          return SendProgress(
              call,
              [&](const ProgressSink& report) {
                return method(session, admitted, report);
              },
              writer);
        });
  }

  Gate& gate_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSessionService(Gate& gate) {
  return std::make_unique<SessionService>(gate);
}

}  // namespace retake::rpc
