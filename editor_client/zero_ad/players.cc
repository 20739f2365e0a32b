#include "editor_client/zero_ad/players.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/blank_scenario.h"
#include "common/limits.h"
#include "common/status.h"
#include "editor_client/zero_ad/json_object.h"
#include "editor_client/zero_ad/markup.h"
#include "editor_client/zero_ad/resources.h"

namespace retake::zero_ad {
namespace {

using nlohmann::json;

constexpr double kMostPopulation = 250'000;
constexpr double kNoTeam = -1;
constexpr std::array<std::string_view, 6> kImportedPlayerKeys = {
    "AI", "Civ", "Diplomacy", "PopulationLimit", "Resources", "Team"};

absl::StatusOr<v1::Colour> ReadPlayerColour(const json& colour_json) {
  std::array<uint32_t, 3> channels = {};
  for (size_t i = 0; i < channels.size(); ++i) {
    const json& channel = MemberOf(colour_json, std::string(1, "rgb"[i]));
    const double value = channel.is_number() ? channel.get<double>() : -1;
    if (value < 0 || value > 255) {
      return BadInput("Color needs r, g and b, each from 0 to 255");
    }
    channels[i] = std::lround(value);
  }
  v1::Colour colour;
  colour.set_r(channels[0]);
  colour.set_g(channels[1]);
  colour.set_b(channels[2]);
  return colour;
}

// What the map gives to players who have no values of their own.
struct UsualMeans {
  double resources = 300;
  // Negative if there is none.
  double population_cap = -1;
};

absl::StatusOr<UsualMeans> ReadUsualMeans(const json& settings) {
  UsualMeans usual;
  ASSIGN_OR_RETURN(usual.resources, NumberOf(settings, "StartingResources", 0,
                                             kMostAmount, usual.resources));
  ASSIGN_OR_RETURN(usual.population_cap,
                   NumberOf(settings, "PopulationCap", 0, kMostAmount,
                            usual.population_cap));
  return usual;
}

absl::Status ReadMeans(const json& slot, const UsualMeans& usual,
                       v1::Player& player) {
  for (const ResourceFields& resource : kResources) {
    ASSIGN_OR_RETURN(const double amount,
                     NumberOf(MemberOf(slot, "Resources"), resource.name, 0,
                              kMostAmount, usual.resources));
    (player.mutable_resources()->*resource.set_amount)(std::lround(amount));
  }
  ASSIGN_OR_RETURN(
      const double limit,
      NumberOf(slot, "PopulationLimit", 0, kMostAmount, usual.population_cap));
  // To Retake, a limit of 0 is the default one.
  if (limit >= 0) {
    player.set_population_limit(
        std::lround(std::clamp(limit, 1.0, kMostPopulation)));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Player> ReadPlayer(uint32_t number, const json& slot,
                                      const UsualMeans& usual,
                                      Warnings& warnings) {
  if (IsSet(slot) && !slot.is_object()) return BadInput("must be an object");
  v1::Player player = DefaultPlayer(number);
  RETURN_IF_ERROR(ReadMeans(slot, usual, player));
  // "AI" names a bot, and an empty one means none. Without the key, 0 A.D.
  // gives the first slot to the person at the keyboard and the rest to its own
  // bot.
  player.set_ai(slot.contains("AI") ? IsSet(slot["AI"]) : number > 1);
  if (!slot.is_object()) return player;
  for (const auto& [key, value] : slot.items()) {
    if (!IsSet(value) || std::ranges::count(kImportedPlayerKeys, key) > 0) {
      continue;
    }
    if (key == "Name" && value.is_string()) {
      player.set_name(WithoutMarkup(value.get<std::string>()));
    } else if (key == "Color") {
      ASSIGN_OR_RETURN(*player.mutable_colour(), ReadPlayerColour(value));
    } else {
      warnings.Add("Player settings that are only kept for export", key);
    }
  }
  return player;
}

// A "Diplomacy" list, by player from Gaia on, overrides the teams.
v1::Stance StanceOf(const json& slot, uint32_t other, bool team_mates) {
  const json& list = MemberOf(slot, "Diplomacy");
  if (!list.is_array() || other >= list.size() || !list[other].is_number()) {
    return team_mates ? v1::STANCE_ALLY : v1::STANCE_ENEMY;
  }
  if (list[other] == 0) return v1::STANCE_NEUTRAL;
  return list[other] > 0 ? v1::STANCE_ALLY : v1::STANCE_ENEMY;
}

absl::Status ReadDiplomacy(const std::map<uint32_t, json>& slots,
                           v1::Scenario& scenario) {
  std::map<uint32_t, double> teams;
  for (const auto& [number, slot] : slots) {
    const auto team = NumberOf(slot, "Team", kNoTeam, 1000, kNoTeam);
    RETURN_IF_ERROR(At(fmt::format("player {}", number), team.status()));
    teams[number] = *team;
  }
  for (const auto& [number, slot] : slots) {
    for (const auto& [other, team] : teams) {
      const v1::Stance stance =
          StanceOf(slot, other, team != kNoTeam && team == teams[number]);
      if (other == number || stance == v1::STANCE_ENEMY) continue;
      (*(*scenario.mutable_diplomacy())[number].mutable_towards())[other] =
          stance;
    }
  }
  return absl::OkStatus();
}

}  // namespace

size_t FirstPlayerSlot(const json& list) {
  return !list.empty() && !list[0].is_object() ? 1 : 0;
}

absl::StatusOr<CivilisationCodes> ReadPlayers(const json& settings,
                                              v1::Scenario& scenario,
                                              Warnings& warnings) {
  const json& list = MemberOf(settings, "PlayerData");
  if (!list.is_null() && !list.is_array()) {
    return BadInput("PlayerData must be a list");
  }
  const size_t first = FirstPlayerSlot(list);
  const size_t count = list.size() - first;
  if (count > kMaxPlayers) {
    return BadInput("there are {} players, and the limit is {}", count,
                    kMaxPlayers);
  }
  // Even with no players, since an export adds one.
  ASSIGN_OR_RETURN(const UsualMeans usual, ReadUsualMeans(settings));
  CivilisationCodes civilisations;
  std::map<uint32_t, json> slots;
  for (uint32_t number = 1; number <= count; ++number) {
    const json& slot = slots[number] = list[first + number - 1];
    auto player = ReadPlayer(number, slot, usual, warnings);
    RETURN_IF_ERROR(At(fmt::format("player {}", number), player.status()));
    (*scenario.mutable_players())[number] = *std::move(player);
    if (std::string code = StringOf(slot, "Civ"); !code.empty()) {
      civilisations[number] = std::move(code);
    }
  }
  RETURN_IF_ERROR(ReadDiplomacy(slots, scenario));
  return civilisations;
}

}  // namespace retake::zero_ad
