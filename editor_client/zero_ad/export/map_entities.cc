#include "editor_client/zero_ad/export/map_entities.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/ids.h"
#include "common/status.h"
#include "common/text.h"
#include "common/transform.h"
#include "common/units.h"
#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/built_in.h"
#include "editor_client/zero_ad/entities.h"

namespace retake::zero_ad {
namespace {

// New uids start at a multiple of this. The gap keeps them clear of the
// players' ids, and of removed entities that a script may still name.
constexpr uint32_t kUidBlock = 1000;
// 0 A.D. keeps the ids from here on for itself.
constexpr uint64_t kFirstLocalUid = uint64_t{1} << 29;

// Entities and nonentities, by UUID in lower case.
using ObjectIndex = std::map<std::string, const v1::Entity*>;

ObjectIndex IndexObjects(const v1::Scenario& scenario) {
  ObjectIndex index;
  for (const auto* objects : {&scenario.entities(), &scenario.nonentities()}) {
    for (const auto& [uuid, object] : *objects) {
      index[ParseUuid(uuid).value_or(uuid)] = &object;
    }
  }
  return index;
}

absl::StatusOr<Transform> WorldPlaceOf(const v1::Entity& object,
                                       const ObjectIndex& index) {
  std::vector<Transform> line = {{object.x(), object.z(), object.angle()}};
  for (const v1::Entity* at = &object; !at->parent().empty();) {
    const auto parent = index.find(ParseUuid(at->parent()).value_or(""));
    if (parent == index.end()) {
      return BadInput("there is no parent {}", Quoted(at->parent()));
    }
    if (line.size() > index.size()) return BadInput("its parents form a loop");
    at = parent->second;
    line.push_back({at->x(), at->z(), at->angle()});
  }
  Transform world = line.back();
  for (line.pop_back(); !line.empty(); line.pop_back()) {
    world = ToWorld(world, line.back());
  }
  return world;
}

// What the import had to change comes back, unless it was edited since.
void SetPlace(const Transform& world, double side, v1::ZeroAdEntity& parts) {
  const auto on_map = [&](double at) { return std::clamp(at, 0.0, side); };
  if (!parts.has_x() || on_map(parts.x()) != world.x ||
      on_map(parts.z()) != world.z) {
    // 0 A.D.'s schema refuses the long fractions that turning can leave.
    parts.set_x(RoundTo(on_map(world.x), 1e9));
    parts.set_z(RoundTo(on_map(world.z), 1e9));
  }
  if (!parts.has_radians() ||
      DegreesFromRadians(parts.radians()) != world.angle) {
    parts.set_radians(RadiansFromDegrees(std::fmod(world.angle, 360)));
  }
}

absl::StatusOr<MapEntity> ConvertObject(const v1::Entity& object,
                                        const Transform& world,
                                        const v1::Scenario& scenario,
                                        TemplateMapper& templates) {
  if (object.player() != 0 && !scenario.players().contains(object.player())) {
    return BadInput("there is no player {}", object.player());
  }
  const double side = scenario.terrain().tiles() * kTileMetres;
  if (object.parent().empty() && !(std::min(world.x, world.z) >= 0 &&
                                   std::max(world.x, world.z) <= side)) {
    return BadInput("{},{} is off the map, which is {} m wide", world.x,
                    world.z, side);
  }
  MapEntity entity = {object.zero_ad()};
  v1::ZeroAdEntity& parts = entity.parts;
  ASSIGN_OR_RETURN(*parts.mutable_template_(), templates.Map(object));
  entity.as_imported = parts.template_() == object.zero_ad().template_();
  SetPlace(world, side, parts);
  const bool stays_unowned =
      entity.as_imported && parts.unowned() && object.player() == 0;
  if (!IsActor(parts.template_()) && !stays_unowned) {
    parts.set_player(object.player());
  }
  return entity;
}

// The corners of a round map are out of play, and Retake does not show that.
// Shipped maps have scenery there on purpose, so only players' things count.
void WarnIfOutOfPlay(const v1::ZeroAdEntity& parts, Draft& draft) {
  const double radius = draft.scenario.terrain().tiles() * kTileMetres / 2.0;
  if (draft.is_round && parts.player() != 0 &&
      std::hypot(parts.x() - radius, parts.z() - radius) > radius) {
    draft.warnings.Add("Players' entities outside the circle of a round map",
                       fmt::format("{} at {:.0f},{:.0f}", parts.template_(),
                                   parts.x(), parts.z()));
  }
}

// A group is only a number that its members share, so it may outlive the
// entity that gave it. No new entity must take that number.
uint64_t FirstFreshUid(const MapEntities& entities) {
  uint64_t top = 0;
  for (const auto& [uid, entity] : entities) {
    top = std::max<uint64_t>(
        {top, uid, entity.parts.group(), entity.parts.group2()});
  }
  return (top / kUidBlock + 2) * kUidBlock;
}

absl::Status AddWithFreshUids(std::vector<MapEntity> added,
                              MapEntities& entities) {
  uint64_t uid = FirstFreshUid(entities);
  for (MapEntity& entity : added) {
    if (uid >= kFirstLocalUid) {
      return BadInput("the map's uids are too high to add entities");
    }
    // A copy shares nothing with its original but its looks.
    entity.as_imported = false;
    entity.parts.clear_group();
    entity.parts.clear_group2();
    entity.parts.set_uid(uid);
    entities[uid++] = std::move(entity);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<MapEntities> CollectEntities(Draft& draft,
                                            TemplateMapper& templates) {
  const v1::Scenario& scenario = draft.scenario;
  MapEntities entities;
  for (const v1::ZeroAdEntity& parts : scenario.zero_ad().left_out()) {
    if (parts.player() == 0 || scenario.players().contains(parts.player())) {
      entities[parts.uid()] = {parts, true};
    }
  }
  std::vector<MapEntity> added;
  const ObjectIndex index = IndexObjects(scenario);
  for (const auto& [uuid, object] : index) {
    const std::string place = "object " + Printable(uuid);
    const absl::StatusOr<Transform> world = WorldPlaceOf(*object, index);
    RETURN_IF_ERROR(At(place, world.status()));
    auto entity = ConvertObject(*object, *world, scenario, templates);
    RETURN_IF_ERROR(At(place, entity.status()));
    if (entity->parts.template_().empty()) continue;
    WarnIfOutOfPlay(entity->parts, draft);
    // A pasted copy has the uid of its original, but not the UUID.
    const uint32_t uid = entity->parts.uid();
    if (uuid == ImportedUuid(draft.unedited, uid)) {
      entities[uid] = *std::move(entity);
    } else {
      added.push_back(*std::move(entity));
    }
  }
  RETURN_IF_ERROR(AddWithFreshUids(std::move(added), entities));
  return entities;
}

}  // namespace retake::zero_ad
