#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/property_commands.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

absl::StatusOr<EntityId> NamedSubject(const Arguments& arguments,
                                      Context& context) {
  v1::Transaction terms;
  RETURN_IF_ERROR(ReadTerms(arguments, terms));
  return context.Entity(arguments.Text("ID"), terms.base_revision());
}

Result AddEntity(const Arguments& arguments, Context& context) {
  v1::WorldEdit edit;
  v1::Entity& entity = *edit.mutable_add()->mutable_entity();
  ASSIGN_OR_RETURN(const v1::Place at, arguments.Place("--at"));
  entity.set_template_(arguments.Text("TEMPLATE"));
  entity.set_name(arguments.Text("--name"));
  entity.set_parent(arguments.Text("--parent"));
  entity.set_x(at.x());
  entity.set_z(at.z());
  if (arguments.Has("--player")) {
    ASSIGN_OR_RETURN(const uint32_t player, arguments.Count("--player"));
    entity.set_player(player);
  }
  if (arguments.Has("--angle")) {
    ASSIGN_OR_RETURN(const double angle, arguments.Number("--angle"));
    entity.set_angle(angle);
  }
  RETURN_IF_ERROR(
      ReadPropertyOptions(arguments, context, *entity.mutable_properties()));
  ASSIGN_OR_RETURN(const auto result,
                   EditWorld(std::move(edit), arguments, context));
  if (result.added().empty()) return Internal("the server gave no id");
  const std::string id = Hex(result.added(0));
  ASSIGN_OR_RETURN(
      Output output,
      ShowEdit(result,
               fmt::format("Added {} {}.", arguments.Text("TEMPLATE"), id)));
  output.json =
      JsonObject().Text("id", id).Json("status", output.json).Finish();
  return output;
}

// Serves `move` as well as `set`: they differ only in the options they offer.
Result UpdateEntity(const Arguments& arguments, Context& context) {
  v1::WorldEdit edit;
  v1::WorldEdit::Update& update = *edit.mutable_update();
  if (arguments.Has("--to")) {
    ASSIGN_OR_RETURN(*update.mutable_to(), arguments.Place("--to"));
  }
  if (arguments.Has("--player")) {
    ASSIGN_OR_RETURN(const uint32_t player, arguments.Count("--player"));
    update.set_player(player);
  }
  if (arguments.Has("--angle")) {
    ASSIGN_OR_RETURN(const double angle, arguments.Number("--angle"));
    update.set_angle(angle);
  }
  if (arguments.Has("--health")) {
    ASSIGN_OR_RETURN(const double health, arguments.Number("--health"));
    update.set_health(health);
  }
  if (arguments.Has("--parent")) {
    const std::string parent = arguments.Text("--parent");
    ASSIGN_OR_RETURN(const EntityId id,
                     parent == "none" ? 0 : context.Entity(parent));
    update.set_parent(id);
  }
  RETURN_IF_ERROR(
      ReadPropertyOptions(arguments, context, *update.mutable_properties()));
  if (update.ByteSizeLong() == 0)
    return BadInput(
        "nothing to change; give --player, --angle, --health, --parent or "
        "--property");
  ASSIGN_OR_RETURN(const EntityId id, NamedSubject(arguments, context));
  update.set_id(id);
  return ShowEdit(
      EditWorld(std::move(edit), arguments, context),
      fmt::format("{} {}.", arguments.Has("--to") ? "Moved" : "Changed",
                  Hex(id)));
}

Result RemoveEntity(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const EntityId id, NamedSubject(arguments, context));
  v1::WorldEdit edit;
  edit.mutable_remove()->set_id(id);
  return ShowEdit(EditWorld(std::move(edit), arguments, context),
                  fmt::format("Removed {}.", Hex(id)));
}

struct ListedEntity {
  uint32_t player;
  std::string template_name;
  std::string kind;
  EntityId id;
  double x;
  double z;
  double health;
};

