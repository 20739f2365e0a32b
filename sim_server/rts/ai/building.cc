#include "sim_server/rts/ai/building.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "sim_server/rts/ai/plots.h"
#include "sim_server/rts/ai/workforce.h"
#include "sim_server/rts/systems/indexes.h"

namespace retake::rts::ai {
namespace {

using Use = absl::FunctionRef<bool(const Stats&)>;

// The ground next to the chief building is kept for farms.
constexpr int32_t kFarmland = 38'000;
constexpr int32_t kTownRadius = 130'000;
constexpr int32_t kStoreRadius = 24'000;
constexpr size_t kHandsPerBarracks = 11;
constexpr size_t kMostBarracks = 5;

bool IsTrainer(const Stats& building) { return !building.trains.empty(); }

bool IsStore(const Stats& building) {
  return building.stores != decltype(building.stores){};
}

const Stats* CheapestFor(const Turn& turn, Use use) {
  const Stats* cheapest = nullptr;
  for (const Stats* building : turn.assets.buildable) {
    if (use(*building) &&
        (cheapest == nullptr || PriceOf(*building) < PriceOf(*cheapest))) {
      cheapest = building;
    }
  }
  return cheapest;
}

size_t CountHoldings(const Turn& turn, Use use) {
  return std::count_if(
      turn.assets.buildings.begin(), turn.assets.buildings.end(),
      [&](const Holding& building) { return use(*building.stats); });
}

// The nearest hands that can walk to the place and are not building already.
std::vector<EntityId> CrewFor(Turn& turn, const Stats& building, Point place) {
  constexpr Tick kWorkPerBuilder = 20 * kTicksPerSecond;
  constexpr size_t kLargestCrew = 6;
  const Navigation& navigation = turn.context.navigation();
  const auto region = navigation.RegionNear(place);
  std::vector<std::pair<int64_t, EntityId>> free;
  for (const Member& hand : turn.assets.hands) {
    if (Lists(hand.stats->builds, building.name) &&
        turn.context.state.units.task[hand.row] != Task::kBuild &&
        navigation.RegionNear(hand.place) == region) {
      free.emplace_back(DistanceSquared(hand.place, place), hand.id);
    }
  }
  std::sort(free.begin(), free.end());
  std::vector<EntityId> crew(std::min<size_t>(
      {free.size(), kLargestCrew, 1 + building.build_ticks / kWorkPerBuilder}));
  for (size_t i = 0; i < crew.size(); ++i) crew[i] = free[i].second;
  return crew;
}

// Saves for the building, and founds it once it can be paid for.
void Found(Turn& turn, const Stats* building, Point anchor, int32_t least,
           int32_t most) {
  constexpr Tick kRetrySeconds = 20;
  if (building == nullptr) return;
  const uint64_t project = HashCombine(
      HashCombine(TemplateKeyOf(building->name), anchor.x), anchor.z);
  if (turn.command.IsPutOff(Decision::kBuild, project) ||
      !turn.budget.Claim(building->cost) || turn.founded) {
    return;
  }
  const std::optional<Point> plot =
      FindPlot(turn.context, *building, anchor, least, most);
  const std::vector<EntityId> crew =
      plot ? CrewFor(turn, *building, *plot) : std::vector<EntityId>();
  if (crew.empty()) {
    turn.command.PutOff(Decision::kBuild, project, kRetrySeconds);
    return;
  }
  v1::Order order;
  order.mutable_build()->set_template_(std::string(building->name));
  SetPlace(*order.mutable_build()->mutable_at(), *plot);
  if (!turn.command.Send(order, crew, Duty::kBuild, 0)) {
    turn.command.PutOff(Decision::kBuild, project, kRetrySeconds);
  }
  turn.founded = true;
  RefreshIndexes(turn.context);
}

void BuildChief(Turn& turn) {
  const auto is_chief = [&](const Stats& building) {
    return TrainsAny(turn.context, turn.assets.player, building, CanWork);
  };
  if (CountHoldings(turn, is_chief) > 0) return;
  const Stats* chief = CheapestFor(turn, [&](const Stats& building) {
    return is_chief(building) && IsStore(building);
  });
  if (chief == nullptr) chief = CheapestFor(turn, is_chief);
  if (chief == nullptr) return;
  // Saving up takes stores, so those come first.
  if (turn.budget.Covers(chief->cost) || CountHoldings(turn, IsStore) > 0) {
    Found(turn, chief, turn.assets.home, 0, kTownRadius);
  } else {
    turn.budget.Expect(chief->cost);
  }
}

void BuildHouse(Turn& turn) {
  const Assets& assets = turn.assets;
  const size_t trainers = CountHoldings(turn, IsTrainer);
  const size_t room_wanted = 3 + 2 * std::min(trainers, kMostBarracks);
  if (trainers == 0 ||
      assets.housing >= turn.context.statics.PopulationCap(assets.player)) {
    return;
  }
  const Stats* house = CheapestFor(
      turn, [](const Stats& building) { return building.housing > 0; });
  if (assets.housing < assets.population + room_wanted) {
    Found(turn, house, assets.home, kFarmland, kTownRadius);
  } else if (house != nullptr) {
    turn.budget.Expect(house->cost);
  }
}

void BuildStoreOrFarm(Turn& turn, v1::Resource resource) {
  const Stats* farm = CheapestFor(
      turn, [&](const Stats& building) { return building.supply == resource; });
  const bool stored = CountHoldings(turn, [&](const Stats& building) {
                        return building.stores[IndexOf(resource)];
                      }) > 0;
  if (farm != nullptr && stored && LacksNearbySupply(turn, resource)) {
    Found(turn, farm, NearestStore(turn, resource, turn.assets.home)->place, 0,
          kTownRadius);
    return;
  }
  if (const auto supply = SupplyFarFromStores(turn, resource)) {
    const Stats* store = CheapestFor(turn, [&](const Stats& building) {
      return building.stores[IndexOf(resource)];
    });
    Found(turn, store, *supply, 0, kStoreRadius);
  }
}

}  // namespace

void TendFoundations(Turn& turn) {
  const std::vector<EntityId>& tended = turn.context.state.labours.site;
  for (const Holding& building : turn.assets.buildings) {
    if (building.finished ||
        std::find(tended.begin(), tended.end(), building.id) != tended.end()) {
      continue;
    }
    const auto crew = CrewFor(turn, *building.stats, building.place);
    if (crew.empty()) {
      // So that it stands in the way of no other plan.
      turn.command.Shun(building.id);
      continue;
    }
    v1::Order order;
    order.mutable_repair()->set_target(building.id);
    turn.command.Send(order, crew, Duty::kBuild, building.id);
  }
}

void BuildNecessities(Turn& turn) {
  BuildChief(turn);
  BuildHouse(turn);
  // Wood first, since that is what stores are usually made of.
  for (const v1::Resource resource : {v1::RESOURCE_WOOD, v1::RESOURCE_FOOD,
                                      v1::RESOURCE_METAL, v1::RESOURCE_STONE}) {
    BuildStoreOrFarm(turn, resource);
  }
}

void BuildForWar(Turn& turn) {
  const Assets& assets = turn.assets;
  const auto is_barracks = [&](const Stats& building) {
    return TrainsAny(turn.context, assets.player, building, IsSoldier);
  };
  const size_t owned = CountHoldings(turn, is_barracks);
  const Stats* barracks = CheapestFor(turn, is_barracks);
  if (barracks != nullptr && owned < kMostBarracks) {
    Amounts plenty = barracks->cost;
    for (uint32_t& amount : plenty) amount *= 3;
    const bool trains_nothing = CountHoldings(turn, IsTrainer) == 0;
    if (trains_nothing || owned < assets.hands.size() / kHandsPerBarracks ||
        turn.budget.Covers(plenty)) {
      Found(turn, barracks, assets.home, kFarmland, kTownRadius);
      return;
    }
  }
  if (owned < 2) return;
  // What is left over buys one of each building that offers something new.
  const Stats* novelty = CheapestFor(turn, [&](const Stats& building) {
    return (!building.researches.empty() || is_barracks(building)) &&
           turn.budget.Covers(building.cost) &&
           CountHoldings(turn, [&](const Stats& held) {
             return held.name == building.name;
           }) == 0;
  });
  Found(turn, novelty, assets.home, kFarmland, kTownRadius);
}

}  // namespace retake::rts::ai
