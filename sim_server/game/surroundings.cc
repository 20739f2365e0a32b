#include "sim_server/game/surroundings.h"

#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/static_checks.h"

namespace retake {

void Surroundings::Place(double x, double z, const Checker& check) const {
  const double side = revision_ != nullptr
                          ? revision_->terrain().tiles() * kTileMetres
                          : kWidestMap;
  if (x >= 0 && x <= side && z >= 0 && z <= side) return;
  check.Fail(
      "", BadInput("{},{} is off the map, which spans 0 to {} m", x, z, side));
}

void Surroundings::Player(uint32_t player, const Checker& check) const {
  if (revision_ == nullptr)
    return check.Range("player", player, 0, kMaxPlayers);
  check.Fail("", CheckPlayerExists(revision_->unlogged_statics(), player));
}

void Surroundings::Template(const std::string& name,
                            const Checker& check) const {
  if (revision_ == nullptr) return;
  check.Fail("", FindTemplate(revision_->unlogged_statics(), name).status());
}

void Surroundings::Technology(uint32_t player, const std::string& name,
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
  check.Fail(
      "", BadInput("the civilisation {} has no technology {}{}", Quoted(people),
                   Quoted(name), Suggestion(name, known)));
}

std::optional<v1::Kind> Surroundings::Entity(const v1::Entity& entity,
                                             const Checker& check) const {
  Place(entity.x(), entity.z(), check);
  Player(entity.player(), check);
  check.Range("angle", entity.angle(), -kMostDegrees, kMostDegrees);
  check.Range("health", entity.health(), 0, kMostHealth);
  if (!entity.properties().empty()) {
    CheckValuesAreSafe(entity.properties(), false, check.Within("properties"));
  }
  if (revision_ == nullptr) return std::nullopt;
  const auto found =
      FindTemplate(revision_->unlogged_statics(), entity.template_());
  check.Fail("", found.status());
  if (!found.ok()) return std::nullopt;
  check.Require((*found)->kind() != v1::KIND_DECORATION || entity.player() == 0,
                "", "a decoration has no owner, so its player must be 0");
  return (*found)->kind();
}

}  // namespace retake
