#include "editor_client/cli/output/pictures.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "common/files.h"
#include "common/ids.h"
#include "common/picture/png.h"
#include "common/status.h"
#include "common/units.h"

namespace retake::cli {
namespace {

// More would hide each other.
constexpr size_t kMostTrailedUnits = 16;
constexpr double kNarrowestViewMetres = 48;

// Moves and shrinks a view until it lies on the map.
PictureCrop OnMap(PictureCrop crop, const v1::Scene& scene) {
  const double map = scene.terrain().tiles() * kTileMetres;
  const double half =
      std::min(std::max(crop.width, kNarrowestViewMetres), map) / 2;
  return {std::clamp(crop.centre_x, half, map - half),
          std::clamp(crop.centre_z, half, map - half), 2 * half};
}

picture::Vec PlaceToDraw(double x, double z) {
  return {static_cast<float>(x), static_cast<float>(z)};
}

void AddRoutes(const google::protobuf::RepeatedPtrField<v1::Trail>& trails,
               std::set<EntityId>& drawn, std::vector<picture::Route>& routes) {
  for (const v1::Trail& trail : trails) {
    if (drawn.size() == kMostTrailedUnits ||
        !drawn.insert(trail.entity()).second)
      continue;
    picture::Route& route = routes.emplace_back();
    for (const v1::Trail::Point& point : trail.points())
      route.push_back(PlaceToDraw(point.x(), point.z()));
  }
}

}  // namespace

absl::Status WritePicture(const v1::Scene& scene, const PictureOptions& options,
                          const std::string& path) {
  ASSIGN_OR_RETURN(const Image image, DrawTopDown(scene, options));
  ASSIGN_OR_RETURN(const std::string png, EncodePng(image));
  return WriteFile(path, png);
}

PictureOptions TrailPicture(const v1::ImpactReport& report,
                            const v1::Scene& scene) {
  PictureOptions options;
  picture::Annotations& notes = options.annotations;
  std::set<EntityId> old_drawn;
  std::set<EntityId> new_drawn;
  for (const v1::Consequence& change : report.changes()) {
    AddRoutes(change.old_trails(), old_drawn, notes.old_routes);
    AddRoutes(change.new_trails(), new_drawn, notes.new_routes);
  }
  picture::Route places;
  for (const auto* routes : {&notes.old_routes, &notes.new_routes}) {
    for (const picture::Route& route : *routes)
      places.insert(places.end(), route.begin(), route.end());
  }
  if (places.empty()) return options;
  const auto [west, east] = std::ranges::minmax(places, {}, &picture::Vec::x);
  const auto [south, north] = std::ranges::minmax(places, {}, &picture::Vec::y);
  options.crop = OnMap({(west.x + east.x) / 2, (south.y + north.y) / 2,
                        1.25 * std::max(east.x - west.x, north.y - south.y)},
                       scene);
  return options;
}

absl::Status FollowCamera(const v1::Snapshot& snapshot,
                          PictureOptions& options) {
  const v1::Gui& gui = snapshot.scene().overlay().gui();
  const v1::View& view = snapshot.status().view();
  if (!gui.has_camera() && !view.has_camera()) {
    return Refused(
        "there is no camera to follow at the playhead; `retake view record` "
        "records one");
  }
  const v1::Camera& camera = gui.has_camera() ? gui.camera() : view.camera();
  const v1::Vantage& eye = camera.position();
  const v1::Vantage& target = camera.target();
  const double distance = std::hypot(eye.x() - target.x(), eye.y() - target.y(),
                                     eye.z() - target.z());
  options.crop =
      OnMap({target.x(), target.z(), 1.5 * distance}, snapshot.scene());

  const std::set<EntityId> selected(view.selection().begin(),
                                    view.selection().end());
  const v1::ObjectColumns& entities = snapshot.scene().entities();
  for (int i = 0; i < entities.id_size(); ++i) {
    if (!selected.contains(entities.id(i))) continue;
    options.annotations.selection.push_back(PlaceToDraw(
        FromThousandths(entities.x(i)), FromThousandths(entities.z(i))));
  }
  return absl::OkStatus();
}

}  // namespace retake::cli
