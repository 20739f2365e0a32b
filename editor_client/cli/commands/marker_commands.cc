#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Result AddMarker(const Arguments& arguments, Context& context) {
  v1::MarkerRequest request;
  request.set_name(arguments.Text("NAME"));
  request.set_note(arguments.Text("--note"));
  if (arguments.Has("--at")) {
    ASSIGN_OR_RETURN(const Tick at, context.Time(arguments.Text("--at")));
    request.set_tick(at);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SetMarker(std::move(request)));
}

Result RemoveMarker(const Arguments& arguments, Context& context) {
  v1::MarkerRequest request;
  request.set_name(arguments.Text("NAME"));
  request.set_remove(true);
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SetMarker(request),
                    fmt::format("Removed marker {}.", Quoted(request.name())));
}

Result ListMarkers(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  Table table({{"Marker"}, {"Time", true}, {"Tick", true}, {"By"}, {"Note"}});
  std::vector<std::string> markers;
  for (const v1::Marker& marker : status.markers()) {
    table.AddRow({marker.name(), ClockTime(marker.tick(), status.tick_ms()),
                  std::to_string(marker.tick()), marker.author(),
                  marker.note()});
    markers.push_back(JsonOf(marker));
  }
  return Output{markers.empty()
                    ? "No markers. `retake marker add NAME` sets one.\n"
                    : table.ToString(),
                JsonObject().Json("markers", JsonArray(markers)).Finish()};
}

}  // namespace

Topic MarkerCommands() {
  const Parameter name = Positional("NAME", "The marker's name");
  return {"Takes",
          {
              {"marker", "Name moments of the take", {}},
              {"marker add",
               "Set a marker, or move the one of that name",
               {name,
                Optional(Option("--at", "TIME",
                                "Its moment (default: the playhead)")),
                Optional(Option("--note", "TEXT", "A remark"))},
               AddMarker},
              {"marker list", "List the markers", {}, ListMarkers},
              {"marker remove", "Remove a marker", {name}, RemoveMarker},
          }};
}

}  // namespace retake::cli
