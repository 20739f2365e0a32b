#include "editor_client/zero_ad/export/diplomacy_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "editor_client/zero_ad/export/comparing.h"

namespace retake::zero_ad {
namespace {

// As in a map's Diplomacy list.
constexpr int kHostile = -1;
constexpr int kIndifferent = 0;
constexpr int kFriendly = 1;

constexpr int kTeamless = -1;

int AttitudeOf(const v1::Scenario& scenario, uint32_t player, uint32_t other) {
  if (player == other) return kFriendly;
  const v1::Stances* stances = EntryOf(scenario.diplomacy(), player);
  const v1::Stance* stance =
      stances != nullptr ? EntryOf(stances->towards(), other) : nullptr;
  if (stance == nullptr) return kHostile;
  if (*stance == v1::STANCE_ALLY) return kFriendly;
  return *stance == v1::STANCE_NEUTRAL ? kIndifferent : kHostile;
}

// Towards each player, from Gaia on.
std::vector<int> AttitudesOf(const v1::Scenario& scenario, uint32_t player,
                             size_t count) {
  std::vector<int> attitudes = {kHostile};
  for (uint32_t other = 1; other <= count; ++other) {
    attitudes.push_back(AttitudeOf(scenario, player, other));
  }
  return attitudes;
}

// By player, from Gaia on. All in a team are one another's allies.
std::vector<int> TeamsOf(const v1::Scenario& scenario, size_t count) {
  std::vector<int> teams(count + 1, kTeamless);
  int next_team = 0;
  for (uint32_t leader = 1; leader <= count; ++leader) {
    std::vector<uint32_t> members;
    for (uint32_t player = leader; player <= count; ++player) {
      const auto is_ally = [&](uint32_t member) {
        return AreMutualAllies(scenario, player, member);
      };
      if (teams[player] == kTeamless && std::ranges::all_of(members, is_ally)) {
        members.push_back(player);
      }
    }
    if (members.size() < 2) continue;
    for (const uint32_t member : members) teams[member] = next_team;
    ++next_team;
  }
  return teams;
}

std::vector<int> AttitudesByTeam(const std::vector<int>& teams,
                                 uint32_t player) {
  std::vector<int> attitudes;
  attitudes.reserve(teams.size());
  for (const int team : teams) {
    attitudes.push_back(team != kTeamless && team == teams[player] ? kFriendly
                                                                   : kHostile);
  }
  attitudes[player] = kFriendly;
  return attitudes;
}

bool DiplomacyWasEdited(const Draft& draft, size_t count) {
  for (uint32_t player = 1; player <= count; ++player) {
    if (AttitudesOf(draft.scenario, player, count) !=
        AttitudesOf(draft.unedited, player, count)) {
      return true;
    }
  }
  return count != draft.unedited.players().size();
}

}  // namespace

void WriteDiplomacy(Draft& draft, std::span<nlohmann::json> slots) {
  if (!DiplomacyWasEdited(draft, slots.size())) return;
  const std::vector<int> teams = TeamsOf(draft.scenario, slots.size());
  for (uint32_t player = 1; player <= slots.size(); ++player) {
    nlohmann::json& slot = slots[player - 1];
    UpdateSlot({{"Team", teams[player]}}, slot);
    slot.erase("Diplomacy");
    const std::vector<int> attitudes =
        AttitudesOf(draft.scenario, player, slots.size());
    if (attitudes == AttitudesByTeam(teams, player)) continue;
    slot["Diplomacy"] = attitudes;
    draft.warnings.Add(
        "Stances that teams cannot express, which 0 A.D.'s match setup ignores",
        fmt::format("player {}", player));
  }
}

bool AreMutualAllies(const v1::Scenario& scenario, uint32_t one,
                     uint32_t other) {
  return AttitudeOf(scenario, one, other) == kFriendly &&
         AttitudeOf(scenario, other, one) == kFriendly;
}

}  // namespace retake::zero_ad
