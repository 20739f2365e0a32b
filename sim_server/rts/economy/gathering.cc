#include "sim_server/rts/economy/gathering.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/labour.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/state/unit_actions.h"

namespace retake::rts {
namespace {

// How far from its last supply a gatherer looks for the next.
constexpr int32_t kNextSupplyReach = 48'000;
// A rate in thousandths a second gives ten-thousandths in a tick.
constexpr int32_t kEffortPerUnit = 1000 * kTicksPerSecond;

struct SupplySearch {
  PlayerNumber player;
  v1::Resource resource;
  Point near;
  // Where the gatherer stands.
  Point from;
  SupplyFilter wanted = {};
};

std::optional<Row> FindSupply(Context& context, const SupplySearch& search,
                              int32_t reach) {
  std::pair<int64_t, Row> best = {Square(reach),
                                  std::numeric_limits<Row>::max()};
  std::optional<Row> found;
  context.sites.ForEachSupplyNear(
      search.resource, search.near, reach,
      [&](const SpatialGrid::Entry& entry) {
        const std::pair rank = {DistanceSquared(search.near, entry.position),
                                entry.row};
        if (rank >= best || (search.wanted && !search.wanted(entry.row)) ||
            !SupplyObstacle(context, search.player, entry.row).empty() ||
            !WorkPlace(context, search.from,
                       FootprintOfSite(context, entry.row))) {
          return;
        }
        best = rank;
        found = entry.row;
        reach = SquareRoot(best.first) + 1;
      });
  return found;
}

std::optional<Row> NearestStore(Context& context, Row unit, uint8_t resource) {
  const State& state = context.state;
  const Point from = state.units.position[unit];
  std::vector<std::pair<int32_t, Row>> stores;
  for (const Row site : context.sites.stores()) {
    if (state.sites.player[site] == state.units.player[unit] &&
        context.statics.OfSite(state.sites.template_key[site])
            .stores[resource] &&
        !IsFoundation(state, state.sites.id[site])) {
      stores.emplace_back(FootprintOfSite(context, site).GapTo(from), site);
    }
  }
  std::sort(stores.begin(), stores.end());
  for (const auto& [gap, site] : stores) {
    if (WorkPlace(context, from, FootprintOfSite(context, site))) return site;
  }
  return std::nullopt;
}

void HeadForStore(Context& context, Row unit, Row labour) {
  State& state = context.state;
  const uint8_t resource = state.labours.resource[labour];
  if (const std::optional<Row> store = NearestStore(context, unit, resource)) {
    SwitchTask(state.units, unit, Task::kReturn);
    state.labours.store[labour] = state.sites.id[*store];
    return;
  }
  Rest(state.units, unit);
  Announce(
      context, v1::Event::TYPE_ORDER_SKIPPED, state.units.id[unit],
      state.units.player[unit], context.unit_stats[unit]->name,
      fmt::format("there is nowhere to take the {}", kResourceNames[resource]));
}

void ReturnLoad(Context& context, Row unit, Row labour) {
  State& state = context.state;
  Labours& labours = state.labours;
  const PlayerNumber player = state.units.player[unit];
  const std::optional<Row> store = context.FindSite(labours.store[labour]);
  const Approach approach = store && state.sites.player[*store] == player
                                ? ApproachSite(context, unit, *store)
                                : Approach::kNoWay;
  if (approach == Approach::kNoWay) HeadForStore(context, unit, labour);
  if (approach != Approach::kThere) return;
  AddToStock(state, player, ResourceAt(labours.resource[labour]),
             std::exchange(labours.load[labour], 0));
  labours.store[labour] = 0;
  SwitchTask(state.units, unit, Task::kGather);
}

void MoveToNextSupply(Context& context, Row unit, Row labour) {
  State& state = context.state;
  const SupplySearch search = {
      state.units.player[unit], ResourceAt(state.labours.resource[labour]),
      state.labours.site_place[labour], state.units.position[unit]};
  if (const auto next = FindSupply(context, search, kNextSupplyReach)) {
    StartGathering(context, unit, *next);
  } else if (state.labours.load[labour] > 0) {
    HeadForStore(context, unit, labour);
  } else {
    Rest(state.units, unit);
  }
}

// Takes up to `wanted` from a supply, and returns how much it got.
uint32_t TakeFrom(Supplies& supplies, EntityId id, uint32_t amount,
                  uint32_t wanted, std::vector<EntityId>& exhausted) {
  if (amount == 0) return wanted;
  const Row row = FindOrAddRow(supplies, id);
  uint32_t& taken = supplies.taken[row];
  const uint32_t got = std::min(wanted, amount - std::min(amount, taken));
  taken += got;
  if (taken >= amount) exhausted.push_back(id);
  return got;
}

}  // namespace

std::string_view SupplyObstacle(Context& context, PlayerNumber player,
                                Row site) {
  const Sites& sites = context.state.sites;
  const Stats& stats = context.statics.OfSite(sites.template_key[site]);
  if (stats.supply == v1::RESOURCE_UNSPECIFIED) {
    return "the target has nothing to gather";
  }
  if (stats.kind != v1::KIND_BUILDING) return "";
  if (sites.player[site] != player && sites.player[site] != kNature) {
    return "the target is another player's";
  }
  return IsFoundation(context.state, sites.id[site])
             ? "the target is not finished"
             : "";
}

std::optional<Row> NearestSupply(Context& context, PlayerNumber player,
                                 v1::Resource resource, Point place,
                                 int32_t reach, const SupplyFilter& wanted) {
  if (resource == v1::RESOURCE_UNSPECIFIED) return std::nullopt;
  context.sites.Refresh(context.state, context.statics);
  const Terrain& terrain = context.state.terrain;
  place = terrain.Clamp(place);
  reach = std::min(reach, 2 * terrain.side());
  // A search costs as much as its area, and most find something close by.
  for (int32_t ring = kNextSupplyReach;; ring *= 2) {
    const auto found =
        FindSupply(context, {player, resource, place, place, wanted},
                   std::min(ring, reach));
    if (found || ring >= reach) return found;
  }
}

void StartGathering(Context& context, Row unit, Row site) {
  State& state = context.state;
  const uint8_t resource =
      IndexOf(context.statics.OfSite(state.sites.template_key[site]).supply);
  const Row row = StartLabour(state, unit, Task::kGather, site);
  if (std::exchange(state.labours.resource[row], resource) != resource) {
    state.labours.load[row] = 0;
    state.labours.effort[row] = 0;
  }
}

void Gather(Context& context, Row unit, Row labour,
            std::vector<EntityId>& exhausted) {
  State& state = context.state;
  Labours& labours = state.labours;
  if (state.units.task[unit] == Task::kReturn) {
    return ReturnLoad(context, unit, labour);
  }
  const Stats& gatherer = *context.unit_stats[unit];
  const v1::Resource resource = ResourceAt(labours.resource[labour]);
  if (!gatherer.Gathers(resource)) return Rest(state.units, unit);
  if (labours.load[labour] >= gatherer.capacity) {
    return HeadForStore(context, unit, labour);
  }
  const std::optional<Row> site = context.FindSite(labours.site[labour]);
  if (!site) return MoveToNextSupply(context, unit, labour);
  const Stats& supply = context.statics.OfSite(state.sites.template_key[*site]);
  const bool usable =
      supply.supply == resource &&
      SupplyObstacle(context, state.units.player[unit], *site).empty();
  const Approach approach =
      usable ? ApproachSite(context, unit, *site) : Approach::kNoWay;
  if (approach == Approach::kNoWay) MoveToNextSupply(context, unit, labour);
  if (approach != Approach::kThere) return;
  const uint32_t effort =
      labours.effort[labour] + gatherer.gather_rates[IndexOf(resource)];
  labours.effort[labour] = effort % kEffortPerUnit;
  const uint32_t wanted = std::min<uint32_t>(
      effort / kEffortPerUnit, gatherer.capacity - labours.load[labour]);
  if (wanted == 0) return;
  labours.load[labour] += TakeFrom(state.supplies, labours.site[labour],
                                   supply.supply_amount, wanted, exhausted);
}

}  // namespace retake::rts
