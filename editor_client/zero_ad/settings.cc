#include "editor_client/zero_ad/settings.h"

#include <algorithm>
#include <array>
#include <set>

#include "common/status.h"
#include "editor_client/zero_ad/json_object.h"
#include "editor_client/zero_ad/markup.h"
#include "editor_client/zero_ad/players.h"

namespace retake::zero_ad {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 4> kSettingsReadElsewhere = {
    "PlayerData", "PopulationCap", "StartingResources", "VictoryConditions"};

// A map that does not say has 0 A.D.'s default, and an empty list has none.
void ReadVictory(const Json& conditions, v1::Scenario& scenario,
                 Warnings& warnings) {
  if (conditions.is_null()) scenario.set_victory(v1::VICTORY_CONQUEST);
  for (const Json& condition : conditions) {
    const std::string name =
        condition.is_string() ? condition.get<std::string>() : "?";
    if (!name.starts_with("conquest")) {
      warnings.Add("Victory conditions that are only kept for export", name);
      continue;
    }
    scenario.set_victory(v1::VICTORY_CONQUEST);
    if (name != "conquest") {
      warnings.Add("Victory conditions made plain conquest", name);
    }
  }
}

bool AreEnemies(const v1::Scenario& scenario, uint32_t player, uint32_t other) {
  const auto stances = scenario.diplomacy().find(player);
  return player != other && (stances == scenario.diplomacy().end() ||
                             !stances->second.towards().contains(other));
}

void ReadMapSettings(const Json& settings, v1::Scenario& scenario,
                     Warnings& warnings) {
  v1::Info& info = *scenario.mutable_info();
  for (const auto& [key, value] : settings.items()) {
    if (!IsSet(value) || std::ranges::count(kSettingsReadElsewhere, key) > 0) {
      continue;
    }
    if (key == "Name" && value.is_string()) {
      info.set_name(WithoutMarkup(value.get<std::string>()));
    } else if (key == "Description" && value.is_string()) {
      info.set_description(WithoutMarkup(value.get<std::string>()));
    } else if (key == "Seed" && value.is_number_unsigned()) {
      scenario.set_seed(value.get<uint32_t>());
    } else if (key == "TriggerScripts") {
      for (const Json& script : value) {
        warnings.AddInFull(
            "Trigger scripts that do not run",
            script.is_string() ? script.get<std::string>() : "?");
      }
    } else {
      warnings.Add("Map settings that are only kept for export", key);
    }
  }
}

}  // namespace

absl::StatusOr<CivilisationCodes> ImportSettings(const XmlFile& map,
                                                 v1::Scenario& scenario,
                                                 Warnings& warnings) {
  const pugi::xml_node node = map.root().child("ScriptSettings");
  if (TextOf(node).empty()) return CivilisationCodes();
  // Untrimmed, so that its lines match the file's.
  std::string text;
  for (const pugi::xml_node part : node.children()) text += part.value();
  ASSIGN_OR_RETURN(
      const Json settings,
      ParseJsonObject(text, map.name(), map.LineOf(node.first_child())));
  ReadMapSettings(settings, scenario, warnings);
  ReadVictory(MemberOf(settings, "VictoryConditions"), scenario, warnings);
  absl::StatusOr<CivilisationCodes> civilisations =
      ReadPlayers(settings, scenario, warnings);
  if (!civilisations.ok()) {
    return map.Error(node, MessageOf(civilisations.status()));
  }
  return civilisations;
}

bool HasImportedOpponents(const v1::Scenario& objects,
                          const v1::Scenario& stances) {
  std::set<uint32_t> owners;
  for (const auto& [uuid, entity] : objects.entities()) {
    if (entity.player() != 0 && entity.has_zero_ad()) {
      owners.insert(entity.player());
    }
  }
  for (const uint32_t player : owners) {
    for (const uint32_t other : owners) {
      if (AreEnemies(stances, player, other)) return true;
    }
  }
  return false;
}

void DropUnopposedConquest(v1::Scenario& scenario, Warnings& warnings) {
  if (scenario.victory() != v1::VICTORY_CONQUEST ||
      HasImportedOpponents(scenario, scenario)) {
    return;
  }
  scenario.set_victory(v1::VICTORY_NONE);
  warnings.Add("Victory conditions left out, as no two enemies own anything",
               "conquest");
}

}  // namespace retake::zero_ad
