#include "sim_server/game/validation.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/static_checks.h"

namespace retake {
namespace {

constexpr double kMostHeight = kMaxHeightMm / 1000.0;
constexpr double kWidestMap = kMaxTiles * kTileMetres;

// What inputs and objects are checked against: today's scenario or, for a
// recorded input, any scenario within the limits.
class Surroundings {
 public:
  explicit Surroundings(const Revision* revision) : revision_(revision) {}

  void Place(double x, double z, const Checker& check) const {
    const double side = revision_ != nullptr
                            ? revision_->terrain().tiles() * kTileMetres
                            : kWidestMap;
    if (x >= 0 && x <= side && z >= 0 && z <= side) return;
    check.Fail("", BadInput("{},{} is off the map, which spans 0 to {} m", x, z,
                            side));
  }

  void Player(uint32_t player, const Checker& check) const {
    if (revision_ == nullptr)
      return check.Range("player", player, 0, kMaxPlayers);
    check.Fail("", CheckPlayerExists(revision_->unlogged_statics(), player));
  }

  void Template(const std::string& name, const Checker& check) const {
    if (revision_ == nullptr) return;
    check.Fail("", FindTemplate(revision_->unlogged_statics(), name).status());
  }

  void Technology(uint32_t player, const std::string& name,
                  const Checker& check) const {
    if (revision_ == nullptr) return;
    const v1::Scenario& statics = revision_->unlogged_statics();
    const std::string people = CivilisationOf(statics.players().at(player));
    std::vector<std::string> known;
    if (statics.civilisations().contains(people)) {
      for (const auto& entry :
           statics.civilisations().at(people).technologies()) {
        if (entry.first == name) return;
        known.push_back(entry.first);
      }
    }
    check.Fail("",
               BadInput("the civilisation {} has no technology {}{}",
                        Quoted(people), Quoted(name), Suggestion(name, known)));
  }

  std::optional<v1::Kind> Entity(const v1::Entity& entity,
                                 const Checker& check) const {
    Place(entity.x(), entity.z(), check);
    Player(entity.player(), check);
    check.Range("angle", entity.angle(), -kMostDegrees, kMostDegrees);
    check.Range("health", entity.health(), 0, kMostHealth);
    if (!entity.properties().empty()) {
      CheckValuesAreSafe(entity.properties(), false,
                         check.Within("properties"));
    }
    if (revision_ == nullptr) return std::nullopt;
    const auto found =
        FindTemplate(revision_->unlogged_statics(), entity.template_());
    check.Fail("", found.status());
    if (!found.ok()) return std::nullopt;
    check.Require(
        (*found)->kind() != v1::KIND_DECORATION || entity.player() == 0, "",
        "a decoration has no owner, so its player must be 0");
    return (*found)->kind();
  }

 private:
  const Revision* revision_;
};

void CheckOrder(const v1::Order& order, const Surroundings& around,
                const Checker& check) {
  check.Require(order.player() != 0, "", "nature, player 0, takes no orders");
  around.Player(order.player(), check);
  check.Require(order.has_custom() || !order.entities().empty(), "",
                "the order names no entities");
  check.Range("entities", order.entities_size(), 0, kMaxObjects);
  check.Require(order.action_case() != v1::Order::ACTION_NOT_SET, "",
                "the order has no action");
  if (order.has_build()) {
    around.Place(order.build().at().x(), order.build().at().z(), check);
    around.Template(order.build().template_(), check);
    check.Range("angle", order.build().angle(), -kMostDegrees, kMostDegrees);
  }
  if (order.has_train()) {
    around.Template(order.train().template_(), check);
    check.Range("count", order.train().count(), 0, 100);
  }
  if (order.has_research() && check.ok()) {
    around.Technology(order.player(), order.research().technology(), check);
  }
  if (order.has_custom()) {
    check.Name(order.custom().name());
    around.Place(order.custom().at().x(), order.custom().at().z(), check);
    CheckValuesAreSafe(order.custom().arguments(), false, check);
  }
  if (order.has_move()) around.Place(order.move().x(), order.move().z(), check);
  if (order.has_attack_move()) {
    around.Place(order.attack_move().x(), order.attack_move().z(), check);
  }
}

void CheckBrush(const v1::Brush& brush, const Surroundings& around,
                const Checker& check) {
  check.Require(brush.tool() != v1::Brush::TOOL_UNSPECIFIED &&
                    v1::Brush::Tool_IsValid(brush.tool()),
                "tool", "must be raise, lower, flatten, smooth or paint");
  around.Place(brush.at().x(), brush.at().z(), check);
  check.Range("radius", brush.radius(), 0.001, 2 * kWidestMap);
  check.Range("amount", brush.amount(), -kMostHeight, kMostHeight);
  check.Range("height", brush.height(), -kMostHeight, kMostHeight);
  check.Require(v1::Ground_IsValid(brush.ground()), "ground", "unknown ground");
}

void CheckWorldEdit(const v1::WorldEdit& edit, const Surroundings& around,
                    const Checker& check) {
  check.Require(edit.change_case() != v1::WorldEdit::CHANGE_NOT_SET, "",
                "the edit is empty");
  if (edit.has_brush()) CheckBrush(edit.brush(), around, check);
  if (edit.has_add()) {
    check.Require(ParseUuid(edit.add().uuid()) == edit.add().uuid(), "uuid",
                  "must be a UUID in lower case");
    around.Entity(edit.add().entity(), check);
  }
  const v1::WorldEdit::Update& update = edit.update();
  if (update.has_to()) around.Place(update.to().x(), update.to().z(), check);
  if (update.has_player()) around.Player(update.player(), check);
  if (update.has_health()) {
    check.Range("health", update.health(), 0.001, kMostHealth);
  }
  check.Range("angle", update.angle(), -kMostDegrees, kMostDegrees);
  CheckValuesAreSafe(update.properties(), true, check.Within("properties"));
}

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
  const Surroundings around(&revision);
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
    const std::optional<v1::Kind> kind = around.Entity(row->entity, own);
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

absl::Status ValidateOrder(const v1::Order& order, const Revision& revision) {
  absl::Status status;
  CheckOrder(order, Surroundings(&revision), Checker(status));
  return status;
}

absl::Status ValidateWorldEdit(const v1::WorldEdit& edit,
                               const Revision& revision) {
  absl::Status status;
  CheckWorldEdit(edit, Surroundings(&revision), Checker(status));
  return status;
}

absl::Status ValidateRecorded(const v1::Input& input) {
  absl::Status status;
  const Checker check(status);
  const Surroundings anywhere(nullptr);
  check.Require(input.kind_case() != v1::Input::KIND_NOT_SET, "",
                "it is empty, or of a kind that this program does not know");
  if (input.has_order()) CheckOrder(input.order(), anywhere, check);
  if (input.has_view()) check.Fail("", CheckFields(input.view()));
  if (input.has_intervention()) {
    CheckWorldEdit(input.intervention(), anywhere, check);
  }
  return At(fmt::format("the input at tick {}", input.tick()), status);
}

}  // namespace retake
