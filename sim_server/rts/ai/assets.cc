#include "sim_server/rts/ai/assets.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/players.h"

namespace retake::rts::ai {
namespace {

// Those of `names` that are of `kind` and whose prerequisites are met.
void AddUnlocked(Context& context, PlayerNumber player, const Names& names,
                 v1::Kind kind, std::vector<const Stats*>& unlocked) {
  for (const std::string_view name : names) {
    const Stats& stats = context.statics.Of(context.state, player, name);
    if (stats.kind == kind &&
        HasTechnologies(context.state, player, stats.prerequisites) &&
        std::find(unlocked.begin(), unlocked.end(), &stats) == unlocked.end()) {
      unlocked.push_back(&stats);
    }
  }
}

void CountUnit(const Stats& stats, Assets& assets) {
  assets.population += stats.population;
  assets.housing += stats.housing;
  if (IsWorker(stats)) ++assets.workers;
}

void ListUnits(Context& context, const Command& command, Assets& assets) {
  const Units& units = context.state.units;
  std::vector<const Stats*> trades;
  for (Row row = 0; row < RowCount(units); ++row) {
    if (units.player[row] != assets.player) continue;
    const Stats& stats = *context.unit_stats[row];
    const Member member = {row, units.id[row], units.position[row], &stats};
    CountUnit(stats, assets);
    if (command.Shuns(member.id)) continue;
    const Duty duty = command.DutyOf(member.id).value_or(Duty::kGather);
    if (IsSoldier(stats) || duty == Duty::kRaid) {
      assets.soldiers.push_back(member);
    }
    if (!CanWork(stats) || duty == Duty::kDefend || duty == Duty::kRaid)
      continue;
    assets.hands.push_back(member);
    if (std::find(trades.begin(), trades.end(), &stats) == trades.end()) {
      trades.push_back(&stats);
      AddUnlocked(context, assets.player, stats.builds, v1::KIND_BUILDING,
                  assets.buildable);
    }
  }
  const Jobs& jobs = context.state.jobs;
  for (Row job = 0; job < RowCount(jobs); ++job) {
    if (jobs.player[job] != assets.player || jobs.template_key[job] == 0) {
      continue;
    }
    CountUnit(context.statics.Of(context.state, assets.player,
                                 jobs.template_key[job]),
              assets);
  }
}

void ListBuildings(Context& context, const Command& command, Assets& assets) {
  const Sites& sites = context.state.sites;
  std::vector<Row> rows;
  for (const SpatialGrid::Entry& entry : context.sites.buildings().entries()) {
    if (entry.player == assets.player) rows.push_back(entry.row);
  }
  std::sort(rows.begin(), rows.end());
  for (const Row row : rows) {
    const Stats& stats = context.SiteStats(row);
    const EntityId id = sites.id[row];
    if (command.Shuns(id)) continue;
    assets.housing += stats.housing;
    assets.buildings.push_back(
        {id, sites.position[row], &stats, !IsFoundation(context.state, id)});
  }
}

Point HomeOf(const Assets& assets) {
  const auto rank = [](const Holding& building) {
    const Stats& stats = *building.stats;
    return std::tuple(
        !stats.trains.empty(),
        std::count(stats.stores.begin(), stats.stores.end(), true),
        stats.full_health);
  };
  const auto chief = std::max_element(
      assets.buildings.begin(), assets.buildings.end(),
      [&](const Holding& a, const Holding& b) { return rank(a) < rank(b); });
  if (chief != assets.buildings.end()) return chief->place;
  if (!assets.hands.empty()) return assets.hands.front().place;
  return assets.soldiers.empty() ? Point{} : assets.soldiers.front().place;
}

}  // namespace

bool IsSoldier(const Stats& unit) {
  return unit.armed() && unit.stride > 0 && !(unit.defensive && CanWork(unit));
}

bool CanWork(const Stats& unit) {
  return unit.stride > 0 && (unit.capacity > 0 || !unit.builds.empty());
}

uint64_t PriceOf(const Stats& stats) {
  return std::accumulate(stats.cost.begin(), stats.cost.end(), uint64_t{0});
}

Assets AssetsOf(Context& context, const Command& command, PlayerNumber player) {
  Assets assets;
  assets.player = player;
  ListUnits(context, command, assets);
  ListBuildings(context, command, assets);
  assets.home = HomeOf(assets);
  return assets;
}

std::vector<const Stats*> TrainableAt(Context& context, PlayerNumber player,
                                      const Stats& building) {
  std::vector<const Stats*> units;
  AddUnlocked(context, player, building.trains, v1::KIND_UNIT, units);
  return units;
}

bool TrainsAny(Context& context, PlayerNumber player, const Stats& building,
               bool (*wanted)(const Stats&)) {
  const auto units = TrainableAt(context, player, building);
  return std::any_of(units.begin(), units.end(),
                     [&](const Stats* unit) { return wanted(*unit); });
}

}  // namespace retake::rts::ai
