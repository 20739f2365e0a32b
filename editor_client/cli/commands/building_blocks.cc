#include "editor_client/cli/commands/building_blocks.h"

#include <filesystem>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {

Command StatusCommand(std::string name, std::string summary,
                      client::Client::StatusResult (client::Client::*call)()
                          const) {
  return {std::move(name),
          std::move(summary),
          {},
          [call](const Arguments&, Context& context) -> Result {
            ASSIGN_OR_RETURN(const auto server, context.Connect());
            return ShowStatus((server.*call)());
          }};
}

Parameter NowFlag() {
  return Flag("--now",
              "Change the test at the playhead, and leave the scenario alone");
}

Parameter BaseOption() {
  return Optional(
      Option("--base", "REVISION",
             "Refuse if someone else has changed the same thing since"));
}

absl::Status ReadTerms(const Arguments& arguments,
                       v1::Transaction& transaction) {
  if (arguments.Has("--now")) transaction.set_scope(v1::SCOPE_NOW);
  if (arguments.Has("--label"))
    transaction.set_label(arguments.Text("--label"));
  if (arguments.Has("--base")) {
    ASSIGN_OR_RETURN(const uint32_t base, arguments.Count("--base"));
    transaction.set_base_revision(base);
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::TransactionResult> EditWorld(v1::WorldEdit edit,
                                                const Arguments& arguments,
                                                Context& context) {
  v1::Transaction transaction;
  *transaction.add_edits()->mutable_world() = std::move(edit);
  RETURN_IF_ERROR(ReadTerms(arguments, transaction));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return server.Transact(std::move(transaction));
}

Result ShowEdit(const absl::StatusOr<v1::TransactionResult>& result,
                std::string_view done) {
  RETURN_IF_ERROR(result.status());
  ASSIGN_OR_RETURN(Output output, ShowStatus(result->status(), done));
  const std::string warnings = ShowWarnings(
      {result->warnings().begin(), result->warnings().end()}, output.text);
  output.json = JsonObject(output.json).Json("warnings", warnings).Finish();
  return output;
}

Output ShowWritten(std::string_view noun, const std::string& path,
                   size_t bytes) {
  return {fmt::format("Wrote the {} to {} ({} bytes).\n", noun, Printable(path),
                      bytes),
          JsonObject().Text("file", path).Number("bytes", bytes).Finish()};
}

absl::StatusOr<v1::ImpactReport> OnlyReport(const v1::Progress& last) {
  if (last.impact().takes().empty())
    return Internal("the server gave no report");
  return last.impact().takes(0);
}

absl::Status CheckEnding(const std::string& path, std::string_view ending) {
  const std::string given =
      absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
  for (const std::string_view known :
       {".json", ".retake", ".png", ".xml", ".pmp", ".zip"}) {
    if (given == known && given != ending) {
      return BadInput(
          "{} is named like another kind of file; end the name in {}", path,
          ending);
    }
  }
  return absl::OkStatus();
}

}  // namespace retake::cli
