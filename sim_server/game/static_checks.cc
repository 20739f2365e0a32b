#include "sim_server/game/static_checks.h"

#include <map>
#include <vector>

#include "common/ids.h"
#include "common/limits.h"
#include "common/scenario_file.h"
#include "common/text.h"

namespace retake {
namespace {

constexpr double kMostStock = 1e9;
constexpr double kLargestFootprint = 200;
constexpr double kFarthestReach = 500;

void CheckResources(const v1::Resources& resources, const Checker& check) {
  check.Range("food", resources.food(), 0, kMostStock);
  check.Range("wood", resources.wood(), 0, kMostStock);
  check.Range("stone", resources.stone(), 0, kMostStock);
  check.Range("metal", resources.metal(), 0, kMostStock);
}

void CheckPlayerNumber(uint32_t number, const Checker& check) {
  if (number >= 1 && number <= kMaxPlayers) return;
  check.Fail("", BadInput("players are numbered from 1 to the limit of {}",
                          kMaxPlayers));
}

void CheckPlayers(const v1::Scenario& statics, const Checker& check) {
  for (const auto& [number, player] : statics.players()) {
    const Checker own = check.Within("players").Within(number);
    CheckPlayerNumber(number, own);
    own.Colour("colour", player.colour());
    CheckResources(player.resources(), own.Within("resources"));
  }
  for (const auto& [number, stances] : statics.diplomacy()) {
    const Checker own = check.Within("diplomacy").Within(number);
    CheckPlayerNumber(number, own);
    for (const auto& [other, stance] : stances.towards()) {
      const Checker pair = own.Within("towards").Within(other);
      CheckPlayerNumber(other, pair);
      pair.Require(other != number, "", "a player has no stance to itself");
      pair.Require(v1::Stance_IsValid(stance), "", "unknown stance");
    }
  }
}

void CheckAttack(const v1::Attack& attack, const Checker& check) {
  check.Range("damage", attack.damage(), 0, kMostHealth);
  check.Range("range", attack.range(), 0, kFarthestReach);
  check.Range("interval", attack.interval(), 0.1, 3600);
  check.Range("projectile_speed", attack.projectile_speed(), 0, 1000);
}

void CheckTemplate(const v1::Template& value, const Checker& check) {
  const v1::Kind kind = value.kind();
  check.Require(kind != v1::KIND_UNSPECIFIED && v1::Kind_IsValid(kind), "kind",
                "must be unit, building, feature or decoration");
  const bool mortal = kind == v1::KIND_UNIT || kind == v1::KIND_BUILDING;
  check.Range("health", value.health(), mortal ? 0.001 : 0, kMostHealth);
  check.Range("armour", value.armour(), 0, 100);
  check.Range("speed", value.speed(), 0, 100);
  if (kind == v1::KIND_UNIT) check.Range("radius", value.radius(), 0.001, 20);
  check.Range("radius", value.radius(), 0, kLargestFootprint);
  check.Range("width", value.width(), 0, kLargestFootprint);
  check.Range("depth", value.depth(), 0, kLargestFootprint);
  check.Range("sight", value.sight(), 0, kFarthestReach);
  if (value.has_attack()) CheckAttack(value.attack(), check.Within("attack"));
}

void CheckTemplates(const v1::Scenario& statics, const Checker& check) {
  std::map<TemplateKey, std::string> names;
  for (const auto& [name, value] : statics.templates()) {
    check.Name(name);
    CheckTemplate(value, check.Within(name));
    const auto [other, fresh] = names.emplace(TemplateKeyOf(name), name);
    if (!fresh) {
      check.Fail(name, BadInput("the name hashes like {}; rename one of them",
                                Quoted(other->second)));
    }
  }
}

}  // namespace

void CheckStaticData(const v1::Scenario& statics, const Checker& check) {
  if (statics.retake_scenario() != kScenarioVersion) {
    check.Fail("retake_scenario",
               BadInput("this program reads scenario format {}, not {}",
                        kScenarioVersion, statics.retake_scenario()));
  }
  check.Require(ParseUuid(statics.uuid()).has_value(), "uuid",
                "must be a UUID");
  check.Range("editor.grid_spacing", statics.editor().grid_spacing(), 0, 1000);
  CheckPlayers(statics, check);
  CheckTemplates(statics, check.Within("templates"));
}

absl::Status CheckPlayerExists(const v1::Scenario& statics, uint32_t player) {
  if (player == 0 || statics.players().contains(player)) {
    return absl::OkStatus();
  }
  std::vector<uint32_t> known;
  for (const auto& [number, unused] : statics.players())
    known.push_back(number);
  std::ranges::sort(known);
  return BadInput(
      "there is no player {}; the scenario has {}", player,
      known.empty() ? "none" : fmt::format("{}", fmt::join(known, ", ")));
}

absl::StatusOr<const v1::Template*> FindTemplate(const v1::Scenario& statics,
                                                 const std::string& name) {
  const auto found = statics.templates().find(name);
  if (found != statics.templates().end()) return &found->second;
  std::vector<std::string> known;
  for (const auto& [other, unused] : statics.templates())
    known.push_back(other);
  return BadInput("unknown template {}{}", Quoted(name),
                  Suggestion(name, known));
}

}  // namespace retake
