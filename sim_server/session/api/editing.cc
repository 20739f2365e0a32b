#include "sim_server/document/lint.h"
#include "sim_server/session/api/shapes.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/recording.h"
#include "sim_server/session/undo.h"

namespace retake::api {
namespace {

absl::StatusOr<v1::TransactionResult> Edit(
    Session& session, const v1::Caller& caller,
    const Session::Query<v1::StoredReply>& edit) {
  v1::StoredReply reply;
  const auto command = [&](Workspace& space) -> absl::Status {
    ASSIGN_OR_RETURN(reply, edit(space));
    return absl::OkStatus();
  };
  v1::TransactionResult result;
  ASSIGN_OR_RETURN(*result.mutable_status(),
                   session.Change(caller, command, &reply));
  *result.mutable_added() = reply.added();
  *result.mutable_warnings() = reply.warnings();
  return result;
}

StatusResult Reverse(Session& session, const v1::Caller& caller,
                     decltype(retake::Undo)* reversal) {
  absl::StatusOr<std::string> edit = "";
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   session.Change(caller, [&](Workspace& space) {
                     edit = reversal(space, caller.user());
                     return edit.status();
                   }));
  status.set_reverted(*edit);
  return status;
}

}  // namespace

absl::StatusOr<v1::GetResponse> Get(Session& session,
                                    const v1::GetRequest& request) {
  return session.Ask<v1::GetResponse>(
      request.caller().epoch(),
      [&request](Workspace& space) { return GetValue(space, request); });
}

absl::StatusOr<v1::ResolveResponse> Resolve(Session& session,
                                            const v1::ResolveRequest& request) {
  return session.Ask<v1::ResolveResponse>(
      request.caller().epoch(),
      [&request](Workspace& space) { return ResolveAll(space, request); });
}

absl::StatusOr<v1::Findings> Lint(Session& session,
                                  const v1::PlainRequest& request) {
  return session.Ask<v1::Findings>(
      request.caller().epoch(), [](Workspace& space) {
        return retake::Lint(space.document.head(), space.game);
      });
}

absl::StatusOr<v1::TransactionResult> Transact(Session& session,
                                               const v1::Transaction& request) {
  return Edit(session, request.caller(), [&request](Workspace& space) {
    return retake::Transact(space, request);
  });
}

absl::StatusOr<v1::InputListing> ListInputs(Session& session,
                                            const v1::PlainRequest& request) {
  return session.Ask<v1::InputListing>(request.caller().epoch(),
                                       retake::ListInputs);
}

absl::StatusOr<v1::TransactionResult> ReviseInputs(
    Session& session, const v1::ReviseRequest& request) {
  return Edit(session, request.caller(), [&request](Workspace& space) {
    return retake::ReviseInputs(space, request);
  });
}

StatusResult Undo(Session& session, const v1::PlainRequest& request) {
  return Reverse(session, request.caller(), retake::Undo);
}

StatusResult Redo(Session& session, const v1::PlainRequest& request) {
  return Reverse(session, request.caller(), retake::Redo);
}

}  // namespace retake::api
