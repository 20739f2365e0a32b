#include "editor_client/model/tools/objects.h"

#include <cmath>
#include <glm/common.hpp>

#include "common/scene_lookup.h"
#include "common/units.h"

namespace retake::tools {
namespace {

glm::vec2 PlaceInRow(const v1::ObjectColumns& columns, int row) {
  return glm::vec2(columns.x(row), columns.z(row)) / 1000.0F;
}

Object ObjectInRow(const v1::Scene& scene, const v1::ObjectColumns& columns,
                   int row) {
  const auto view = scene.templates().find(columns.template_(row));
  return {columns.id(row),
          view != scene.templates().end() ? view->second.name() : "",
          columns.player(row),
          PlaceInRow(columns, row),
          static_cast<float>(Degrees(columns.angle(row))),
          columns.unbuilt(row) > 0 ||
              columns.health(row) < columns.full_health(row)};
}

}  // namespace

const v1::Template& TemplateOf(const Editor& editor, const std::string& name) {
  const auto& templates = editor.outline.settings().templates();
  const auto found = templates.find(name);
  return found != templates.end() ? found->second
                                  : v1::Template::default_instance();
}

std::string TitleOf(const v1::Look& look, const std::string& name) {
  return look.name().empty() ? name : look.name();
}

std::string TitleOf(const Editor& editor, const std::string& template_name) {
  return TitleOf(TemplateOf(editor, template_name).look(), template_name);
}

float ReachOf(const v1::Template& kind) {
  return kind.width() > 0 ? std::hypot(kind.width(), kind.depth()) / 2
                          : kind.radius();
}

bool IsDecoration(const Editor& editor, const Object& object) {
  return TemplateOf(editor, object.template_name).kind() == v1::KIND_DECORATION;
}

std::optional<Object> InWorld(const Editor& editor, EntityId id) {
  const v1::Scene* scene = editor.session.scene();
  if (scene == nullptr) return std::nullopt;
  for (const auto* columns : {&scene->entities(), &scene->nonentities()}) {
    if (const auto row = RowOf(*columns, id)) {
      return ObjectInRow(*scene, *columns, *row);
    }
  }
  return std::nullopt;
}

Object AtStart(const v1::OutlineObject& authored) {
  return {authored.id(),
          authored.entity().template_(),
          authored.entity().player(),
          {authored.at().x(), authored.at().z()},
          static_cast<float>(authored.angle())};
}

Objects ObjectsWithin(const Editor& editor, glm::vec2 least, glm::vec2 most) {
  Objects objects;
  const v1::Scene* scene = editor.session.scene();
  if (scene == nullptr) return objects;
  for (const auto* columns : {&scene->entities(), &scene->nonentities()}) {
    for (int row = 0; row < columns->id_size(); ++row) {
      const glm::vec2 at = PlaceInRow(*columns, row);
      if (at.x >= least.x && at.x <= most.x && at.y >= least.y &&
          at.y <= most.y) {
        objects.push_back(ObjectInRow(*scene, *columns, row));
      }
    }
  }
  return objects;
}

Objects Selected(const Editor& editor) {
  Objects objects;
  for (const EntityId id : editor.selection.ids()) {
    if (editor.selection.ghosts()) {
      if (const auto* authored = editor.outline.Find(id)) {
        objects.push_back(AtStart(*authored));
      }
    } else if (auto object = InWorld(editor, id)) {
      objects.push_back(*std::move(object));
    }
  }
  return objects;
}

std::vector<EntityId> IdsOf(const Objects& objects) {
  std::vector<EntityId> ids;
  ids.reserve(objects.size());
  for (const Object& object : objects) ids.push_back(object.id);
  return ids;
}

Bounds BoundsOf(const Objects& objects) {
  Bounds bounds = {objects.front().at, objects.front().at};
  for (const Object& object : objects) {
    bounds = {glm::min(bounds.least, object.at),
              glm::max(bounds.most, object.at)};
  }
  return bounds;
}

}  // namespace retake::tools