// By player, template and id.
std::vector<ListedEntity> EntitiesOf(const v1::Scene& scene) {
  const v1::ObjectColumns& columns = scene.entities();
  std::vector<ListedEntity> entities;
  for (int i = 0; i < columns.id_size(); ++i) {
    const auto found = scene.templates().find(columns.template_(i));
    const v1::TemplateView& view = found != scene.templates().end()
                                       ? found->second
                                       : v1::TemplateView::default_instance();
    entities.push_back({columns.player(i), view.name(), EnumName(view.kind()),
                        columns.id(i), FromThousandths(columns.x(i)),
                        FromThousandths(columns.z(i)),
                        FromThousandths(columns.health(i))});
  }
  std::ranges::sort(entities, {}, [](const ListedEntity& entity) {
    return std::tie(entity.player, entity.template_name, entity.id);
  });
  return entities;
}

Output ShowEntities(const std::vector<ListedEntity>& entities) {
  Table table({{"Id"},
               {"Template"},
               {"Player", true},
               {"X", true},
               {"Z", true},
               {"Health", true}});
  std::vector<std::string> objects;
  for (const ListedEntity& entity : entities) {
    table.AddRow(
        {Hex(entity.id), entity.template_name, std::to_string(entity.player),
         fmt::format("{:.1f}", entity.x), fmt::format("{:.1f}", entity.z),
         fmt::format("{:.1f}", entity.health)});
    objects.push_back(JsonObject()
                          .Text("id", Hex(entity.id))
                          .Text("template", entity.template_name)
                          .Text("kind", entity.kind)
                          .Number("player", entity.player)
                          .Number("x", entity.x)
                          .Number("z", entity.z)
                          .Number("health", entity.health)
                          .Finish());
  }
  return {(entities.empty() ? "" : table.ToString()) +
              Counted(entities.size(), "entity", "entities") + "\n",
          JsonObject().Json("entities", JsonArray(objects)).Finish()};
}

Result ListEntities(const Arguments& arguments, Context& context) {
  std::optional<uint32_t> player;
  if (arguments.Has("--player")) {
    ASSIGN_OR_RETURN(player, arguments.Count("--player"));
  }
  const std::string template_name = arguments.Text("--template");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.GetSnapshot());
  std::vector<ListedEntity> entities = EntitiesOf(snapshot.scene());
  std::erase_if(entities, [&](const ListedEntity& entity) {
    return entity.player != player.value_or(entity.player) ||
           (!template_name.empty() && entity.template_name != template_name);
  });
  return ShowEntities(entities);
}

}  // namespace

Topic EntityCommands() {
  const Parameter id = Positional(
      "ID", "An id, the start of one, a UUID, a name, or @X,Z for a place");
  const Parameter owner =
      Optional(Option("--player", "N", "Its owner; 0 is nature"));
  const Parameter parent = Optional(Option(
      "--parent", "ID", "The object that it moves with when edited, or none"));
  const Parameter angle = Optional(
      Option("--angle", "DEGREES", "Its facing, from north towards east"));
  const Parameter property =
      Repeated(Option("--property", "NAME=VALUE",
                      "One that `retake game` lists; NAME= removes it"));
  return {
      "Editing",
      {
          {"entity", "List, add, move, change and remove entities", {}},
          {"entity list",
           "List the world at the playhead; in design mode, the scenario",
           {Optional(Option("--player", "N", "Only this player's")),
            Optional(
                Option("--template", "NAME", "Only those of this template"))},
           ListEntities},
          {"entity add",
           "Place an entity or a decoration",
           {Positional(
                "TEMPLATE",
                "One of the scenario's; `retake game` lists those built in"),
            Option("--at", "X,Z", "Where, in metres"), owner, angle,
            Optional(Option("--name", "NAME", "A name to find it by")), parent,
            property, NowFlag(), BaseOption()},
           AddEntity},
          {"entity move",
           "Put an entity somewhere else",
           {id, Option("--to", "X,Z", "Where, in metres"), NowFlag(),
            BaseOption()},
           UpdateEntity},
          {"entity set",
           "Change an entity's owner, facing, health, parent or properties",
           {id, owner, angle,
            Optional(Option("--health", "HP", "Its health, in hit points")),
            parent, property, NowFlag(), BaseOption()},
           UpdateEntity},
          {"entity properties",
           "Show the properties that the scenario gives an entity",
           {id},
           ShowEntityProperties},
          {"entity remove",
           "Remove an entity and its descendants",
           {id, NowFlag(), BaseOption()},
           RemoveEntity},
      }};
}

}  // namespace retake::cli
