#include "editor_client/model/forms/inspection.h"

#include <algorithm>
#include <cmath>

#include "common/json/scalar.h"
#include "common/scene_lookup.h"
#include "common/units.h"

namespace retake::model {
namespace {

bool OnlyInScenario(Property property) { return property <= Property::kParent; }

PropertyValue StartingValue(const v1::OutlineObject& object,
                            Property property) {
  switch (property) {
    case Property::kName:
      return object.entity().name();
    case Property::kTemplate:
      return object.entity().template_();
    case Property::kParent:
      return object.entity().parent();
    case Property::kOwner:
      return static_cast<double>(object.entity().player());
    case Property::kEast:
      return object.at().x();
    case Property::kNorth:
      return object.at().z();
    case Property::kFacing:
      return object.angle();
    case Property::kHealth:
      break;
  }
  return object.entity().health();
}

PropertyValue PresentValue(const v1::Scene& scene,
                           const v1::ObjectColumns& objects, int row,
                           Property property) {
  switch (property) {
    case Property::kTemplate: {
      const auto found = scene.templates().find(objects.template_(row));
      return found != scene.templates().end() ? found->second.name() : "";
    }
    case Property::kOwner:
      return static_cast<double>(objects.player(row));
    case Property::kEast:
      return FromThousandths(objects.x(row));
    case Property::kNorth:
      return FromThousandths(objects.z(row));
    case Property::kFacing:
      return std::round(Degrees(objects.angle(row)) * 10) / 10;
    case Property::kHealth:
      return FromThousandths(objects.health(row));
    default:
      return "";
  }
}

}  // namespace

Inspection::Inspection(const Editor& editor)
    : editor_(editor),
      ids_(editor.selection.ids()),
      scope_(editor.selection.ghosts() ? v1::SCOPE_SCENARIO
                                       : ScopeInForce(editor)),
      live_(editor.session.testing() &&
            (editor.session.status().mode() != v1::MODE_EDIT ||
             scope_ == v1::SCOPE_NOW)) {}

bool Inspection::spawned() const {
  return editor_.session.testing() &&
         std::ranges::any_of(ids_, [this](EntityId id) {
           return editor_.outline.Find(id) == nullptr;
         });
}

std::optional<PropertyValue> Inspection::Common(Property property) const {
  std::optional<PropertyValue> common;
  for (const EntityId id : ids_) {
    std::optional<PropertyValue> own = Of(id, property);
    if (!own) continue;
    if (common && common != own) return std::nullopt;
    common = std::move(own);
  }
  return common.value_or("");
}

std::string Inspection::WhyNot(Property property) const {
  if (scope_ == v1::SCOPE_NOW) {
    return OnlyInScenario(property)
               ? "only the scenario has this"
               : editor_.session.Availability(v1::ACTION_EDIT_NOW).why_not();
  }
  return spawned() ? "what appeared during the test can only be edited now"
                   : "";
}

Edits Inspection::EditsFor(Property property,
                           const PropertyValue& value) const {
  const auto* text = std::get_if<std::string>(&value);
  if (property == Property::kParent) {
    return ReparentingEdits(ids_, text->empty() ? 0 : EntityIdOf(*text));
  }
  Edits edits;
  for (const EntityId id : ids_) {
    if (!Of(id, property)) continue;
    if (text == nullptr) {
      edits.push_back(UpdateOf(id, property, std::get<double>(value)));
    } else if (const auto* object = editor_.outline.Find(id)) {
      edits.push_back(
          SetEdit(PathOf(*object) +
                      (property == Property::kName ? ".name" : ".template"),
                  JsonString(*text)));
    }
  }
  return edits;
}

std::optional<PropertyValue> Inspection::Of(EntityId id,
                                            Property property) const {
  const v1::OutlineObject* object = editor_.outline.Find(id);
  if (object != nullptr && object->decoration() &&
      (property == Property::kOwner || property == Property::kHealth)) {
    return std::nullopt;
  }
  if (object != nullptr && (!live_ || OnlyInScenario(property))) {
    return StartingValue(*object, property);
  }
  const v1::Scene* scene = editor_.session.scene();
  if (scene == nullptr) return std::nullopt;
  for (const auto* objects : {&scene->entities(), &scene->nonentities()}) {
    if (const std::optional<int> row = RowOf(*objects, id)) {
      return PresentValue(*scene, *objects, *row, property);
    }
  }
  return std::nullopt;
}

v1::Edit Inspection::UpdateOf(EntityId id, Property property,
                              double value) const {
  v1::Edit edit;
  v1::WorldEdit::Update& update = *edit.mutable_world()->mutable_update();
  update.set_id(id);
  const auto coordinate = [&](Property axis) {
    return axis == property ? value
                            : std::get<double>(Of(id, axis).value_or(0.0));
  };
  if (property == Property::kOwner) {
    update.set_player(static_cast<uint32_t>(value));
  } else if (property == Property::kFacing) {
    update.set_angle(value);
  } else if (property == Property::kHealth) {
    update.set_health(value);
  } else {
    update.mutable_to()->set_x(coordinate(Property::kEast));
    update.mutable_to()->set_z(coordinate(Property::kNorth));
  }
  return edit;
}

Edits ReparentingEdits(const std::vector<EntityId>& ids, EntityId parent) {
  Edits edits;
  for (const EntityId id : ids) {
    auto& update = *edits.emplace_back().mutable_world()->mutable_update();
    update.set_id(id);
    update.set_parent(parent);
  }
  return edits;
}

}  // namespace retake::model
