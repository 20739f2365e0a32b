#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Result ListInputs(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  ASSIGN_OR_RETURN(const v1::InputListing listing, server.ListInputs());
  Table table({{"Id", true}, {"Time", true}, {"Kind"}, {"By"}, {"Input"}});
  std::vector<std::string> inputs;
  for (const v1::InputListing::Entry& entry : listing.inputs()) {
    const v1::Input& input = entry.input();
    const std::string kind = input.has_order() ? "order" : "intervention";
    table.AddRow({std::to_string(input.id()),
                  ClockTime(input.tick(), status.tick_ms()), kind,
                  input.author(), entry.text()});
    inputs.push_back(JsonObject()
                         .Json("id", std::to_string(input.id()))
                         .Number("tick", input.tick())
                         .Text("author", input.author())
                         .Text("kind", kind)
                         .Text("text", entry.text())
                         .Json(kind, input.has_order()
                                         ? JsonOf(input.order())
                                         : JsonOf(input.intervention()))
                         .Finish());
  }
  return Output{inputs.empty() ? "The take has no orders or interventions.\n"
                               : table.ToString(),
                JsonObject().Json("inputs", JsonArray(inputs)).Finish()};
}

absl::StatusOr<v1::ReviseRequest> ChosenInputs(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const std::vector<std::string> words, arguments.List("IDS"));
  v1::ReviseRequest request;
  for (const std::string& word : words) {
    uint64_t id = 0;
    if (!absl::SimpleAtoi(word, &id)) {
      return BadInput("{} is not an input's id; `retake input list` shows them",
                      Quoted(word));
    }
    request.add_inputs(id);
  }
  return request;
}

Result Revise(v1::ReviseRequest request, std::string_view verb,
              Context& context) {
  const std::string done = fmt::format(
      "{} {}.", verb, Counted(request.inputs_size(), "input", "inputs"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowEdit(server.ReviseInputs(std::move(request)), done);
}

Result MoveInputs(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(v1::ReviseRequest request, ChosenInputs(arguments));
  ASSIGN_OR_RETURN(const Tick to, context.Time(arguments.Text("--to")));
  request.set_move_to(to);
  return Revise(std::move(request), "Moved and renumbered", context);
}

Result RemoveInputs(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(v1::ReviseRequest request, ChosenInputs(arguments));
  request.mutable_remove();
  return Revise(std::move(request), "Removed", context);
}

Result PromoteInputs(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(v1::ReviseRequest request, ChosenInputs(arguments));
  request.mutable_promote();
  return Revise(std::move(request), "Promoted", context);
}

}  // namespace

Topic InputCommands() {
  const Parameter ids =
      Positional("IDS", "Ids from `retake input list`, between commas");
  return {"Takes",
          {
              {"input",
               "List and change the recorded orders and interventions",
               {}},
              {"input list", "List them", {}, ListInputs},
              {"input move",
               "Move some to another time",
               {ids, Option("--to", "TIME", "Their new time")},
               MoveInputs},
              {"input remove",
               "Take some out of the recording",
               {ids},
               RemoveInputs},
              {"input promote",
               "Make interventions in the scenario instead",
               {ids},
               PromoteInputs},
          }};
}

}  // namespace retake::cli
