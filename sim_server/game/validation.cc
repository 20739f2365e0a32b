#include "sim_server/game/validation.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/limits.h"
#include "common/status.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/scenario_bounds.h"
#include "sim_server/game/static_checks.h"

namespace retake {
namespace {

void CheckTerrain(const v1::Terrain& terrain, const Checker& check) {
  const int64_t tiles = terrain.tiles();
  if (tiles < 1 || tiles > kMaxTiles) {
    return check.Fail("tiles", BadInput("must be from 1 to the limit of {}, "
                                        "not {}",
                                        kMaxTiles, tiles));
  }
  check.Range("water_level", terrain.water_level(), -kMostHeight, kMostHeight);
  const auto check_size = [&](std::string_view field, int size, int64_t side) {
    if (size == side * side) return;
    check.Fail(field, BadInput("{} tiles a side need {} values, not {}", tiles,
                               side * side, size));
  };
  check_size("heights", terrain.heights_size(), tiles + 1);
  check_size("ground", terrain.ground_size(), tiles);
  const auto& heights = terrain.heights();
  const auto odd = std::find_if(heights.begin(), heights.end(), [](int32_t mm) {
    return mm < -kMaxHeightMm || mm > kMaxHeightMm;
  });
  if (odd != heights.end()) {
    check.Within("heights").Range(std::to_string(odd - heights.begin()), *odd,
                                  -kMaxHeightMm, kMaxHeightMm);
  }
  check.Require(std::all_of(terrain.ground().begin(), terrain.ground().end(),
                            [](int ground) {
                              return ground >= v1::Ground_MIN &&
                                     ground <= v1::Ground_MAX;
                            }),
                "ground", "unknown ground");
}

// Puts a step before the path that starts an error's message.
absl::Status Within(std::string_view step, const absl::Status& status) {
  return status.ok() ? status : BadInput("{}.{}", step, MessageOf(status));
}

void CheckParents(const Revision& revision, const Checker& check) {
  Placements placements(revision.parts());
  for (const ObjectTable* table :
       {&revision.entities(), &revision.nonentities()}) {
    for (const ObjectTable::Row& row : table->rows()) {
      if (!row->is_child()) continue;
      const Checker own =
          check
              .Within(table == &revision.entities() ? "entities"
                                                    : "nonentities")
              .Within(row->uuid);
      if (!placements.Of(*row)) {
        return own.Fail("parent", AncestorsOf(*row, revision.parts()).status());
      }
      own.Range("angle", row->authored().angle(), -kMostDegrees, kMostDegrees);
    }
  }
}

// `known` holds objects that have passed already, or is null.
void CheckObjects(const Revision& revision, bool decorations,
                  const ObjectTable* known, const Checker& root) {
  const ObjectTable& table =
      decorations ? revision.nonentities() : revision.entities();
  const ObjectTable& other =
      decorations ? revision.entities() : revision.nonentities();
  if (known == &table) return;
  const Checker check = root.Within(decorations ? "nonentities" : "entities");
  const ScenarioBounds bounds(revision);
  EntityId previous = 0;
  for (const ObjectTable::Row& row : table.rows()) {
    const bool repeated = std::exchange(previous, row->id) == row->id;
    if (known != nullptr && known->Find(row->id) == row.get()) continue;
    const Checker own = check.Within(row->uuid);
    own.Require(ParseUuid(row->uuid) == row->uuid, "",
                "the key must be a UUID, such as "
                "3f2b8c1e-5a47-4d09-9c63-7e1d2a4b6f80");
    own.Require(!repeated && other.Find(row->id) == nullptr, "",
                "another object has this UUID");
    const std::optional<v1::Kind> kind = bounds.Entity(row->entity, own);
    own.Require((kind == v1::KIND_DECORATION) == decorations, "template",
                decorations ? "a nonentity must be a decoration"
                            : "a decoration belongs under nonentities");
    if (!check.ok()) return;
  }
}

// UUIDs are equal in either letter case, and are kept in lower case.
absl::Status LowerKeys(ObjectMap& objects) {
  std::vector<std::pair<std::string, std::string>> renames;
  for (const auto& [key, unused] : objects) {
    std::optional<std::string> lower = ParseUuid(key);
    if (lower && *lower != key) renames.emplace_back(key, *std::move(lower));
  }
  for (const auto& [key, lower] : renames) {
    if (objects.contains(lower)) {
      return BadInput("two objects have the UUID {}", lower);
    }
    v1::Entity entity = std::move(objects.at(key));
    objects.erase(key);
    objects[lower] = std::move(entity);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<RevisionPtr> Admit(v1::Scenario scenario, const Game& game) {
  for (const auto& [name, value] : game.info().built_in().templates()) {
    scenario.mutable_templates()->insert({name, value});
  }
  for (const auto& [name, value] : game.info().built_in().civilisations()) {
    scenario.mutable_civilisations()->insert({name, value});
  }
  if (scenario.uuid().empty()) scenario.set_uuid(RandomUuid());
  scenario.set_uuid(ParseUuid(scenario.uuid()).value_or(scenario.uuid()));
  RETURN_IF_ERROR(LowerKeys(*scenario.mutable_entities()));
  RETURN_IF_ERROR(LowerKeys(*scenario.mutable_nonentities()));
  RevisionPtr revision = Revision::From(std::move(scenario));
  RETURN_IF_ERROR(Validate(*revision, nullptr, game));
  return revision;
}

absl::Status Validate(const Revision& revision, const Revision* before,
                      const Game& game) {
  absl::Status status;
  const Checker check(status);
  const size_t objects =
      revision.entities().rows().size() + revision.nonentities().rows().size();
  if (objects > kMaxObjects) {
    return BadInput("{} objects are more than the limit of {}", objects,
                    kMaxObjects);
  }
  const bool same_statics =
      before != nullptr && before->parts().statics == revision.parts().statics;
  if (!same_statics) {
    CheckStaticData(revision.unlogged_statics(), check);
    if (check.ok()) status = game.CheckStatics(revision.unlogged_statics());
  }
  if (before == nullptr || &before->terrain() != &revision.terrain()) {
    CheckTerrain(revision.terrain(), check.Within("terrain"));
  }
  check.Fail("", Within("lighting", CheckFields(revision.lighting())));
  CheckParents(revision, check);
  const bool same_setting =
      same_statics && before->terrain().tiles() == revision.terrain().tiles();
  CheckObjects(revision, false, same_setting ? &before->entities() : nullptr,
               check);
  CheckObjects(revision, true, same_setting ? &before->nonentities() : nullptr,
               check);
  return status;
}

absl::Status ValidateTerrain(const v1::Terrain& terrain) {
  absl::Status status;
  CheckTerrain(terrain, Checker(status).Within("terrain"));
  return status;
}

}  // namespace retake
