#include "sim_server/rts/ai/training.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/economy/production.h"

namespace retake::rts::ai {
namespace {

constexpr uint32_t kMostWorkers = 42;
// With fewer, everything goes into more of them.
constexpr uint32_t kWorkersBeforeWar = 16;

uint32_t WorkersWanted(Turn& turn) {
  return std::min(
      kMostWorkers,
      1 + turn.context.statics.PopulationCap(turn.assets.player) / 3);
}

Row QueuedAt(const Turn& turn, const Holding& building) {
  return QueueOf(turn.context.state.jobs, building.id).size();
}

bool StillGrowing(Turn& turn) {
  const Assets& assets = turn.assets;
  return assets.workers < std::min(kWorkersBeforeWar, WorkersWanted(turn)) &&
         !assets.buildable.empty() &&
         std::any_of(assets.buildings.begin(), assets.buildings.end(),
                     [&](const Holding& building) {
                       return QueuedAt(turn, building) > 0 &&
                              TrainsAny(turn.context, assets.player,
                                        *building.stats, IsWorker);
                     });
}

std::vector<const Stats*> OnOffer(Turn& turn, const Holding& building,
                                  bool (*wanted)(const Stats&)) {
  if (!building.finished) return {};
  auto units = TrainableAt(turn.context, turn.assets.player, *building.stats);
  std::erase_if(units, [&](const Stats* unit) { return !wanted(*unit); });
  return units;
}

void Enlist(Turn& turn, const Holding& building, const Stats& unit) {
  Assets& assets = turn.assets;
  const uint32_t limit = std::min(
      assets.housing, turn.context.statics.PopulationCap(assets.player));
  if (QueuedAt(turn, building) > 1 ||
      assets.population + unit.population > limit ||
      !turn.budget.Claim(unit.cost)) {
    return;
  }
  v1::Order order;
  order.mutable_train()->set_template_(std::string(unit.name));
  if (!turn.command.Give(order, std::array{building.id})) return;
  assets.population += unit.population;
  if (IsWorker(unit)) ++assets.workers;
}

size_t CountOfKind(const Turn& turn, const Stats& unit) {
  const std::vector<Member>& soldiers = turn.assets.soldiers;
  const Jobs& jobs = turn.context.state.jobs;
  const TemplateKey key = TemplateKeyOf(unit.name);
  size_t count = std::count_if(
      soldiers.begin(), soldiers.end(), [&](const Member& soldier) {
        return turn.context.state.units.template_key[soldier.row] == key;
      });
  for (Row job = 0; job < RowCount(jobs); ++job) {
    if (jobs.player[job] == turn.assets.player &&
        jobs.template_key[job] == key) {
      ++count;
    }
  }
  return count;
}

}  // namespace

void TrainWorkers(Turn& turn) {
  for (const Holding& building : turn.assets.buildings) {
    const auto units = OnOffer(turn, building, IsWorker);
    if (units.empty() || turn.assets.workers >= WorkersWanted(turn)) continue;
    const Stats& worker = **std::min_element(
        units.begin(), units.end(), [](const Stats* a, const Stats* b) {
          return std::tuple(a->builds.empty(), PriceOf(*a)) <
                 std::tuple(b->builds.empty(), PriceOf(*b));
        });
    for (int ahead = 0; ahead < 4; ++ahead) turn.budget.Expect(worker.cost);
    Enlist(turn, building, worker);
  }
}

void ResearchTechnology(Turn& turn) {
  const Assets& assets = turn.assets;
  const State& state = turn.context.state;
  if (turn.threatened || StillGrowing(turn) ||
      turn.command.IsPutOff(Decision::kResearch, 0)) {
    return;
  }
  const auto price = [](const Technology& technology) {
    return std::accumulate(technology.cost.begin(), technology.cost.end(),
                           uint64_t{0});
  };
  const Technology* cheapest = nullptr;
  EntityId school = 0;
  for (const Holding& building : assets.buildings) {
    if (!building.finished) continue;
    for (const std::string_view name : building.stats->researches) {
      const Technology* offer =
          turn.context.statics.TechnologyOf(assets.player, name);
      if (offer == nullptr ||
          (cheapest != nullptr && price(*offer) >= price(*cheapest)) ||
          HasTechnology(state, assets.player, name) ||
          !HasTechnologies(state, assets.player, offer->prerequisites)) {
        continue;
      }
      cheapest = offer;
      school = building.id;
    }
  }
  if (cheapest == nullptr || !turn.budget.Claim(cheapest->cost)) return;
  // The pause leaves the army its share.
  constexpr Tick kSecondsBetween = 30;
  turn.command.PutOff(Decision::kResearch, 0,
                      cheapest->ticks / kTicksPerSecond + kSecondsBetween);
  if (!ResearchObstacle(turn.context, LowerBound(state.sites, school),
                        cheapest->name)
           .empty()) {
    return;
  }
  v1::Order order;
  order.mutable_research()->set_technology(std::string(cheapest->name));
  turn.command.Give(order, std::array{school});
}

void TrainSoldiers(Turn& turn) {
  if (!turn.threatened && StillGrowing(turn)) return;
  for (const Holding& building : turn.assets.buildings) {
    const auto units = OnOffer(turn, building, IsSoldier);
    if (units.empty()) continue;
    // It waits for no kind while another can be had.
    const auto rank = [&](const Stats* unit) {
      return std::tuple(!turn.budget.Covers(unit->cost),
                        CountOfKind(turn, *unit));
    };
    const Stats& soldier = **std::min_element(
        units.begin(), units.end(),
        [&](const Stats* a, const Stats* b) { return rank(a) < rank(b); });
    for (const Stats* unit : units) turn.budget.Expect(unit->cost);
    Enlist(turn, building, soldier);
  }
}

}  // namespace retake::rts::ai
