#include "tests/benchmarks/stepping.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <map>
#include <utility>
#include <vector>

#include "common/status.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/examples/battle.h"
#include "sim_server/rts/examples/generation.h"
#include "tests/benchmarks/timing.h"

namespace retake::benchmarks {
namespace {

// The layout of Combat Demo (Huge), in metres.
constexpr int32_t kDemoCompanies = 8;
constexpr int32_t kDemoMiddle = 192;
constexpr int32_t kDemoFirstCompany = 128;
constexpr int32_t kDemoCompanySpacing = 42;
constexpr int32_t kDemoGoalBeyondMiddle = 58;
constexpr int kDemoUnits = 1264;

struct DemoBlock {
  const char* template_name;
  int32_t metres_from_middle;
  int32_t files;
  int32_t ranks;
  int32_t file_mm;
};
constexpr std::array kDemoBlocks = {DemoBlock{"spearman", 52, 16, 4, 2100},
                                    DemoBlock{"archer", 46, 8, 1, 5000},
                                    DemoBlock{"archer", 48, 7, 1, 5000}};

double ThreadMilliseconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 +
         static_cast<double>(now.tv_nsec) / 1e6;
}

constexpr int kRuns = 5;

// From tick 0, without Init.
absl::StatusOr<double> SteppingMilliseconds(const Game& game,
                                            const rts::Battle& battle,
                                            Tick ticks) {
  ASSIGN_OR_RETURN(const RevisionPtr revision, Admit(battle.scenario, game));
  ASSIGN_OR_RETURN(const auto world, game.Init(revision, {}));
  const double began = ThreadMilliseconds();
  RETURN_IF_ERROR(world->Step(ticks, battle.orders, {}));
  return ThreadMilliseconds() - began;
}

std::vector<v1::Input> DemoOrders(const v1::Scenario& battle) {
  std::map<std::pair<uint32_t, int32_t>, std::vector<EntityId>> companies;
  for (const auto& [uuid, entity] : battle.entities()) {
    const int32_t company =
        std::lround((entity.z() - kDemoFirstCompany) / kDemoCompanySpacing);
    companies[{entity.player(), company}].push_back(EntityIdOf(uuid));
  }
  std::vector<v1::Input> inputs;
  for (auto& [company, ids] : companies) {
    std::ranges::sort(ids);
    v1::Input& input = inputs.emplace_back();
    input.set_id(inputs.size());
    v1::Order& order = *input.mutable_order();
    order.set_player(company.first);
    order.mutable_entities()->Add(ids.begin(), ids.end());
    order.mutable_attack_move()->set_x(
        kDemoMiddle + (company.first == 1 ? 1 : -1) * kDemoGoalBeyondMiddle);
    order.mutable_attack_move()->set_z(kDemoFirstCompany +
                                       company.second * kDemoCompanySpacing);
  }
  return inputs;
}

void AddDemoCompany(v1::Scenario& scenario, uint32_t player, int32_t z) {
  const int32_t rearward = player == 1 ? -1 : 1;
  for (const DemoBlock& block : kDemoBlocks) {
    for (int32_t i = 0; i < block.files * block.ranks; ++i) {
      const int32_t depth = block.metres_from_middle + 3 * (i / block.files);
      const int32_t aside =
          (2 * (i % block.files) + 1 - block.files) * block.file_mm / 2;
      rts::AddObject(
          scenario, block.template_name, player,
          rts::Metres(kDemoMiddle + rearward * depth, z) + rts::Point{0, aside},
          180 + rearward * 90);
    }
  }
}

}  // namespace

absl::StatusOr<double> BattleMsPerGameSecond(const Game& game,
                                             const v1::Scenario& battle) {
  constexpr Tick kSeconds = 80;
  if (battle.entities_size() != kDemoUnits) {
    return BadInput("the battle has {} entities, not {}",
                    battle.entities_size(), kDemoUnits);
  }
  const Tick ticks = kSeconds * 1000 / game.info().rules().tick_ms();
  Samples runs(kRuns);
  for (double& run : runs) {
    ASSIGN_OR_RETURN(
        run, SteppingMilliseconds(game, {battle, DemoOrders(battle)}, ticks));
  }
  return Median(runs) / kSeconds;
}

v1::Scenario StandInBattle() {
  v1::Scenario scenario = rts::EmptyMap("Stand-in battle", 144);
  for (int32_t company = 0; company < kDemoCompanies; ++company) {
    for (const uint32_t player : {1, 2}) {
      AddDemoCompany(scenario, player,
                     kDemoFirstCompany + company * kDemoCompanySpacing);
    }
  }
  return scenario;
}

absl::StatusOr<double> TenfoldTickCost(const Game& game) {
  // The approach, the clash and the first deaths.
  constexpr Tick kTicks = 300;
  const auto cost = [&](uint32_t units) {
    return SteppingMilliseconds(
        game, rts::MakeBattle({.units = units, .toughness = 3}), kTicks);
  };
  // In turns, so that the machine's moods weigh on both alike.
  Samples ratios(2 * kRuns + 1);
  for (double& ratio : ratios) {
    ASSIGN_OR_RETURN(const double before, cost(1280));
    ASSIGN_OR_RETURN(const double many, cost(12'800));
    ASSIGN_OR_RETURN(const double after, cost(1280));
    ratio = 2 * many / (before + after);
  }
  return Median(ratios);
}

}  // namespace retake::benchmarks
