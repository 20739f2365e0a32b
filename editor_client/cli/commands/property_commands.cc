#include "editor_client/cli/commands/property_commands.h"

#include <algorithm>
#include <map>
#include <vector>

#include "common/declarations.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/declared_values.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Output PropertyTable(const v1::Entity& entity,
                     const std::vector<const v1::Parameter*>& declared) {
  std::map<std::string, v1::Value> given(entity.properties().begin(),
                                         entity.properties().end());
  Table table({{"Property"}, {"Value"}, {"Values"}, {"About"}});
  std::vector<std::string> objects;
  const auto add = [&](const std::string& name, const v1::Value& value,
                       const v1::Parameter* parameter) {
    const bool set = entity.properties().contains(name);
    table.AddRow({name, ValueText(value) + (set ? "" : " (default)"),
                  parameter != nullptr ? ValuesAllowed(*parameter) : "",
                  parameter != nullptr ? parameter->help()
                                       : "The game does not declare it."});
    objects.push_back(
        JsonObject()
            .Text("name", name)
            .Json("value", ToJson(value))
            .Json("set", set ? "true" : "false")
            .Json("declared", parameter != nullptr ? "true" : "false")
            .Finish());
  };
  for (const v1::Parameter* parameter : declared) {
    const auto own = given.extract(parameter->name());
    add(parameter->name(), own ? own.mapped() : parameter->default_value(),
        parameter);
  }
  for (const auto& [name, value] : given) add(name, value, nullptr);
  return {objects.empty() ? "The game declares no properties for " +
                                Quoted(entity.template_()) + ".\n"
                          : table.ToString(),
          JsonObject().Json("properties", JsonArray(objects)).Finish()};
}

}  // namespace

absl::Status ReadPropertyOptions(
    const Arguments& arguments, Context& context,
    google::protobuf::Map<std::string, v1::Value>& properties) {
  if (!arguments.Has("--property")) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  const auto declared =
      PropertiesOf(game, v1::Property::HOLDER_ENTITY, game.built_in());
  for (const std::string& given : arguments.All("--property")) {
    const size_t equals = given.find('=');
    if (equals == std::string::npos) {
      return BadInput("--property needs NAME=VALUE, not {}", Quoted(given));
    }
    const std::string name = given.substr(0, equals);
    const std::string text = given.substr(equals + 1);
    const auto known = std::ranges::find(declared, name, &v1::Parameter::name);
    v1::Value& value = properties[name];
    if (text.empty()) {
      value.Clear();
    } else if (known == declared.end()) {
      // The server refuses it, and knows what was probably meant.
      value.set_text(text);
    } else {
      ASSIGN_OR_RETURN(value, ParseValue(text, **known));
    }
  }
  return absl::OkStatus();
}

Result ShowEntityProperties(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const EntityId id, context.Entity(arguments.Text("ID")));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  ASSIGN_OR_RETURN(const v1::OutlineUpdate outline, server.GetOutline(0, 0));
  const auto object =
      std::ranges::find(outline.changed(), id, &v1::OutlineObject::id);
  if (object == outline.changed().end()) {
    return BadInput(
        "the scenario has no entity {0}; `retake inspect {0}` shows "
        "one that a test has made",
        Hex(id));
  }
  return PropertyTable(
      object->entity(),
      PropertiesOf(game, v1::Property::HOLDER_ENTITY, outline.settings(),
                   object->entity().template_()));
}

}  // namespace retake::cli
