#include "common/hash.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "sim_server/document/lint.h"
#include "sim_server/session/api/shapes.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/interactions.h"
#include "sim_server/session/outline.h"
#include "sim_server/session/recording.h"
#include "sim_server/session/resolving.h"
#include "sim_server/session/undo.h"

namespace retake::api {
namespace {

using Editor = Session::Query<v1::StoredReply>;

// A repeated request gets the same `reply`.
StatusResult EditOnce(Session& session, const v1::Caller& caller,
                      const Editor& edit, v1::StoredReply& reply) {
  const auto command = [&](Workspace& space) -> absl::Status {
    ASSIGN_OR_RETURN(reply, edit(space));
    return absl::OkStatus();
  };
  return session.Change(caller, command, &reply);
}

absl::StatusOr<v1::TransactionResult> Edit(Session& session,
                                           const v1::Caller& caller,
                                           const Editor& edit,
                                           uint64_t fingerprint = 0) {
  v1::StoredReply reply;
  v1::TransactionResult result;
  result.set_done_before(true);
  const Editor noted = [&](Workspace& space) {
    result.set_done_before(false);
    absl::StatusOr<v1::StoredReply> made = edit(space);
    if (made.ok()) made->set_fingerprint(fingerprint);
    return made;
  };
  ASSIGN_OR_RETURN(*result.mutable_status(),
                   EditOnce(session, caller, noted, reply));
  if (reply.fingerprint() != fingerprint) {
    return BadInput(
        "the request id {} was used for other edits before, so these are not "
        "made; give them an id of their own",
        Quoted(caller.request_id()));
  }
  *result.mutable_added() = reply.added();
  *result.mutable_warnings() = reply.warnings();
  return result;
}

uint64_t FingerprintOf(const v1::Transaction& transaction) {
  if (transaction.fingerprint() != 0) return transaction.fingerprint();
  uint64_t fingerprint = transaction.scope();
  for (const v1::Edit& edit : transaction.edits()) {
    fingerprint = HashBytes(ToJson(edit), fingerprint);
  }
  return fingerprint;
}

StatusResult Reverse(Session& session, const v1::Caller& caller,
                     const Editor& reversal) {
  v1::StoredReply reply;
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   EditOnce(session, caller, reversal, reply));
  status.set_reverted(reply.reverted());
  if (!reply.warnings().empty()) {
    status.set_notice(fmt::format("{}", fmt::join(reply.warnings(), "; ")));
  }
  return status;
}

}  // namespace

absl::StatusOr<v1::GetResponse> Get(Session& session,
                                    const v1::GetRequest& request) {
  v1::GetResponse response;
  const auto read = [&](const Document& document) -> absl::Status {
    ASSIGN_OR_RETURN(
        *response.mutable_json(),
        Draft(document.head())
            .Get(request.path(), {.pretty = true, .defaults = true}));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(session.ReadScenario(request.caller(), read));
  return response;
}

absl::StatusOr<v1::OutlineUpdate> GetOutline(
    Session& session, const v1::OutlineRequest& request) {
  return session.Ask<v1::OutlineUpdate>(
      request.caller(),
      [&request](Workspace& space) { return OutlineOf(space, request); });
}

absl::StatusOr<v1::ResolveResponse> Resolve(Session& session,
                                            const v1::ResolveRequest& request) {
  return session.Ask<v1::ResolveResponse>(
      request.caller(),
      [&request](Workspace& space) { return ResolveAll(space, request); });
}

absl::StatusOr<v1::Findings> Lint(Session& session,
                                  const v1::PlainRequest& request) {
  return session.Ask<v1::Findings>(request.caller(), [](Workspace& space) {
    return retake::Lint(space.document.head(), space.game);
  });
}

absl::StatusOr<v1::TransactionResult> Transact(Session& session,
                                               const v1::Transaction& request) {
  return Edit(
      session, request.caller(),
      [&request](Workspace& space) { return retake::Transact(space, request); },
      FingerprintOf(request));
}

absl::StatusOr<v1::InputListing> ListInputs(Session& session,
                                            const v1::PlainRequest& request) {
  return session.Ask<v1::InputListing>(request.caller(), retake::ListInputs);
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

StatusResult SkipUndo(Session& session, const v1::PlainRequest& request) {
  return Reverse(session, request.caller(), retake::SkipUndo);
}

absl::StatusOr<v1::UndoHistory> GetHistory(Session& session,
                                           const v1::PlainRequest& request) {
  return session.Ask<v1::UndoHistory>(request.caller(), HistoryOf);
}

StatusResult BeginInteraction(Session& session,
                              const v1::BeginInteractionRequest& request) {
  return TellBy(session, request, retake::BeginInteraction);
}

StatusResult UpdateInteraction(Session& session,
                               const v1::UpdateInteractionRequest& request) {
  return TellBy(session, request, retake::UpdateInteraction);
}

absl::StatusOr<v1::TransactionResult> CommitInteraction(
    Session& session, const v1::InteractionRequest& request) {
  return Edit(session, request.caller(), [&request](Workspace& space) {
    return retake::CommitInteraction(space, request);
  });
}

StatusResult CancelInteraction(Session& session,
                               const v1::InteractionRequest& request) {
  return TellBy(session, request, retake::CancelInteraction);
}

}  // namespace retake::api
