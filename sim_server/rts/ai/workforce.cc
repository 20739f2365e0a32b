#include "sim_server/rts/ai/workforce.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "sim_server/rts/economy/gathering.h"
#include "sim_server/rts/economy/players.h"

namespace retake::rts::ai {
namespace {

constexpr int32_t kShortWalk = 36'000;
constexpr int32_t kLongestWalk = 8 * kShortWalk;
constexpr int kGatherersPerSupply = 4;
// Bounds the path searches of one turn.
constexpr int kMostAssignments = 12;

// The row of the labour of a hand that gathers.
std::optional<Row> HarvestOf(const Turn& turn, const Member& hand) {
  const State& state = turn.context.state;
  const Task task = state.units.task[hand.row];
  if (task != Task::kGather && task != Task::kReturn) return std::nullopt;
  return FindRow(state.labours, hand.id);
}

bool HasRoom(const Turn& turn, Row site) {
  const State& state = turn.context.state;
  const EntityId id = state.sites.id[site];
  const Stats& stats =
      turn.context.statics.OfSite(state.sites.template_key[site]);
  // Gatherers stand round a feature, so a wide one has room for more.
  const int32_t round =
      stats.kind == v1::KIND_FEATURE ? stats.radius * 3 / 1000 : 0;
  return !turn.command.Shuns(id) &&
         std::count(state.labours.site.begin(), state.labours.site.end(), id) <
             std::max(kGatherersPerSupply, round);
}

std::optional<Row> FreeSupply(Turn& turn, v1::Resource resource, Point place,
                              int32_t reach) {
  return NearestSupply(turn.context, turn.assets.player, resource, place, reach,
                       [&](Row site) { return HasRoom(turn, site); });
}

// The free supply that is nearest to a store, or else one of the player's own.
std::optional<Row> SupplyByStores(Turn& turn, v1::Resource resource) {
  const Sites& sites = turn.context.state.sites;
  std::optional<Row> best;
  int32_t reach = kShortWalk;
  for (const Holding& store : turn.assets.buildings) {
    if (!store.finished || !store.stats->stores[IndexOf(resource)]) continue;
    if (const auto site = FreeSupply(turn, resource, store.place, reach)) {
      best = site;
      reach = std::min(reach, Length(sites.position[*site] - store.place));
    }
  }
  for (const Holding& farm : turn.assets.buildings) {
    if (best || !farm.finished || farm.stats->supply != resource) continue;
    const std::optional<Row> site = FindRow(sites, farm.id);
    if (site && HasRoom(turn, *site)) best = site;
  }
  return best;
}

// Looks ever further from home, and after a failure not again for a while.
std::optional<Row> SupplyAfield(Turn& turn, v1::Resource resource) {
  constexpr Tick kRetrySeconds = 30;
  if (turn.command.IsPutOff(Decision::kSeek, resource)) return std::nullopt;
  for (int32_t reach = 2 * kShortWalk; reach <= kLongestWalk; reach *= 2) {
    if (const auto site = FreeSupply(turn, resource, turn.assets.home, reach)) {
      return site;
    }
  }
  turn.command.PutOff(Decision::kSeek, resource, kRetrySeconds);
  return std::nullopt;
}

bool SendToGather(Turn& turn, const Member& hand, v1::Resource resource) {
  if (!hand.stats->Gathers(resource)) return false;
  const Holding* store = NearestStore(turn, resource, hand.place);
  if (store == nullptr || !store->finished) return false;
  const Navigation& navigation = turn.context.navigation();
  if (navigation.RegionNear(store->place) !=
      navigation.RegionNear(hand.place)) {
    return false;
  }
  std::optional<Row> site = SupplyByStores(turn, resource);
  if (!site) site = SupplyAfield(turn, resource);
  if (!site) return false;
  const EntityId supply = turn.context.state.sites.id[*site];
  v1::Order order;
  order.mutable_gather()->set_target(supply);
  turn.command.Send(order, std::array{hand.id}, Duty::kGather, supply);
  return true;
}

// For each resource, how many more gatherers it should have, in hundredths.
using Shortages = std::array<int64_t, 4>;
constexpr int64_t kOneGatherer = 100;

Shortages ShortagesOf(const Turn& turn) {
  // With nothing to buy, a little of everything is put by.
  constexpr int64_t kLeastDemand = 10;
  constexpr uint64_t kGreatestDemand = 1'000'000;
  const Amounts stock = StockOf(turn.context.state, turn.assets.player);
  Shortages shortages = {};
  int64_t total = 0;
  for (size_t i = 0; i < shortages.size(); ++i) {
    const int64_t demand =
        kLeastDemand + std::min(turn.budget.demand(i), kGreatestDemand);
    shortages[i] =
        1 + 1000 * demand * demand / (demand + 2 * int64_t{stock[i]});
    total += shortages[i];
  }
  const auto hands = static_cast<int64_t>(turn.assets.hands.size());
  for (int64_t& share : shortages) share = share * kOneGatherer * hands / total;
  for (const Member& hand : turn.assets.hands) {
    if (const auto labour = HarvestOf(turn, hand)) {
      shortages[turn.context.state.labours.resource[*labour]] -= kOneGatherer;
    }
  }
  return shortages;
}

std::array<size_t, 4> ScarcestFirst(const Shortages& shortages) {
  std::array<size_t, 4> order = {0, 1, 2, 3};
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return shortages[a] > shortages[b];
  });
  return order;
}

