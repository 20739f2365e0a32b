#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

constexpr double kUsualCameraHeight = 60;

// Looks north and down at the corner of the ground that is nearest to `at`.
absl::StatusOr<v1::Camera> CameraOver(const v1::Place& at, double height,
                                      const v1::Terrain& terrain) {
  const double map = terrain.tiles() * kTileMetres;
  if (std::min(at.x(), at.z()) < 0 || std::max(at.x(), at.z()) > map) {
    return BadInput("--at {},{} is off the map, which is {} m wide", at.x(),
                    at.z(), map);
  }
  const int64_t corner =
      std::llround(at.z() / kTileMetres) * (terrain.tiles() + 1) +
      std::llround(at.x() / kTileMetres);
  v1::Camera camera;
  v1::Vantage& target = *camera.mutable_target();
  target.set_x(at.x());
  target.set_y(FromThousandths(terrain.heights(static_cast<int>(corner))));
  target.set_z(at.z());
  v1::Vantage& eye = *camera.mutable_position();
  eye.set_x(at.x());
  eye.set_y(target.y() + height);
  eye.set_z(at.z() - height / 2);
  return camera;
}

Result RecordView(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const v1::Place at, arguments.Place("--at"));
  double height = kUsualCameraHeight;
  if (arguments.Has("--height")) {
    ASSIGN_OR_RETURN(height, arguments.Number("--height"));
    if (height <= 0) return BadInput("--height must be above 0");
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  v1::View view;
  if (arguments.Has("--select")) {
    ASSIGN_OR_RETURN(const auto references, arguments.List("--select"));
    ASSIGN_OR_RETURN(const auto ids, server.Resolve(references));
    view.mutable_selection()->Add(ids.begin(), ids.end());
  }
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.GetSnapshot());
  ASSIGN_OR_RETURN(*view.mutable_camera(),
                   CameraOver(at, height, snapshot.scene().terrain()));
  ASSIGN_OR_RETURN(const v1::SessionStatus status,
                   server.RecordView(std::move(view)));
  if (status.tick() != status.end_tick()) {
    return Refused(
        "a view is recorded only at the take's end; `retake seek {}` goes "
        "there",
        ClockTime(status.end_tick(), status.tick_ms()));
  }
  return ShowStatus(status, "Recorded the view.");
}

Result ShowView(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  const v1::View& view = status.view();
  std::string text =
      status.has_view() ? "" : "No view is recorded at the playhead.\n";
  if (view.has_camera()) {
    const v1::Vantage& eye = view.camera().position();
    const v1::Vantage& target = view.camera().target();
    text += fmt::format(
        "The camera looks at {:g},{:g} from {:g},{:g}, {:g} m higher.\n",
        target.x(), target.z(), eye.x(), eye.z(), eye.y() - target.y());
  }
  for (const EntityId id : view.selection())
    text += fmt::format("Selected: {}\n", Hex(id));
  return Output{text, JsonOf(view)};
}

}  // namespace

Topic ViewCommands() {
  return {
      "Takes",
      {
          {"view", "Record a camera and selection, for playback to follow", {}},
          {"view record",
           "Record a camera that looks at a place",
           {Option("--at", "X,Z", "The place, in metres"),
            Optional(
                Option("--height", "M",
                       fmt::format("Height over it, in metres (default {})",
                                   kUsualCameraHeight))),
            Optional(Option("--select", "ID,...", "The entities selected"))},
           RecordView},
          {"view show", "Show the view recorded at the playhead", {}, ShowView},
      }};
}

}  // namespace retake::cli
