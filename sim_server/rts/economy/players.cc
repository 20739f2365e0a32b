#include "sim_server/rts/economy/players.h"

#include <algorithm>
#include <array>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/state/type_memo.h"

namespace retake::rts {
namespace {

// Lets a player with no housing train a few units.
constexpr uint32_t kBaseHousing = 10;
constexpr std::array kStockColumns = {&Players::food, &Players::wood,
                                      &Players::stone, &Players::metal};

// A player who was added during the test has no row until it is needed.
Row RowOfPlayer(State& state, PlayerNumber player) {
  return FindOrAddRow(state.players, player);
}

}  // namespace

Amounts StockOf(const State& state, PlayerNumber player) {
  Amounts stock = {};
  if (const std::optional<Row> row = FindRow(state.players, player)) {
    for (size_t i = 0; i < stock.size(); ++i) {
      stock[i] = (state.players.*kStockColumns[i])[*row];
    }
  }
  return stock;
}

void AddToStock(State& state, PlayerNumber player, v1::Resource resource,
                int64_t amount) {
  if (player == kNature || amount == 0) return;
  const Row row = RowOfPlayer(state, player);
  uint32_t& stock = (state.players.*kStockColumns[IndexOf(resource)])[row];
  stock = std::clamp<int64_t>(stock + amount, 0, kLargestStock);
}

void Pay(State& state, PlayerNumber player, const Amounts& cost) {
  for (size_t i = 0; i < cost.size(); ++i) {
    AddToStock(state, player, ResourceAt(i), -int64_t{cost[i]});
  }
}

void Refund(State& state, PlayerNumber player, const Amounts& cost) {
  for (size_t i = 0; i < cost.size(); ++i) {
    AddToStock(state, player, ResourceAt(i), cost[i]);
  }
}

Population PopulationOf(const State& state, Statics& statics,
                        PlayerNumber player) {
  Population population = {.limit = kBaseHousing};
  TypeMemo<const Stats*> known;
  const auto count = [&](const auto& table) {
    for (Row row = 0; row < RowCount(table); ++row) {
      if (table.player[row] != player) continue;
      const TemplateKey key = table.template_key[row];
      const Stats& stats = *known.Get(
          key, player, [&] { return &statics.Of(state, player, key); });
      population.used += stats.population;
      if (stats.housing > 0 && !IsFoundation(state, table.id[row])) {
        population.limit += stats.housing;
      }
    }
  };
  count(state.units);
  count(state.sites);
  population.limit = std::min(population.limit, statics.PopulationCap(player));
  return population;
}

bool HasTechnology(const State& state, PlayerNumber player,
                   std::string_view name) {
  return FindRow(state.technologies,
                 Technologies::IdOf(player, TechnologyKeyOf(name)))
      .has_value();
}

bool HasTechnologies(const State& state, PlayerNumber player,
                     const Names& names) {
  return std::all_of(names.begin(), names.end(), [&](std::string_view name) {
    return HasTechnology(state, player, name);
  });
}

void GrantTechnology(State& state, PlayerNumber player, TechnologyKey key,
                     Tick since) {
  Technologies granted;
  AppendRow(granted, Technologies::IdOf(player, key));
  granted.since.Edit()[0] = since;
  InsertRows(state.technologies, granted);
}

Relations RelationsOf(const State& state, Statics& statics,
                      PlayerNumber player) {
  Relations relations = statics.AuthoredRelationsOf(player);
  const Players& players = state.players;
  const std::optional<Row> row = FindRow(players, player);
  if (!row || players.changed_stances[*row] == 0) return relations;
  const PlayerMask changed =
      players.changed_stances[*row] & statics.Players() & ~MaskOf(player);
  return {
      (relations.enemies & ~changed) | (players.new_enemies[*row] & changed),
      (relations.allies & ~changed) | (players.new_allies[*row] & changed)};
}

void SetStance(State& state, PlayerNumber player, PlayerNumber towards,
               v1::Stance stance) {
  if (player == kNature || towards == kNature || player == towards) return;
  const Row row = RowOfPlayer(state, player);
  Players& players = state.players;
  const PlayerMask other = MaskOf(towards);
  players.changed_stances[row] |= other;
  players.new_enemies[row] &= ~other;
  players.new_allies[row] &= ~other;
  if (stance == v1::STANCE_ALLY) {
    players.new_allies[row] |= other;
  } else if (stance != v1::STANCE_NEUTRAL) {
    players.new_enemies[row] |= other;
  }
}

Fate FateOf(const State& state, PlayerNumber player) {
  const std::optional<Row> row = FindRow(state.players, player);
  return row ? state.players.fate[*row] : Fate::kPlaying;
}

void SetFate(Context& context, PlayerNumber player, Fate fate,
             std::string_view reason) {
  State& state = context.state;
  if (player == kNature || fate == Fate::kPlaying ||
      FateOf(state, player) != Fate::kPlaying) {
    return;
  }
  const Row row = RowOfPlayer(state, player);
  state.players.fate[row] = fate;
  Announce(
      context,
      fate == Fate::kWon ? v1::Event::TYPE_VICTORY : v1::Event::TYPE_DEFEAT, 0,
      player, "", reason);
}

}  // namespace retake::rts
