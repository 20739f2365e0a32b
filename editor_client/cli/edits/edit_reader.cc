#include "editor_client/cli/edits/edit_reader.h"

#include <vector>

#include "common/ids.h"
#include "common/json/names.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/edits/json_keys.h"

namespace retake::cli {
namespace {

// What an added and a changed object have in common.
template <typename Object>
absl::Status ReadProperties(const JsonKeys& keys, Object& object) {
  if (keys.Has("player")) {
    ASSIGN_OR_RETURN(const uint32_t player, keys.Count("player"));
    object.set_player(player);
  }
  if (keys.Has("angle")) {
    ASSIGN_OR_RETURN(const double angle, keys.Number("angle"));
    object.set_angle(angle);
  }
  if (keys.Has("health")) {
    ASSIGN_OR_RETURN(const double health, keys.Number("health"));
    object.set_health(health);
  }
  if (!keys.Has("properties")) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto* properties, keys.Value("properties"));
  if (!properties->is_object()) {
    return BadInput("'properties' needs an object in {{ }}");
  }
  for (const auto& [name, json] : properties->items()) {
    if (json.is_structured()) {
      return BadInput(
          "the property {} needs a number, a text, true, false or null",
          Quoted(name));
    }
    v1::Value& value = (*object.mutable_properties())[name];
    if (json.is_number()) value.set_number(json.template get<double>());
    if (json.is_boolean()) value.set_flag(json.template get<bool>());
    if (json.is_string()) value.set_text(json.template get<std::string>());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadReference(const JsonKeys& keys,
                                          const std::string& key) {
  ASSIGN_OR_RETURN(std::string reference, keys.Text(key));
  if (reference.empty())
    return BadInput("'{}' is empty; give a name or an id", key);
  return reference;
}

absl::Status ReadSet(const JsonKeys& keys, WrittenEdit& written) {
  v1::Edit::Set& set = *written.edit.mutable_set();
  ASSIGN_OR_RETURN(*set.mutable_path(), keys.Text("set"));
  ASSIGN_OR_RETURN(const auto* value, keys.Value("value"));
  set.set_json(value->dump());
  return absl::OkStatus();
}

absl::Status ReadAdd(const JsonKeys& keys, WrittenEdit& written) {
  v1::WorldEdit::Add& add = *written.edit.mutable_world()->mutable_add();
  v1::Entity& entity = *add.mutable_entity();
  ASSIGN_OR_RETURN(*entity.mutable_template_(), keys.Text("add"));
  ASSIGN_OR_RETURN(const v1::Place at, keys.Place("at"));
  entity.set_x(at.x());
  entity.set_z(at.z());
  if (keys.Has("name")) {
    ASSIGN_OR_RETURN(*entity.mutable_name(), keys.Text("name"));
  }
  if (keys.Has("parent")) {
    ASSIGN_OR_RETURN(*entity.mutable_parent(), keys.Text("parent"));
  }
  if (keys.Has("uuid")) {
    ASSIGN_OR_RETURN(const std::string text, keys.Text("uuid"));
    const auto uuid = ParseUuid(text);
    if (!uuid.has_value()) return BadInput("{} is not a UUID", Quoted(text));
    add.set_uuid(*uuid);
  }
  return ReadProperties(keys, entity);
}

absl::Status ReadMove(const JsonKeys& keys, WrittenEdit& written) {
  v1::WorldEdit::Update& update =
      *written.edit.mutable_world()->mutable_update();
  ASSIGN_OR_RETURN(written.subject, ReadReference(keys, "move"));
  ASSIGN_OR_RETURN(*update.mutable_to(), keys.Place("to"));
  return ReadProperties(keys, update);
}

absl::Status ReadChange(const JsonKeys& keys, WrittenEdit& written) {
  v1::WorldEdit::Update& update =
      *written.edit.mutable_world()->mutable_update();
  ASSIGN_OR_RETURN(written.subject, ReadReference(keys, "change"));
  if (keys.Has("parent")) {
    ASSIGN_OR_RETURN(const std::string parent, ReadReference(keys, "parent"));
    update.set_parent(0);
    if (parent != "none") written.parent = parent;
  }
  RETURN_IF_ERROR(ReadProperties(keys, update));
  if (update.ByteSizeLong() == 0)
    return BadInput(
        "nothing to change; give player, angle, health, parent or properties");
  return absl::OkStatus();
}

absl::Status ReadRemove(const JsonKeys& keys, WrittenEdit& written) {
  written.edit.mutable_world()->mutable_remove();
  ASSIGN_OR_RETURN(written.subject, ReadReference(keys, "remove"));
  return absl::OkStatus();
}

absl::Status ReadTerrain(const JsonKeys& keys, WrittenEdit& written) {
  v1::Brush& brush = *written.edit.mutable_world()->mutable_brush();
  ASSIGN_OR_RETURN(const std::string name, keys.Text("terrain"));
  ASSIGN_OR_RETURN(const int tool,
                   FindEnumNumber(*v1::Brush::Tool_descriptor(), name));
  brush.set_tool(static_cast<v1::Brush::Tool>(tool));
  ASSIGN_OR_RETURN(*brush.mutable_at(), keys.Place("at"));
  ASSIGN_OR_RETURN(const double radius, keys.Number("radius"));
  brush.set_radius(radius);
  std::vector<std::string> known = {"terrain", "at", "radius"};
  if (tool == v1::Brush::TOOL_RAISE || tool == v1::Brush::TOOL_LOWER) {
    ASSIGN_OR_RETURN(const double amount,
                     keys.Number(known.emplace_back("by")));
    brush.set_amount(amount);
  } else if (tool == v1::Brush::TOOL_PAINT) {
    ASSIGN_OR_RETURN(const std::string cover,
                     keys.Text(known.emplace_back("ground")));
    ASSIGN_OR_RETURN(const int ground,
                     FindEnumNumber(*v1::Ground_descriptor(), cover));
    brush.set_ground(static_cast<v1::Ground>(ground));
  } else if (tool == v1::Brush::TOOL_FLATTEN &&
             keys.Has(known.emplace_back("height"))) {
    ASSIGN_OR_RETURN(const double height, keys.Number("height"));
    brush.set_height(height);
  }
  return keys.Only(known);
}

struct EditKind {
  // The first one names the kind.
  std::vector<std::string> keys;
  absl::Status (*read)(const JsonKeys&, WrittenEdit&);
};

}  // namespace

absl::StatusOr<WrittenEdit> ReadEdit(const nlohmann::json& written) {
  static const std::vector<EditKind> kKinds = {
      {{"set", "value"}, ReadSet},
      {{"add", "at", "player", "angle", "health", "name", "parent", "uuid",
        "properties"},
       ReadAdd},
      {{"move", "to", "angle"}, ReadMove},
      {{"change", "player", "angle", "health", "parent", "properties"},
       ReadChange},
      {{"remove"}, ReadRemove},
      {{"terrain", "at", "radius", "by", "height", "ground"}, ReadTerrain},
  };
  ASSIGN_OR_RETURN(const JsonKeys keys, JsonKeys::Of(written));
  std::vector<std::string> names;
  for (const EditKind& kind : kKinds) {
    if (!keys.Has(names.emplace_back(kind.keys.front()))) continue;
    RETURN_IF_ERROR(keys.Only(kind.keys));
    WrittenEdit edit;
    RETURN_IF_ERROR(kind.read(keys, edit));
    return edit;
  }
  return BadInput("an edit needs one of the keys {}", fmt::join(names, ", "));
}

}  // namespace retake::cli
