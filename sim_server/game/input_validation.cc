#include <fmt/format.h>

#include "common/ids.h"
#include "common/limits.h"
#include "common/status.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/game/scenario_bounds.h"
#include "sim_server/game/static_checks.h"
#include "sim_server/game/validation.h"

// The part of validation.h that checks orders, edits and views.
namespace retake {
namespace {

void CheckOrder(const v1::Order& order, const ScenarioBounds& bounds,
                const Checker& check) {
  check.Require(order.player() != 0, "", "nature, player 0, takes no orders");
  bounds.Player(order.player(), check);
  check.Require(order.has_custom() || !order.entities().empty(), "",
                "the order names no entities");
  check.Range("entities", order.entities_size(), 0, kMaxObjects);
  check.Require(order.action_case() != v1::Order::ACTION_NOT_SET, "",
                "the order has no action");
  if (order.has_build()) {
    bounds.Place(order.build().at().x(), order.build().at().z(), check);
    bounds.Template(order.build().template_(), check);
    check.Range("angle", order.build().angle(), -kMostDegrees, kMostDegrees);
  }
  if (order.has_train()) {
    bounds.Template(order.train().template_(), check);
    check.Range("count", order.train().count(), 0, 100);
  }
  if (order.has_research() && check.ok()) {
    bounds.Technology(order.player(), order.research().technology(), check);
  }
  if (order.has_custom()) {
    check.Name(order.custom().name());
    bounds.Place(order.custom().at().x(), order.custom().at().z(), check);
    CheckValuesAreSafe(order.custom().arguments(), false, check);
  }
  if (order.has_move()) bounds.Place(order.move().x(), order.move().z(), check);
  if (order.has_attack_move()) {
    bounds.Place(order.attack_move().x(), order.attack_move().z(), check);
  }
}

void CheckBrush(const v1::Brush& brush, const ScenarioBounds& bounds,
                const Checker& check) {
  check.Require(brush.tool() != v1::Brush::TOOL_UNSPECIFIED &&
                    v1::Brush::Tool_IsValid(brush.tool()),
                "tool", "must be raise, lower, flatten, smooth or paint");
  bounds.Place(brush.at().x(), brush.at().z(), check);
  check.Range("radius", brush.radius(), 0.001, 2 * kWidestMap);
  check.Range("amount", brush.amount(), -kMostHeight, kMostHeight);
  check.Range("height", brush.height(), -kMostHeight, kMostHeight);
  check.Require(v1::Ground_IsValid(brush.ground()), "ground", "unknown ground");
}

void CheckWorldEdit(const v1::WorldEdit& edit, const ScenarioBounds& bounds,
                    const Checker& check) {
  check.Require(edit.change_case() != v1::WorldEdit::CHANGE_NOT_SET, "",
                "the edit is empty");
  if (edit.has_brush()) CheckBrush(edit.brush(), bounds, check);
  if (edit.has_add()) {
    check.Require(ParseUuid(edit.add().uuid()) == edit.add().uuid(), "uuid",
                  "must be a UUID in lower case");
    bounds.Entity(edit.add().entity(), check);
  }
  const v1::WorldEdit::Update& update = edit.update();
  if (update.has_to()) bounds.Place(update.to().x(), update.to().z(), check);
  if (update.has_player()) bounds.Player(update.player(), check);
  if (update.has_health()) {
    check.Range("health", update.health(), 0.001, kMostHealth);
  }
  check.Range("angle", update.angle(), -kMostDegrees, kMostDegrees);
  CheckValuesAreSafe(update.properties(), true, check.Within("properties"));
}

}  // namespace

absl::Status ValidateOrder(const v1::Order& order, const Revision& revision) {
  absl::Status status;
  CheckOrder(order, ScenarioBounds(revision), Checker(status));
  return status;
}

absl::Status ValidateWorldEdit(const v1::WorldEdit& edit,
                               const Revision& revision) {
  return ValidateWorldEdit(edit, revision.unlogged_statics(),
                           revision.terrain());
}

absl::Status ValidateWorldEdit(const v1::WorldEdit& edit,
                               const v1::Scenario& statics,
                               const v1::Terrain& terrain) {
  absl::Status status;
  CheckWorldEdit(edit, ScenarioBounds(statics, terrain), Checker(status));
  return status;
}

absl::Status ValidateRecorded(const v1::Input& input) {
  absl::Status status;
  const Checker check(status);
  const ScenarioBounds anywhere;
  check.Require(input.kind_case() != v1::Input::KIND_NOT_SET, "",
                "it is empty, or of a kind that this program does not know");
  if (input.has_order()) CheckOrder(input.order(), anywhere, check);
  if (input.has_view()) check.Fail("", CheckFields(input.view()));
  if (input.has_intervention()) {
    CheckWorldEdit(input.intervention(), anywhere, check);
  }
  return At(fmt::format("input {} at tick {}", input.id(), input.tick()),
            status);
}

}  // namespace retake
