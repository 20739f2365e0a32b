#include "sim_server/rpc/session_service.h"

#include <memory>
#include <string_view>
#include <utility>

#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"
#include "sim_server/rpc/gate.h"
#include "sim_server/rpc/streams.h"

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
                       return SendFile(session.Save(*request), *reply);
                     });
  }
  grpc::Status Export(Context* context, const v1::ExportRequest* request,
                      Writer<v1::FileChunk>* reply) override {
    return InSession(
        {__func__, context, request->caller()}, [&](Session& session) {
          return SendFile(session.Export(*request, WhileConnected(*context)),
                          *reply);
        });
  }
  grpc::Status Watch(Context* context, const v1::PlainRequest* request,
                     Writer<v1::Snapshot>* reply) override {
    return InSession({__func__, context, request->caller()},
                     [&](Session& session) -> absl::Status {
                       ASSIGN_OR_RETURN(const auto frames,
                                        session.Watch(*request));
                       return SendFrames(*context, *frames, *reply);
                     });
  }

  grpc::Status ConfirmSaved(Context* context,
                            const v1::ConfirmSavedRequest* request,
                            v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::ConfirmSaved, *request, *reply);
  }
  grpc::Status GetStatus(Context* context, const v1::PlainRequest* request,
                         v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::GetStatus, *request, *reply);
  }
  grpc::Status GetSnapshot(Context* context, const v1::PlainRequest* request,
                           v1::Snapshot* reply) override {
    return Forward(__func__, context, &Session::GetSnapshot, *request, *reply);
  }
  grpc::Status SetMode(Context* context, const v1::SetModeRequest* request,
                       v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::SetMode, *request, *reply);
  }
  grpc::Status Run(Context* context, const v1::RunRequest* request,
                   Writer<v1::Progress>* reply) override {
    return Forward(__func__, context, &Session::Run, *request, *reply);
  }
  grpc::Status Step(Context* context, const v1::PlainRequest* request,
                    v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::Step, *request, *reply);
  }
  grpc::Status Seek(Context* context, const v1::SeekRequest* request,
                    v1::Snapshot* reply) override {
    return Forward(__func__, context, &Session::Seek, *request, *reply);
  }
  grpc::Status GiveOrder(Context* context, const v1::OrderRequest* request,
                         v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::GiveOrder, *request, *reply);
  }
  grpc::Status Get(Context* context, const v1::GetRequest* request,
                   v1::GetResponse* reply) override {
    return Forward(__func__, context, &Session::Get, *request, *reply);
  }
  grpc::Status Resolve(Context* context, const v1::ResolveRequest* request,
                       v1::ResolveResponse* reply) override {
    return Forward(__func__, context, &Session::Resolve, *request, *reply);
  }
  grpc::Status Lint(Context* context, const v1::PlainRequest* request,
                    v1::Findings* reply) override {
    return Forward(__func__, context, &Session::Lint, *request, *reply);
  }
  grpc::Status Transact(Context* context, const v1::Transaction* request,
                        v1::TransactionResult* reply) override {
    return Forward(__func__, context, &Session::Transact, *request, *reply);
  }
  grpc::Status Undo(Context* context, const v1::PlainRequest* request,
                    v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::Undo, *request, *reply);
  }
  grpc::Status Redo(Context* context, const v1::PlainRequest* request,
                    v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::Redo, *request, *reply);
  }
  grpc::Status Accept(Context* context, const v1::PlainRequest* request,
                      v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::Accept, *request, *reply);
  }
  grpc::Status Resimulate(Context* context,
                          const v1::ResimulateRequest* request,
                          Writer<v1::Progress>* reply) override {
    return Forward(__func__, context, &Session::Resimulate, *request, *reply);
  }
  grpc::Status ListTakes(Context* context, const v1::PlainRequest* request,
                         v1::TakeList* reply) override {
    return Forward(__func__, context, &Session::ListTakes, *request, *reply);
  }
  grpc::Status SwitchTake(Context* context, const v1::TakeRequest* request,
                          v1::SessionStatus* reply) override {
    return Forward(__func__, context, &Session::SwitchTake, *request, *reply);
  }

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
                       absl::StatusOr<Reply> (Session::*method)(const Request&),
                       const Request& request, Reply& reply) {
    return InSession({name, context, request.caller()}, [&](Session& session) {
      return Answer((session.*method)(request), reply);
    });
  }

  // Long work, which ends early if the client goes.
  template <typename Request>
  grpc::Status Forward(std::string_view name, Context* context,
                       Session::StatusResult (Session::*method)(
                           const Request&, const ProgressSink&),
                       const Request& request, Writer<v1::Progress>& writer) {
    return InSession({name, context, request.caller()}, [&](Session& session) {
      v1::Progress last;
      const ProgressSink report = [&](const v1::Progress& progress) {
        last = progress;
        return !context->IsCancelled() && writer.Write(progress);
      };
      v1::SessionStatus status;
      RETURN_IF_ERROR(Answer((session.*method)(request, report), status));
      last.set_done(last.total());
      *last.mutable_status() = std::move(status);
      writer.Write(last);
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
