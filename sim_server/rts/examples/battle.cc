#include "sim_server/rts/examples/battle.h"

#include <algorithm>
#include <array>

#include "common/ids.h"
#include "sim_server/rts/examples/generation.h"

namespace retake::rts {
namespace {

constexpr uint32_t kCompanyFiles = 16;
// From front to back.
constexpr std::array kCompanyRanks = {"spearman", "spearman", "cavalry",
                                      "archer", "archer"};
constexpr uint32_t kUnitsPerDuel = 2 * kCompanyFiles * kCompanyRanks.size();
constexpr int32_t kDuelSide = 64'000;
constexpr int32_t kSoldierSpacing = 2200;
constexpr int32_t kHalfNoMansLand = 18'000;
constexpr int32_t kTreeSpacing = 5000;
constexpr int32_t kBareBorder = 12'000;

// Adds two companies of `units` in all, and their orders.
void AddDuel(Battle& battle, Point centre, uint32_t units) {
  for (const uint32_t player : {1, 2}) {
    const int32_t rearward = player == 1 ? -1 : 1;
    v1::Input& input = battle.orders.emplace_back();
    input.set_id(battle.orders.size());
    v1::Order& order = *input.mutable_order();
    order.set_player(player);
    order.mutable_attack_move()->set_x(
        FromThousandths(centre.x - rearward * kHalfNoMansLand));
    order.mutable_attack_move()->set_z(FromThousandths(centre.z));
    const int32_t count = (units + 2 - player) / 2;
    for (int32_t i = 0; i < count; ++i) {
      const int32_t rank = i % kCompanyRanks.size();
      const int32_t file = i / kCompanyRanks.size();
      const Point offset = {
          rearward * (kHalfNoMansLand + rank * kSoldierSpacing),
          (file - int32_t{kCompanyFiles} / 2) * kSoldierSpacing};
      order.add_entities(AddObject(battle.scenario, kCompanyRanks[rank], player,
                                   centre + offset, 180 + rearward * 90));
    }
    if (count == 0) battle.orders.pop_back();
  }
}

// Plants square rings of trees, from the edge of the field outwards.
void AddWoods(v1::Scenario& scenario, Point centre, int32_t half_field,
              uint32_t trees) {
  for (int32_t half = half_field; trees > 0; half += kTreeSpacing) {
    for (int32_t along = -half; along < half; along += kTreeSpacing) {
      Point offset = {along, half};
      for (int side = 0; side < 4 && trees > 0; ++side, --trees) {
        offset = RightOf(offset);
        const Point scatter = {Draw(1, offset, 2000), Draw(2, offset, 2000)};
        AddObject(scenario, "tree", 0, centre + offset + scatter, 0);
      }
    }
  }
}

}  // namespace

Battle MakeBattle(const BattleSize& size) {
  const int32_t duels = (size.units + kUnitsPerDuel - 1) / kUnitsPerDuel;
  const int32_t columns = SquareRoot(std::max(0, duels - 1)) + 1;
  const int32_t field = columns * kDuelSide;
  const int32_t half_woods = field / 2 + kBareBorder;
  const int32_t side =
      SquareRoot(Square(2 * half_woods) + size.trees * Square(kTreeSpacing)) +
      2 * (kBareBorder + kTreeSpacing);
  const int32_t tiles = std::max<int32_t>(size.least_tiles, side / kTileMm + 1);
  Battle battle = {EmptyMap("Battle", tiles), {}};
  for (auto& [name, value] : *battle.scenario.mutable_templates()) {
    if (value.kind() == v1::KIND_UNIT) {
      value.set_health(value.health() * size.toughness);
    }
  }
  const Point centre = {tiles * kTileMm / 2, tiles * kTileMm / 2};
  const int32_t first = (kDuelSide - field) / 2;
  for (int32_t duel = 0; duel < duels; ++duel) {
    const Point offset = {first + duel % columns * kDuelSide,
                          first + duel / columns * kDuelSide};
    AddDuel(battle, centre + offset,
            std::min(kUnitsPerDuel, size.units - duel * kUnitsPerDuel));
  }
  AddWoods(battle.scenario, centre, half_woods, size.trees);
  return battle;
}

}  // namespace retake::rts
