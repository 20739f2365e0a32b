#include "sim_server/game/scenario_bounds.h"

#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/static_checks.h"

namespace retake {

void ScenarioBounds::Place(double x, double z, const Checker& check) const {
  if (x >= 0 && x <= side_ && z >= 0 && z <= side_) return;
  check.Fail(
      "", BadInput("{},{} is off the map, which spans 0 to {} m", x, z, side_));
}

void ScenarioBounds::Player(uint32_t player, const Checker& check) const {
  if (statics_ == nullptr) return check.Range("player", player, 0, kMaxPlayers);
  check.Fail("", CheckPlayerExists(*statics_, player));
}

void ScenarioBounds::Template(const std::string& name,
                              const Checker& check) const {
  if (statics_ == nullptr) return;
  check.Fail("", FindTemplate(*statics_, name).status());
}

void ScenarioBounds::Technology(uint32_t player, const std::string& name,
                                const Checker& check) const {
  if (statics_ == nullptr) return;
  const v1::Scenario& statics = *statics_;
  const std::string people = CivilisationOf(statics.players().at(player));
  std::vector<std::string> known;
  if (statics.civilisations().contains(people)) {
    for (const auto& entry :
         statics.civilisations().at(people).technologies()) {
      if (entry.first == name) return;
      known.push_back(entry.first);
    }
  }
  check.Fail(
      "", BadInput("the civilisation {} has no technology {}{}", Quoted(people),
                   Quoted(name), Suggestion(name, known)));
}

std::optional<v1::Kind> ScenarioBounds::Entity(const v1::Entity& entity,
                                               const Checker& check) const {
  Place(entity.x(), entity.z(), check);
  Player(entity.player(), check);
  check.Range("angle", entity.angle(), -kMostDegrees, kMostDegrees);
  check.Range("health", entity.health(), 0, kMostHealth);
  if (!entity.properties().empty()) {
    CheckValuesAreSafe(entity.properties(), false, check.Within("properties"));
  }
  if (statics_ == nullptr) return std::nullopt;
  const auto found = FindTemplate(*statics_, entity.template_());
  check.Fail("", found.status());
  if (!found.ok()) return std::nullopt;
  check.Require((*found)->kind() != v1::KIND_DECORATION || entity.player() == 0,
                "", "a decoration has no owner, so its player must be 0");
  return (*found)->kind();
}

}  // namespace retake
