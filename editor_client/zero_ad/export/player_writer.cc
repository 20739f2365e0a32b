#include "editor_client/zero_ad/export/player_writer.h"

#include <algorithm>

#include "common/blank_scenario.h"
#include "common/status.h"
#include "editor_client/zero_ad/export/comparing.h"
#include "editor_client/zero_ad/export/diplomacy_writer.h"
#include "editor_client/zero_ad/export/stock.h"
#include "editor_client/zero_ad/json_object.h"
#include "editor_client/zero_ad/markup.h"
#include "editor_client/zero_ad/players.h"

namespace retake::zero_ad {
namespace {

constexpr uint32_t kUsualPopulationLimit = 300;

// The settings that give `now`, where `before` is null or has other values.
nlohmann::json ChangedSettings(const v1::Player& now,
                               const v1::Player* before) {
  const bool is_new = before == nullptr;
  nlohmann::json changes = nlohmann::json::object();
  if ((is_new || now.name() != before->name()) && !now.name().empty()) {
    changes["Name"] = EscapeMarkup(now.name());
  }
  if (is_new ? now.has_colour() : Differ(now.colour(), before->colour())) {
    const v1::Colour& colour = now.colour();
    changes["Color"] = {
        {"r", colour.r()}, {"g", colour.g()}, {"b", colour.b()}};
  }
  if (is_new || Differ(now.resources(), before->resources())) {
    const v1::Resources& stock = now.resources();
    changes["Resources"] = {{"food", stock.food()},
                            {"wood", stock.wood()},
                            {"stone", stock.stone()},
                            {"metal", stock.metal()}};
  }
  if (is_new || now.ai() != before->ai()) {
    changes["AI"] = now.ai() ? "petra" : "";
  }
  if (const uint32_t limit = now.population_limit();
      limit != (is_new ? 0 : before->population_limit())) {
    changes["PopulationLimit"] = limit != 0 ? limit : kUsualPopulationLimit;
  }
  return changes;
}

// The code to write in place of `named`, or "" to leave that.
std::string ChangedCivilisation(uint32_t number, const std::string& chosen,
                                const std::string& named, Warnings& warnings) {
  if (chosen.empty() || chosen == "default" || chosen == named) return "";
  if (!IsStockCivilisation(chosen)) {
    warnings.Add("Civilisations that 0 A.D. lacks, left out", chosen);
    return "";
  }
  const bool import_chose_it =
      !IsStockCivilisation(named) && chosen == DefaultCivilisation(number);
  return import_chose_it ? "" : chosen;
}

void RaiseStartingCamera(int shift, nlohmann::json& slot) {
  const nlohmann::json& height =
      MemberOf(MemberOf(MemberOf(slot, "StartingCamera"), "Position"), "y");
  if (shift == 0 || !height.is_number()) return;
  slot["StartingCamera"]["Position"]["y"] = height.get<double>() + shift;
}

void WritePlayer(Draft& draft, uint32_t number, bool skirmish,
                 nlohmann::json& slot) {
  const v1::Player* listed = EntryOf(draft.scenario.players(), number);
  if (listed == nullptr) {
    draft.warnings.Add("Players added, as 0 A.D. allows no gap in the numbers",
                       fmt::format("player {}", number));
  }
  const v1::Player now = listed != nullptr ? *listed : DefaultPlayer(number);
  const v1::Player* before = EntryOf(draft.unedited.players(), number);
  nlohmann::json changes = ChangedSettings(now, before);
  if (before == nullptr && !skirmish) {
    changes["Civ"] = DefaultCivilisation(number);
  }
  const std::string code = ChangedCivilisation(
      number, now.civilisation(), StringOf(slot, "Civ"), draft.warnings);
  if (!code.empty()) changes["Civ"] = code;
  UpdateSlot(changes, slot);
}

absl::StatusOr<uint32_t> LastPlayerOf(const v1::Scenario& scenario) {
  uint32_t last = 1;
  for (const auto& [number, player] : scenario.players()) {
    last = std::max(last, number);
  }
  if (last > kMaxMapPlayers) {
    return BadInput("players.{}: 0 A.D. has players 1 to {}; remove the others",
                    last, kMaxMapPlayers);
  }
  return last;
}

}  // namespace

absl::StatusOr<CivilisationCodes> WritePlayers(Draft& draft, bool skirmish,
                                               int shift,
                                               nlohmann::json& list) {
  ASSIGN_OR_RETURN(const uint32_t count, LastPlayerOf(draft.scenario));
  if (list.is_null()) list = nlohmann::json::array();
  const size_t first = FirstPlayerSlot(list);
  auto& all_slots = list.get_ref<nlohmann::json::array_t&>();
  all_slots.resize(first + count, nlohmann::json::object());
  const auto slots = std::span(all_slots).subspan(first);
  CivilisationCodes civilisations;
  for (uint32_t number = 1; number <= count; ++number) {
    nlohmann::json& slot = slots[number - 1];
    WritePlayer(draft, number, skirmish, slot);
    RaiseStartingCamera(shift, slot);
    if (std::string code = StringOf(slot, "Civ"); !code.empty()) {
      civilisations[number] = std::move(code);
    }
  }
  WriteDiplomacy(draft, slots);
  return civilisations;
}

}  // namespace retake::zero_ad
