#include "sim_server/rpc/session_service.h"

#include <memory>
#include <string_view>
#include <utility>

#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"
#include "sim_server/rpc/gate.h"
#include "sim_server/rpc/streams.h"
#include "sim_server/session/api.h"
#include "sim_server/session/api/questions.h"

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
  explicit SessionService(SessionRegistry& sessions) : sessions_(sessions) {}

  grpc::Status DescribeGame(Context* context, const v1::PlainRequest* request,
                            v1::GameInfo* reply) override {
    return Serve({__func__, context, request->caller()}, [&] {
      *reply = sessions_.game_info();
      return absl::OkStatus();
    });
  }
  grpc::Status ListSessions(Context* context, const v1::PlainRequest* request,
                            v1::SessionList* reply) override {
    return Serve({__func__, context, request->caller()},
                 [&] { return Answer(sessions_.List(), *reply); });
  }

  grpc::Status Open(Context* context,
                    grpc::ServerReader<v1::OpenRequest>* reader,
                    v1::SessionStatus* reply) override {
    v1::OpenRequest request;
    const bool arrived = reader->Read(&request);
    return Serve({__func__, context, request.caller()}, [&] {
      if (!arrived) return BadInput("the stream held no request");
      RETURN_IF_ERROR(ReceiveFile(*context, *reader, request));
      return Answer(sessions_.Open(request, WhileConnected(*context)), *reply);
    });
  }
  grpc::Status Save(Context* context, const v1::PlainRequest* request,
                    Writer<v1::FileChunk>* reply) override {
    return InSession({__func__, context, request->caller()},
                     [&](Session& session) {
                       return SendFile(api::Save(session, *request), *reply);
                     });
  }
  grpc::Status Export(Context* context, const v1::ExportRequest* request,
                      Writer<v1::FileChunk>* reply) override {
    return InSession(
        {__func__, context, request->caller()}, [&](Session& session) {
          return SendFile(
              api::Export(session, *request, WhileConnected(*context)), *reply);
        });
  }
  grpc::Status Watch(Context* context, const v1::PlainRequest* request,
                     Writer<v1::Snapshot>* reply) override {
    return InSession({__func__, context, request->caller()},
                     [&](Session& session) -> absl::Status {
                       ASSIGN_OR_RETURN(const auto frames,
                                        api::Watch(session, *request));
                       return SendFrames(*context, *frames, *reply);
                     });
  }

  RETAKE_FORWARD(ConfirmSaved, v1::ConfirmSavedRequest, v1::SessionStatus);
  RETAKE_FORWARD(GetStatus, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(GetSnapshot, v1::PlainRequest, v1::Snapshot);
  RETAKE_FORWARD(SetMode, v1::SetModeRequest, v1::SessionStatus);
  RETAKE_FORWARD(Run, v1::RunRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Step, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Seek, v1::SeekRequest, v1::Snapshot);
  RETAKE_FORWARD(GiveOrder, v1::OrderRequest, v1::SessionStatus);
  RETAKE_FORWARD(RecordView, v1::ViewRequest, v1::SessionStatus);
  RETAKE_FORWARD(Get, v1::GetRequest, v1::GetResponse);
  RETAKE_FORWARD(Resolve, v1::ResolveRequest, v1::ResolveResponse);
  RETAKE_FORWARD(Lint, v1::PlainRequest, v1::Findings);
  RETAKE_FORWARD(Transact, v1::Transaction, v1::TransactionResult);
  RETAKE_FORWARD(ListInputs, v1::PlainRequest, v1::InputListing);
  RETAKE_FORWARD(ReviseInputs, v1::ReviseRequest, v1::TransactionResult);
  RETAKE_FORWARD(Undo, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Redo, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Accept, v1::PlainRequest, v1::SessionStatus);
  RETAKE_FORWARD(Resimulate, v1::ResimulateRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(GetImpact, v1::ImpactRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Audit, v1::PlainRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(Prune, v1::PlainRequest, v1::StorageReport);
  RETAKE_FORWARD(ListTakes, v1::PlainRequest, v1::TakeList);
  RETAKE_FORWARD(SwitchTake, v1::TakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(ForkTake, v1::ForkRequest, v1::SessionStatus);
  RETAKE_FORWARD(RenameTake, v1::RenameTakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(DeleteTake, v1::DeleteTakeRequest, v1::SessionStatus);
  RETAKE_FORWARD(CompareTakes, v1::CompareRequest, Writer<v1::Progress>);
  RETAKE_FORWARD(SetMarker, v1::MarkerRequest, v1::SessionStatus);
  RETAKE_FORWARD(ListEvents, v1::EventsRequest, v1::EventList);
  RETAKE_FORWARD(Inspect, v1::InspectRequest, v1::FieldList);
  RETAKE_FORWARD(GetFieldHistory, v1::FieldHistoryRequest, v1::FieldHistory);
  RETAKE_FORWARD(Find, v1::FindRequest, v1::FindResponse);
  RETAKE_FORWARD(GetTrail, v1::TrailRequest, v1::TrailResponse);
  RETAKE_FORWARD(DiffTicks, v1::DiffRequest, v1::DiffResponse);

 private:
  grpc::Status InSession(const Call& call,
                         absl::FunctionRef<absl::Status(Session&)> work) {
    return Serve(call, [&]() -> absl::Status {
      ASSIGN_OR_RETURN(const auto session, sessions_.Find(call.caller));
      return work(*session);
    });
  }

  // A call with one reply.
  template <typename Request, typename Reply>
  grpc::Status Forward(std::string_view name, Context* context,
                       absl::StatusOr<Reply> (*method)(Session&,
                                                       const Request&),
                       const Request& request, Reply& reply) {
    return InSession({name, context, request.caller()}, [&](Session& session) {
      return Answer(method(session, request), reply);
    });
  }

  // A question that may take long, and ends early if the client goes.
  template <typename Request, typename Reply>
  grpc::Status Forward(std::string_view name, Context* context,
                       absl::StatusOr<Reply> (*method)(Session&, const Request&,
                                                       const ProgressSink&),
                       const Request& request, Reply& reply) {
    return InSession({name, context, request.caller()}, [&](Session& session) {
      return Answer(method(session, request, WhileConnected(*context)), reply);
    });
  }

  // Long work, which ends early if the client goes.
  template <typename Request>
  grpc::Status Forward(std::string_view name, Context* context,
                       api::WorkResult (*method)(Session&, const Request&,
                                                 const ProgressSink&),
                       const Request& request, Writer<v1::Progress>& writer) {
    return InSession({name, context, request.caller()}, [&](Session& session) {
      v1::Progress last;
      const ProgressSink report = [&](const v1::Progress& progress) {
        last = progress;
        return !context->IsCancelled() && writer.Write(progress);
      };
      ASSIGN_OR_RETURN(v1::Progress result, method(session, request, report));
      result.set_total(last.total());
      result.set_done(last.total());
      writer.Write(result);
      return absl::OkStatus();
    });
  }

  SessionRegistry& sessions_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSessionService(SessionRegistry& sessions) {
  return std::make_unique<SessionService>(sessions);
}

}  // namespace retake::rpc
