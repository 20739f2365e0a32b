#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/edits/edit_file.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

Result ShowTransaction(const v1::TransactionResult& result, std::string done) {
  std::vector<std::string> ids;
  for (const EntityId id : result.added()) ids.push_back(JsonString(Hex(id)));
  if (!ids.empty())
    done += ", adding " + Counted(ids.size(), "object", "objects");
  if (result.done_before())
    done = "This request was carried out before, and is not made again";
  ASSIGN_OR_RETURN(Output output, ShowEdit(result, done + "."));
  output.json = JsonObject(output.json).Json("added", JsonArray(ids)).Finish();
  return output;
}

// A file that is applied again may name objects that it has itself removed. An
// edit that cannot be made gets the first answer, if there was one.
absl::StatusOr<v1::TransactionResult> EarlierAnswer(
    v1::Transaction impossible, const client::Client& server) {
  impossible.clear_edits();
  impossible.add_edits()->mutable_world()->mutable_remove()->set_id(0);
  return server.Transact(std::move(impossible));
}

Result Apply(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(EditFile file, EditFile::Read(arguments.Text("FILE")));
  v1::Transaction& transaction = file.transaction();
  RETURN_IF_ERROR(ReadTerms(arguments, transaction));
  if (arguments.Has("--request-id"))
    transaction.mutable_caller()->set_request_id(
        arguments.Text("--request-id"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  const std::string done =
      "Made " + Counted(transaction.edits_size(), "edit", "edits");
  if (const absl::Status resolved = file.Resolve(server); !resolved.ok()) {
    if (transaction.caller().request_id().empty() ||
        absl::IsUnavailable(resolved))
      return resolved;
    const auto earlier = EarlierAnswer(transaction, server);
    return earlier.ok() ? ShowTransaction(*earlier, done) : resolved;
  }
  const auto result = server.Transact(transaction);
  RETURN_IF_ERROR(file.Locate(result.status()));
  return ShowTransaction(*result, done);
}

// The server remembers it from command to command.
absl::StatusOr<std::string> OpenInteraction(const client::Client& server) {
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  const std::string& id = OwnMember(status).interaction();
  if (!id.empty()) return id;
  return Refused(
      "you have no open interaction; `retake interaction begin` opens one, "
      "which "
      "a mode change or 30 seconds without an update cancel");
}

Result BeginInteraction(const Arguments& arguments, Context& context) {
  v1::Transaction terms;
  RETURN_IF_ERROR(ReadTerms(arguments, terms));
  v1::BeginInteractionRequest request;
  request.set_interaction(RandomUuid());
  request.set_label(terms.label());
  request.set_scope(terms.scope());
  request.set_base_revision(terms.base_revision());
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.BeginInteraction(request), "Began an interaction.");
}

Result UpdateInteraction(const Arguments& arguments, Context& context) {
  uint32_t keep = 0;
  if (arguments.Has("--keep")) {
    ASSIGN_OR_RETURN(keep, arguments.Count("--keep"));
  }
  ASSIGN_OR_RETURN(EditFile file, EditFile::Read(arguments.Text("FILE")));
  v1::Transaction terms = file.transaction();
  terms.clear_edits();
  terms.clear_fingerprint();
  if (terms.ByteSizeLong() != 0) {
    return BadInput(
        "an update holds only edits; give the label, scope and base revision "
        "to `retake interaction begin`");
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(std::string id, OpenInteraction(server));
  RETURN_IF_ERROR(file.Resolve(server));
  const auto& written = file.transaction().edits();
  const std::vector<v1::Edit> edits(written.begin(), written.end());
  const auto status = server.UpdateInteraction(std::move(id), keep, edits);
  RETURN_IF_ERROR(file.Locate(status.status(), keep));
  return ShowStatus(status,
                    fmt::format("The others now see {}.",
                                Counted(keep + edits.size(), "edit", "edits")));
}

Result CommitInteraction(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(std::string id, OpenInteraction(server));
  ASSIGN_OR_RETURN(const auto result, server.CommitInteraction(std::move(id)));
  return ShowTransaction(result, "Committed the interaction");
}

Result CancelInteraction(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  const std::string& id = OwnMember(status).interaction();
  if (id.empty()) return ShowStatus(status, "No interaction was open.");
  return ShowStatus(server.CancelInteraction(id), "Cancelled the interaction.");
}

}  // namespace

Topic TransactionCommands() {
  const Parameter file = Path(Positional(
      "FILE",
      R"(Edits in JSON, such as [{"move": "hero", "to": [40, 8]}]; - is standard input)"));
  const Parameter label =
      Optional(Option("--label", "TEXT", "Its name in the history"));
  return {
      "Editing",
      {
          {"apply",
           "Make the edits in a file, all or none, as one undo step",
           {file, label, NowFlag(), BaseOption(),
            Optional(Option("--request-id", "ID",
                            "Sent again under the same id, it applies once"))},
           Apply},
          {"interaction",
           "Show edits to the others live, then make or drop them",
           {}},
          {"interaction begin",
           "Open one, in place of any that you have open",
           {label, NowFlag(), BaseOption()},
           BeginInteraction},
          {"interaction update",
           "Show these edits in place of those so far",
           {file, Optional(Option("--keep", "N",
                                  "Show them after the first N so far"))},
           UpdateInteraction},
          {"interaction commit",
           "Make its edits, as one undo step",
           {},
           CommitInteraction},
          {"interaction cancel", "Drop it", {}, CancelInteraction},
      }};
}

}  // namespace retake::cli
