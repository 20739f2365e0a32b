#include "sim_server/game/remote/rendering.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/game/scene_parts.h"
#include "sim_server/game/validation.h"

namespace retake {
namespace {

using Figure = v1::Rendering::Figure;

// Things may leave the map, but not the range of the arithmetic that draws
// them.
constexpr double kFarthestMetres = 100'000;
constexpr double kMostFigureValue = 2e6;

void AppendFigure(const Figure& figure, v1::ObjectColumns& columns) {
  columns.add_id(figure.id());
  columns.add_template_(TemplateKeyOf(figure.template_()));
  columns.add_player(figure.player());
  columns.add_x(Thousandths(figure.x()));
  columns.add_z(Thousandths(figure.z()));
  columns.add_angle(AngleFromDegrees(figure.angle()));
  columns.add_health(Thousandths(std::max(figure.health(), 0.0)));
  columns.add_full_health(Thousandths(std::max(figure.full_health(), 0.0)));
  columns.add_unbuilt(0);
}

absl::Status AppendFigures(google::protobuf::RepeatedPtrField<Figure>& figures,
                           v1::ObjectColumns& columns) {
  std::sort(figures.pointer_begin(), figures.pointer_end(),
            [](const Figure* a, const Figure* b) { return a->id() < b->id(); });
  for (const Figure& figure : figures) {
    for (const double value : {figure.x(), figure.z(), figure.angle(),
                               figure.health(), figure.full_health()}) {
      if (std::abs(value) <= kMostFigureValue) continue;
      return BadInput("entity {} has the value {}", Hex(figure.id()), value);
    }
    AppendFigure(figure, columns);
  }
  return absl::OkStatus();
}

void AppendAuthored(const ObjectTable& objects, v1::ObjectColumns& columns) {
  Figure figure;
  for (const ObjectTable::Row& row : objects.rows()) {
    figure.set_id(row->id);
    figure.set_template_(row->entity.template_());
    figure.set_x(row->entity.x());
    figure.set_z(row->entity.z());
    figure.set_angle(row->entity.angle());
    AppendFigure(figure, columns);
  }
}

void FillFromScenario(const Revision& revision, v1::Scene& scene) {
  const v1::Scenario& statics = revision.unlogged_statics();
  if (!scene.has_terrain()) *scene.mutable_terrain() = revision.terrain();
  if (!scene.has_nonentities()) {
    AppendAuthored(revision.nonentities(), *scene.mutable_nonentities());
  }
  v1::Overlay& overlay = *scene.mutable_overlay();
  if (!overlay.has_lighting())
    *overlay.mutable_lighting() = revision.lighting();
  if (overlay.players().empty()) *overlay.mutable_players() = statics.players();
  if (overlay.regions().empty()) *overlay.mutable_regions() = statics.regions();
  if (scene.templates().empty()) AddTemplateViews(statics, scene);
}

absl::Status CheckColumns(const v1::ObjectColumns& objects,
                          const v1::Scene& scene) {
  const int count = objects.id_size();
  if (count > static_cast<int>(kMaxObjects)) {
    return BadInput("{} are more than the limit of {}", count, kMaxObjects);
  }
  for (const int size :
       {objects.template__size(), objects.player_size(), objects.x_size(),
        objects.z_size(), objects.angle_size(), objects.health_size(),
        objects.full_health_size(), objects.unbuilt_size()}) {
    if (size != count)
      return BadInput("a column has {} rows, not {}", size, count);
  }
  for (int i = 0; i < count; ++i) {
    const char* fault = nullptr;
    if (objects.id(i) <= (i > 0 ? objects.id(i - 1) : 0)) {
      fault = "is 0, repeated or out of order";
    } else if (objects.player(i) > kMaxPlayers) {
      fault = "has an owner past the limit of players";
    } else if (!scene.templates().contains(objects.template_(i))) {
      fault = "has a template that the scene lacks";
    } else if (std::hypot(objects.x(i), objects.z(i)) >
               kFarthestMetres * 1000) {
      fault = "is over 100 km away";
    }
    if (fault != nullptr)
      return BadInput("id {} {}", Hex(objects.id(i)), fault);
  }
  return absl::OkStatus();
}

absl::Status CheckSizes(const v1::Scene& scene) {
  for (const auto& [key, view] : scene.templates()) {
    for (const double size : {view.radius(), view.width(), view.depth()}) {
      if (size >= 0 && size <= kMaxTiles * kTileMetres) continue;
      return BadInput("the template {} has the size {}", Quoted(view.name()),
                      size);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Scene> SceneOf(v1::Rendering rendering,
                                  const Revision& revision) {
  v1::Scene& scene = *rendering.mutable_scene();
  RETURN_IF_ERROR(
      AppendFigures(*rendering.mutable_entities(), *scene.mutable_entities()));
  if (scene.has_terrain()) RETURN_IF_ERROR(ValidateTerrain(scene.terrain()));
  RETURN_IF_ERROR(At("lighting", CheckFields(scene.overlay().lighting())));
  FillFromScenario(revision, scene);
  RETURN_IF_ERROR(At("entities", CheckColumns(scene.entities(), scene)));
  RETURN_IF_ERROR(At("nonentities", CheckColumns(scene.nonentities(), scene)));
  RETURN_IF_ERROR(CheckSizes(scene));
  return std::move(scene);
}

v1::StateFields FieldsOfScene(const v1::Scene& scene) {
  v1::StateFields list;
  const v1::ObjectColumns& entities = scene.entities();
  for (int i = 0; i < entities.id_size(); ++i) {
    const auto add = [&](std::string_view name, std::string value) {
      v1::Field& field = *list.add_fields();
      field.set_name(fmt::format("entities.{}.{}", Hex(entities.id(i)), name));
      field.set_value(std::move(value));
    };
    add("health", fmt::to_string(FromThousandths(entities.health(i))));
    add("player", fmt::to_string(entities.player(i)));
    add("position", fmt::format("{},{}", FromThousandths(entities.x(i)),
                                FromThousandths(entities.z(i))));
    add("template", scene.templates().at(entities.template_(i)).name());
  }
  return list;
}

}  // namespace retake
