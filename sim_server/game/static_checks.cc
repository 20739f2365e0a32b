#include "sim_server/game/static_checks.h"

#include <map>
#include <set>
#include <vector>

#include "common/ids.h"
#include "common/limits.h"
#include "common/scenario_file.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/field_checks.h"

namespace retake {
namespace {

void CheckPlayerNumber(uint32_t number, const Checker& check) {
  if (number >= 1 && number <= kMaxPlayers) return;
  check.Fail("", BadInput("players are numbered from 1 to the limit of {}",
                          kMaxPlayers));
}

void CheckPlayers(const v1::Scenario& statics, const Checker& check) {
  for (const auto& [number, player] : statics.players()) {
    CheckPlayerNumber(number, check.Within("players").Within(number));
  }
  for (const auto& [number, stances] : statics.diplomacy()) {
    const Checker own = check.Within("diplomacy").Within(number);
    CheckPlayerNumber(number, own);
    for (const auto& [other, stance] : stances.towards()) {
      const Checker pair = own.Within("towards").Within(other);
      CheckPlayerNumber(other, pair);
      pair.Require(other != number, "", "a player has no stance to itself");
    }
  }
}

void CheckTemplate(const v1::Template& value, const Checker& check) {
  if (value.kind() == v1::KIND_UNIT || value.kind() == v1::KIND_BUILDING) {
    check.Range("health", value.health(), 0.001, kMostHealth);
  }
  if (value.kind() == v1::KIND_UNIT)
    check.Range("radius", value.radius(), 0.001, 20);
}

void CheckSequences(const v1::Scenario& statics, const Checker& check) {
  for (const auto& [name, cinematic] : statics.cinematics()) {
    const Checker keys = check.Within("cinematics").Within(name).Within("keys");
    for (int i = 1; i < cinematic.keys_size(); ++i) {
      keys.Within(i).Require(
          cinematic.keys(i).time() > cinematic.keys(i - 1).time(), "time",
          "must be later than that of the key before");
    }
  }
  std::set<std::string> tracks;
  for (const v1::Track& track : statics.playlist()) {
    const Checker own = check.Within("playlist").Within(tracks.size());
    own.Require(tracks.insert(track.name()).second, "name",
                "another track has this name");
  }
}

void CheckTemplates(const v1::Scenario& statics, const Checker& check) {
  std::map<TemplateKey, std::string> names;
  for (const auto& [name, value] : statics.templates()) {
    CheckTemplate(value, check.Within(name));
    const auto [other, fresh] = names.emplace(TemplateKeyOf(name), name);
    if (!fresh) {
      check.Fail(name, BadInput("the name hashes like {}; rename one of them",
                                Quoted(other->second)));
    }
  }
}

void CheckStaticProperties(const v1::Scenario& statics, const Checker& check) {
  const auto check_all = [](const auto& holder, const Checker& own) {
    CheckValuesAreSafe(holder.properties(), false, own.Within("properties"));
  };
  check_all(statics, check);
  for (const auto& [number, player] : statics.players()) {
    check_all(player, check.Within("players").Within(number));
  }
  for (const auto& [name, value] : statics.templates()) {
    check_all(value, check.Within("templates").Within(name));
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
  CheckStaticProperties(statics, check);
  check.Fail("", CheckFields(statics));
  CheckSequences(statics, check);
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

std::string CivilisationOf(const v1::Player& player) {
  return player.civilisation().empty() ? "default" : player.civilisation();
}

}  // namespace retake