void Rebalance(Turn& turn, const Shortages& shortages) {
  constexpr Tick kSettleSeconds = 4;
  if (turn.command.IsPutOff(Decision::kRebalance, 0)) return;
  const std::array<size_t, 4> order = ScarcestFirst(shortages);
  const size_t plentiful = order.back();
  const Labours& labours = turn.context.state.labours;
  for (const Member& hand : turn.assets.hands) {
    const std::optional<Row> labour = HarvestOf(turn, hand);
    // A load would be lost.
    if (!labour || labours.resource[*labour] != plentiful ||
        labours.load[*labour] > 1) {
      continue;
    }
    for (const size_t scarce : order) {
      if (shortages[scarce] - shortages[plentiful] < 3 * kOneGatherer) return;
      turn.command.PutOff(Decision::kRebalance, 0, kSettleSeconds);
      if (SendToGather(turn, hand, ResourceAt(scarce))) return;
    }
  }
}

}  // namespace

const Holding* NearestStore(const Turn& turn, v1::Resource resource,
                            Point place) {
  const Holding* nearest = nullptr;
  const auto rank = [&](const Holding& store) {
    return std::pair(!store.finished, DistanceSquared(store.place, place));
  };
  for (const Holding& store : turn.assets.buildings) {
    if (store.stats->stores[IndexOf(resource)] &&
        (nearest == nullptr || rank(store) < rank(*nearest))) {
      nearest = &store;
    }
  }
  return nearest;
}

bool LacksNearbySupply(Turn& turn, v1::Resource resource) {
  const std::vector<Holding>& buildings = turn.assets.buildings;
  const auto coming = [&](const Holding& farm) {
    return !farm.finished && farm.stats->supply == resource;
  };
  return std::none_of(buildings.begin(), buildings.end(), coming) &&
         !SupplyByStores(turn, resource);
}

std::optional<Point> SupplyFarFromStores(Turn& turn, v1::Resource resource) {
  const State& state = turn.context.state;
  if (NearestStore(turn, resource, turn.assets.home) == nullptr) {
    const auto site = SupplyAfield(turn, resource);
    if (!site) return std::nullopt;
    return state.sites.position[*site];
  }
  const auto is_served = [&](Point place) {
    const std::vector<Holding>& all = turn.assets.buildings;
    return std::any_of(all.begin(), all.end(), [&](const Holding& store) {
      return store.stats->stores[IndexOf(resource)] &&
             Within(store.place, place, kShortWalk);
    });
  };
  std::vector<Point> far;
  for (const Member& hand : turn.assets.hands) {
    const std::optional<Row> labour = HarvestOf(turn, hand);
    if (labour && state.labours.resource[*labour] == IndexOf(resource) &&
        !is_served(state.labours.site_place[*labour])) {
      far.push_back(state.labours.site_place[*labour]);
    }
  }
  // A store does not pay for itself by a gatherer or two.
  constexpr int kGatherersPerStore = 3;
  for (const Point place : far) {
    const auto shares = [&](Point other) {
      return Within(place, other, kShortWalk / 2);
    };
    if (std::count_if(far.begin(), far.end(), shares) >= kGatherersPerStore)
      return place;
  }
  return std::nullopt;
}

void AssignGatherers(Turn& turn) {
  constexpr Tick kRetrySeconds = 10;
  Shortages shortages = ShortagesOf(turn);
  int assignments = 0;
  for (const Member& hand : turn.assets.hands) {
    if (!IsIdle(turn.context, hand) ||
        turn.command.IsPutOff(Decision::kEmploy, hand.id)) {
      continue;
    }
    if (++assignments > kMostAssignments) return;
    for (const size_t resource : ScarcestFirst(shortages)) {
      if (!SendToGather(turn, hand, ResourceAt(resource))) continue;
      shortages[resource] -= kOneGatherer;
      break;
    }
    if (IsIdle(turn.context, hand)) {
      turn.command.PutOff(Decision::kEmploy, hand.id, kRetrySeconds);
    }
  }
  Rebalance(turn, shortages);
}

}  // namespace retake::rts::ai
