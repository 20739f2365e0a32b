#include "editor_client/zero_ad/entities.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "common/blank_scenario.h"
#include "common/ids.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "common/units.h"
#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/built_in.h"

namespace retake::zero_ad {
namespace {

constexpr size_t kMaxOriginalNameBytes = 1024;

absl::StatusOr<int64_t> ReadUid(const XmlFile& map, pugi::xml_node node,
                                const char* attribute) {
  return map.Integer(node, attribute, 0, UINT32_MAX);
}

absl::Status ReadPart(const XmlFile& map, pugi::xml_node part,
                      v1::ZeroAdEntity& entity) {
  const std::string_view name = part.name();
  if (name == "Template") {
    std::string text = TextOf(part);
    if (text.empty() || text.size() > kMaxOriginalNameBytes || !IsUtf8(text)) {
      return map.Error(
          part, fmt::format("{} is not a template's name", Quoted(text)));
    }
    entity.set_template_(std::move(text));
  } else if (name == "Player") {
    ASSIGN_OR_RETURN(const int64_t player,
                     map.Integer(part, nullptr, 0, kMaxPlayers));
    entity.set_player(player);
  } else if (name == "Position") {
    ASSIGN_OR_RETURN(const double x, map.Number(part, "x"));
    ASSIGN_OR_RETURN(const double z, map.Number(part, "z"));
    entity.set_x(x);
    entity.set_z(z);
  } else if (name == "Orientation") {
    ASSIGN_OR_RETURN(const double radians, map.Number(part, "y"));
    entity.set_radians(radians);
  } else if (name == "Actor") {
    ASSIGN_OR_RETURN(const int64_t seed,
                     map.Integer(part, "seed", INT32_MIN, UINT32_MAX));
    entity.set_seed(seed);
  } else if (name == "Obstruction") {
    ASSIGN_OR_RETURN(const int64_t group, ReadUid(map, part, "group"));
    entity.set_group(group);
    if (part.attribute("group2").empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const int64_t second, ReadUid(map, part, "group2"));
    entity.set_group2(second);
  } else if (name == "Garrison") {
    for (const pugi::xml_node inside : part.children("GarrisonedEntity")) {
      ASSIGN_OR_RETURN(const int64_t uid, ReadUid(map, inside, "uid"));
      entity.add_garrison(uid);
    }
  } else {
    ASSIGN_OR_RETURN(const std::string xml, map.Serialize(part));
    entity.mutable_other_xml()->append(xml);
  }
  return absl::OkStatus();
}

// Everything that the map says about one entity.
absl::StatusOr<v1::ZeroAdEntity> ReadEntity(const XmlFile& map,
                                            pugi::xml_node node) {
  if (node.name() != std::string_view("Entity")) {
    return map.Error(node, "<Entities> can only hold <Entity> elements");
  }
  RETURN_IF_ERROR(map.Child(node, "Template").status());
  RETURN_IF_ERROR(map.Child(node, "Position").status());
  v1::ZeroAdEntity entity;
  ASSIGN_OR_RETURN(const int64_t uid, ReadUid(map, node, "uid"));
  entity.set_uid(uid);
  for (const pugi::xml_node part : node.children()) {
    RETURN_IF_ERROR(ReadPart(map, part, entity));
  }
  entity.set_unowned(!entity.has_player() && !IsActor(entity.template_()));
  return entity;
}

// The next three functions take a value from the entity's 0 A.D. part, and
// leave it there only if it had to change.

void TakePlace(double side, v1::Entity& entity, Warnings& warnings) {
  v1::ZeroAdEntity& kept = *entity.mutable_zero_ad();
  entity.set_x(std::clamp(kept.x(), 0.0, side) + 0.0);
  entity.set_z(std::clamp(kept.z(), 0.0, side) + 0.0);
  if (entity.x() == kept.x() && entity.z() == kept.z()) {
    kept.clear_x();
    kept.clear_z();
  } else {
    warnings.Add("Objects off the map, moved to its edge", kept.template_());
  }
}

void TakeFacing(v1::Entity& entity) {
  v1::ZeroAdEntity& kept = *entity.mutable_zero_ad();
  entity.set_angle(DegreesFromRadians(kept.radians()));
  if (RadiansFromDegrees(entity.angle()) == kept.radians()) {
    kept.clear_radians();
  }
}

void TakeOwner(v1::Entity& entity, Warnings& warnings) {
  v1::ZeroAdEntity& kept = *entity.mutable_zero_ad();
  if (!IsActor(kept.template_())) {
    entity.set_player(kept.player());
    kept.clear_player();
  } else if (kept.player() != 0) {
    warnings.Add("Decorations that lost their owner", kept.template_());
  }
}

void AddPlayersUpTo(uint32_t last, v1::Scenario& scenario, Warnings& warnings) {
  for (uint32_t number = scenario.players_size() + 1; number <= last;
       ++number) {
    (*scenario.mutable_players())[number] = DefaultPlayer(number);
    warnings.Add("Players that the map's settings lack, added",
                 fmt::format("player {}", number));
  }
}

void AddObject(v1::ZeroAdEntity original, const std::string& template_name,
               v1::Scenario& scenario, Warnings& warnings) {
  for (const uint32_t uid : original.garrison()) {
    warnings.Add("Garrisoned entities, which start outside",
                 fmt::format("uid {}", uid));
  }
  if (!original.other_xml().empty()) {
    warnings.Add("Entities with parts that are only kept for export",
                 original.template_());
  }
  auto& objects = IsActor(original.template_())
                      ? *scenario.mutable_nonentities()
                      : *scenario.mutable_entities();
  v1::Entity& entity = objects[ImportedUuid(scenario, original.uid())];
  entity.set_template_(template_name);
  *entity.mutable_zero_ad() = std::move(original);
  TakePlace(scenario.terrain().tiles() * kTileMetres, entity, warnings);
  TakeFacing(entity);
  TakeOwner(entity, warnings);
  AddPlayersUpTo(entity.player(), scenario, warnings);
}

}  // namespace

std::string ImportedUuid(const v1::Scenario& scenario, uint32_t uid) {
  return UuidFromName(fmt::format("{}/{}", scenario.uuid(), uid));
}

absl::Status ImportEntities(const XmlFile& map, TemplateChooser& templates,
                            v1::Scenario& scenario, Warnings& warnings) {
  const pugi::xml_node list = map.root().child("Entities");
  const size_t count = std::distance(list.begin(), list.end());
  if (count > kMaxObjects) {
    return map.Error(
        list, fmt::format("there are {} entities, and the limit is {}", count,
                          kMaxObjects));
  }
  std::set<uint32_t> uids;
  for (const pugi::xml_node node : list.children()) {
    ASSIGN_OR_RETURN(v1::ZeroAdEntity original, ReadEntity(map, node));
    if (!uids.insert(original.uid()).second) {
      return map.Error(node,
                       fmt::format("uid {} is used twice", original.uid()));
    }
    ASSIGN_OR_RETURN(const std::string template_name,
                     templates.Choose(original.template_(), original.player()));
    if (template_name.empty()) {
      *scenario.mutable_zero_ad()->add_left_out() = std::move(original);
    } else {
      AddObject(std::move(original), template_name, scenario, warnings);
    }
  }
  AddPlayersUpTo(1, scenario, warnings);
  templates.KeepStandIns();
  return absl::OkStatus();
}

}  // namespace retake::zero_ad
