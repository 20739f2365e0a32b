#include "editor_client/zero_ad/export/left_behind.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/built_in_roster.h"
#include "editor_client/zero_ad/built_in.h"
#include "editor_client/zero_ad/export/comparing.h"
#include "editor_client/zero_ad/export/stock.h"

namespace retake::zero_ad {
namespace {

constexpr std::string_view kGameProperties =
    "Properties that the game declares, left out";
constexpr std::string_view kRulesNotCompared =
    "Imported rules, in which any change is left out; --game-data looks for "
    "changes";

template <typename Map>
void WarnOfEach(std::string_view kind, const Map& map, Warnings& warnings) {
  for (const auto& [name, value] : InKeyOrder(map)) warnings.Add(kind, name);
}

void WarnOfMission(const v1::Scenario& scenario, Warnings& warnings) {
  WarnOfEach("Triggers, left out", scenario.triggers(), warnings);
  WarnOfEach("Regions, left out", scenario.regions(), warnings);
  WarnOfEach(kGameProperties, scenario.properties(), warnings);
  for (const v1::Track& track : scenario.playlist()) {
    warnings.Add("Music, left out", track.name());
  }
  constexpr std::string_view kTexts = "Texts, left out";
  if (!scenario.info().instructions().empty()) {
    warnings.Add(kTexts, "info.instructions");
  }
  if (!scenario.info().author().empty()) warnings.Add(kTexts, "info.author");
}

void WarnOfObjects(
    const google::protobuf::Map<std::string, v1::Entity>& objects,
    Warnings& warnings) {
  for (const auto& [uuid, object] : InKeyOrder(objects)) {
    if (object->health() != 0) {
      warnings.Add("Entities whose starting health is left out",
                   object->template_());
    }
    if (!object->name().empty()) {
      warnings.Add("Names of objects, left out", object->name());
    }
    WarnOfEach(kGameProperties, object->properties(), warnings);
  }
}

// An import fits some lists to the templates that the map happens to have. They
// can only be compared if it has the same ones as before.
bool HasSameRoster(const v1::Scenario& scenario,
                   const v1::Scenario& read_back) {
  const auto is_within = [](const v1::Scenario& one,
                            const v1::Scenario& other) {
    return std::ranges::all_of(one.templates(), [&](const auto& entry) {
      const std::string& name = entry.first;
      return !(name.starts_with("units/") || name.starts_with("structures/")) ||
             other.templates().contains(name);
    });
  };
  return is_within(scenario, read_back) && is_within(read_back, scenario);
}

v1::Template WithoutRoster(v1::Template value) {
  value.clear_builds();
  value.clear_trains();
  value.clear_researches();
  return value;
}

v1::Technology WithoutRoster(v1::Technology value) {
  value.clear_modifiers();
  return value;
}

template <typename Rule>
bool WasChanged(const Rule& now, const Rule& before, bool exact) {
  return exact ? Differ(now, before)
               : Differ(WithoutRoster(now), WithoutRoster(before));
}

void WarnOfTemplates(const v1::Scenario& scenario,
                     const v1::Scenario& read_back, bool same_roster,
                     Warnings& warnings) {
  for (const auto& [name, now] : InKeyOrder(scenario.templates())) {
    const v1::Template* built_in = EntryOf(BuiltInRoster().templates(), name);
    const v1::Template* before =
        built_in != nullptr ? built_in : EntryOf(read_back.templates(), name);
    if (before == nullptr) {
      if (name.find_first_of("/|") == std::string::npos &&
          name != kMarkerName) {
        warnings.Add("Templates of the scenario's own, left out", name);
      }
    } else if (WasChanged(*now, *before, built_in != nullptr || same_roster)) {
      warnings.Add("Templates whose changed values are left out", name);
    }
    WarnOfEach(kGameProperties, now->properties(), warnings);
  }
}

void WarnOfTechnologies(const v1::Scenario& scenario,
                        const v1::Scenario& read_back, bool same_roster,
                        Warnings& warnings) {
  constexpr std::string_view kKind = "New or changed technologies, left out";
  for (const auto& [code, now] : InKeyOrder(scenario.civilisations())) {
    const auto* built_in = EntryOf(BuiltInRoster().civilisations(), code);
    const v1::Civilisation* before =
        built_in != nullptr ? built_in
                            : EntryOf(read_back.civilisations(), code);
    if (before == nullptr && IsStockCivilisation(code)) {
      if (read_back.civilisations().empty()) {
        warnings.Add(kRulesNotCompared, code);
      }
      continue;
    }
    for (const auto& [name, technology] : InKeyOrder(now->technologies())) {
      const v1::Technology* old =
          before != nullptr ? EntryOf(before->technologies(), name) : nullptr;
      if (old == nullptr ||
          WasChanged(*technology, *old, built_in != nullptr || same_roster)) {
        warnings.Add(kKind, name);
      }
    }
  }
}

void WarnOfPlayers(const v1::Scenario& scenario, const v1::Scenario& read_back,
                   Warnings& warnings) {
  for (const auto& [number, player] : InKeyOrder(scenario.players())) {
    WarnOfEach(kGameProperties, player->properties(), warnings);
    const v1::Player* given = EntryOf(read_back.players(), number);
    if (given == nullptr || (IsStockCivilisation(player->civilisation()) &&
                             given->civilisation().empty())) {
      continue;
    }
    for (const std::string& name : player->technologies()) {
      if (std::ranges::count(given->technologies(), name) == 0) {
        warnings.Add("Starting technologies, left out", name);
      }
    }
  }
}

}  // namespace

void WarnOfLeftBehind(const v1::Scenario& scenario,
                      const v1::Scenario& read_back, Warnings& warnings) {
  WarnOfMission(scenario, warnings);
  WarnOfObjects(scenario.entities(), warnings);
  WarnOfObjects(scenario.nonentities(), warnings);
  const bool same_roster = HasSameRoster(scenario, read_back);
  WarnOfTemplates(scenario, read_back, same_roster, warnings);
  WarnOfTechnologies(scenario, read_back, same_roster, warnings);
  WarnOfPlayers(scenario, read_back, warnings);
}

}  // namespace retake::zero_ad
