#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

Result GetValue(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const std::string json, server.Get(arguments.Text("PATH")));
  // JSON escapes the line breaks in its strings, so these are only layout.
  std::string text;
  std::string one_line;
  std::vector<std::string> lines =
      absl::StrSplit(json, '\n', absl::SkipEmpty());
  for (std::string& line : lines) {
    text += Printable(line) + "\n";
    absl::StripAsciiWhitespace(&line);
    one_line += line;
  }
  return Output{text, JsonObject().Json("value", one_line).Finish()};
}

Result SetValue(const Arguments& arguments, Context& context) {
  v1::Transaction transaction;
  v1::Edit::Set& set = *transaction.add_edits()->mutable_set();
  set.set_path(arguments.Text("PATH"));
  set.set_json(arguments.Text("JSON"));
  RETURN_IF_ERROR(ReadTerms(arguments, transaction));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowEdit(server.Transact(std::move(transaction)),
                  fmt::format("Set {}.", arguments.Text("PATH")));
}

auto Reverter(client::Client::StatusResult (client::Client::*revert)() const,
              std::string_view done) {
  return [=](const Arguments& /*arguments*/, Context& context) -> Result {
    ASSIGN_OR_RETURN(const auto server, context.Connect());
    ASSIGN_OR_RETURN(const v1::SessionStatus status, (server.*revert)());
    return ShowStatus(
        status, fmt::format("{}: {}.", done, Printable(status.reverted())));
  };
}

}  // namespace

Topic ScenarioCommands() {
  const Parameter path =
      Positional("PATH", "A dotted path, such as players.1.resources.food");
  return {
      "Editing",
      {
          {"get",
           "Print a part of the scenario, or all of it",
           {Optional(path)},
           GetValue},
          {"set",
           "Replace a part of the scenario",
           {path,
            Positional(
                "JSON",
                "The new value, such as 500 or '\"text\"'; null removes it"),
            BaseOption()},
           SetValue},
          {"undo",
           "Revert your last edit",
           {Flag("--skip",
                 "Keep that edit for good, to get at those before it")},
           [](const Arguments& arguments, Context& context) {
             return (arguments.Has("--skip")
                         ? Reverter(&client::Client::SkipUndo, "Kept")
                         : Reverter(&client::Client::Undo, "Undid"))(arguments,
                                                                     context);
           }},
          {"redo",
           "Make your last undone edit again",
           {},
           Reverter(&client::Client::Redo, "Redid")},
      }};
}

}  // namespace retake::cli
