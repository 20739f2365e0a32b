#include "sim_server/rts/ai/army.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <tuple>
#include <vector>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/economy/production.h"
#include "sim_server/rts/systems/targeting.h"

namespace retake::rts::ai {
namespace {

constexpr int32_t kGuardRadius = 40'000;
constexpr size_t kFirstWave = 14;
constexpr size_t kWaveGrowth = 8;
// After this long, a wave leaves however small it is.
constexpr Tick kLongestPeace = 600 * kTicksPerSecond;
// Bounds the path searches of one turn.
constexpr int kMostParties = 4;

struct Quarry {
  EntityId id;
  Point place;
};

// The nearest enemy that can be walked to. Buildings that neither train nor
// shoot come last, since they decide no game.
std::optional<Quarry> FindQuarry(Turn& turn, Point from) {
  Context& context = turn.context;
  const PlayerMask enemies = RelationsOf(context, turn.assets.player).enemies;
  const auto region = context.navigation().RegionNear(from);
  std::optional<Quarry> quarry;
  std::tuple<bool, int64_t, EntityId> best;
  const auto consider = [&](const auto& table, Row row, bool minor) {
    const Point place = table.position[row];
    const std::tuple rank = {minor, DistanceSquared(from, place),
                             table.id[row]};
    if ((quarry && rank >= best) || turn.command.Shuns(table.id[row]) ||
        context.navigation().RegionNear(place) != region) {
      return;
    }
    best = rank;
    quarry = {table.id[row], place};
  };
  const Units& units = context.state.units;
  for (Row row = 0; row < RowCount(units); ++row) {
    if ((enemies & MaskOf(units.player[row])) != 0) consider(units, row, false);
  }
  const Sites& sites = context.state.sites;
  for (const SpatialGrid::Entry& entry : context.sites.buildings().entries()) {
    if ((enemies & MaskOf(entry.player)) == 0) continue;
    const Stats& stats = context.SiteStats(entry.row);
    consider(sites, entry.row, stats.trains.empty() && !stats.armed());
  }
  return quarry;
}

// Takes out of `members` those who can walk to `place`.
std::vector<EntityId> TakeParty(const Turn& turn, std::vector<Member>& members,
                                Point place) {
  const Navigation& navigation = turn.context.navigation();
  const auto region = navigation.RegionNear(place);
  std::vector<EntityId> party;
  std::erase_if(members, [&](const Member& member) {
    if (navigation.RegionNear(member.place) != region) return false;
    party.push_back(member.id);
    return true;
  });
  return party;
}

// Returns whether anybody had an enemy to go for.
bool March(Turn& turn, std::vector<Member> members) {
  bool marched = false;
  for (int parties = 0; parties < kMostParties && !members.empty(); ++parties) {
    const Member leader = members.front();
    const auto party = TakeParty(turn, members, leader.place);
    const std::optional<Quarry> quarry = FindQuarry(turn, leader.place);
    if (!quarry) {
      for (const EntityId id : party) turn.command.Release(id);
      continue;
    }
    marched = true;
    // An enemy in sight that was left alone is hard to get at. A direct order
    // either finds the way or gets it shunned.
    const bool direct = Within(leader.place, quarry->place,
                               std::max(leader.stats->sight, 8000));
    v1::Order order;
    if (direct) {
      order.mutable_attack()->set_target(quarry->id);
    } else {
      SetPlace(*order.mutable_attack_move(), quarry->place);
    }
    turn.command.Send(order, party, Duty::kRaid, direct ? quarry->id : 0);
  }
  return marched;
}

// Whether nothing is being gathered, built or trained.
bool IsAtStandstill(const Turn& turn) {
  const Assets& assets = turn.assets;
  return std::all_of(
             assets.hands.begin(), assets.hands.end(),
             [&](const Member& hand) { return IsIdle(turn.context, hand); }) &&
         std::all_of(
             assets.buildings.begin(), assets.buildings.end(),
             [&](const Holding& building) {
               return QueueOf(turn.context.state.jobs, building.id).size() == 0;
             });
}

size_t CountEnemySoldiers(Turn& turn) {
  const PlayerMask enemies =
      RelationsOf(turn.context, turn.assets.player).enemies;
  const Units& units = turn.context.state.units;
  size_t count = 0;
  for (Row row = 0; row < RowCount(units); ++row) {
    if ((enemies & MaskOf(units.player[row])) != 0 &&
        IsSoldier(*turn.context.unit_stats[row]))
      ++count;
  }
  return count;
}

bool IsWaveDue(Turn& turn, size_t mustered) {
  const State& state = turn.context.state;
  const Assets& assets = turn.assets;
  const std::optional<Row> row = FindRow(state.ai_players, assets.player);
  const size_t waves = row ? state.ai_players.waves[*row] : 0;
  const Tick last = row ? state.ai_players.wave_at[*row] : 0;
  const bool full = assets.population + 2 >=
                    turn.context.statics.PopulationCap(assets.player);
  return mustered >= kFirstWave + waves * kWaveGrowth ||
         (mustered >= kFirstWave &&
          (full ||
           2 * assets.soldiers.size() >= 3 * CountEnemySoldiers(turn))) ||
         state.tick - last >= kLongestPeace || IsAtStandstill(turn);
}

// The soldiers at home, less those that the economy cannot spare. A player who
// has none and no way to get any sends its workers.
std::vector<Member> Muster(Turn& turn) {
  constexpr uint32_t kHandsKept = 10;
  const Assets& assets = turn.assets;
  const bool stuck = IsAtStandstill(turn);
  uint32_t kept = stuck ? kHandsKept : assets.workers;
  std::vector<Member> muster;
  for (const Member& soldier : assets.soldiers) {
    const std::optional<Duty> duty = turn.command.DutyOf(soldier.id);
    if (duty == Duty::kRaid || duty == Duty::kBuild) continue;
    if (CanWork(*soldier.stats) && kept++ < kHandsKept) continue;
    muster.push_back(soldier);
  }
  if (stuck && assets.soldiers.empty() &&
      turn.context.state.tick >= kLongestPeace) {
    std::copy_if(assets.hands.begin(), assets.hands.end(),
                 std::back_inserter(muster),
                 [](const Member& hand) { return hand.stats->armed(); });
  }
  return muster;
}

void LaunchWave(Turn& turn) {
  constexpr Tick kRetrySeconds = 30;
  if (turn.threatened || turn.command.IsPutOff(Decision::kWave, 0)) return;
  const std::vector<Member> muster = Muster(turn);
  if (muster.empty() || !IsWaveDue(turn, muster.size())) return;
  turn.command.PutOff(Decision::kWave, 0, kRetrySeconds);
  if (!March(turn, muster)) return;
  AiPlayers& players = turn.context.state.ai_players;
  const Row row = FindOrAddRow(players, turn.assets.player);
  ++players.waves[row];
  players.wave_at[row] = turn.context.state.tick;
}

// The place of the enemy unit among its buildings that is nearest to home.
std::optional<Point> FindIntruder(Turn& turn) {
  const Assets& assets = turn.assets;
  const Navigation& navigation = turn.context.navigation();
  std::optional<Point> nearest;
  for (const Holding& building : assets.buildings) {
    const std::optional<Target> enemy = NearestEnemyUnit(
        turn.context, assets.player, building.place, kGuardRadius);
    if (!enemy) continue;
    const Point place = enemy->footprint.centre;
    if ((!nearest || DistanceSquared(place, assets.home) <
                         DistanceSquared(*nearest, assets.home)) &&
        navigation.RegionNear(place) == navigation.RegionNear(building.place)) {
      nearest = place;
    }
  }
  return nearest;
}

}  // namespace

void Defend(Turn& turn) {
  constexpr Tick kSecondsBetween = 4;
  const std::optional<Point> intruder = FindIntruder(turn);
  turn.threatened = intruder.has_value();
  if (!intruder || turn.command.IsPutOff(Decision::kDefend, 0)) return;
  std::vector<Member> guard = turn.assets.soldiers;
  std::erase_if(guard, [&](const Member& soldier) {
    const std::optional<Duty> duty = turn.command.DutyOf(soldier.id);
    return duty == Duty::kRaid || duty == Duty::kDefend ||
           turn.context.state.units.target[soldier.row] != 0;
  });
  const std::vector<EntityId> party = TakeParty(turn, guard, *intruder);
  if (party.empty()) return;
  v1::Order order;
  SetPlace(*order.mutable_attack_move(), *intruder);
  turn.command.Send(order, party, Duty::kDefend, 0);
  turn.command.PutOff(Decision::kDefend, 0, kSecondsBetween);
  std::erase_if(turn.assets.hands, [&](const Member& hand) {
    return std::binary_search(party.begin(), party.end(), hand.id);
  });
}

void Raid(Turn& turn) {
  constexpr Tick kSecondsBetween = 4;
  LaunchWave(turn);
  if (turn.command.IsPutOff(Decision::kMarch, 0)) return;
  std::vector<Member> resting = turn.assets.soldiers;
  std::erase_if(resting, [&](const Member& soldier) {
    return turn.command.DutyOf(soldier.id) != Duty::kRaid ||
           !IsIdle(turn.context, soldier);
  });
  if (March(turn, std::move(resting))) {
    turn.command.PutOff(Decision::kMarch, 0, kSecondsBetween);
  }
}

}  // namespace retake::rts::ai
