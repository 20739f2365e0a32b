#ifndef SIM_SERVER_RTS_ECONOMY_PLAYERS_H_
#define SIM_SERVER_RTS_ECONOMY_PLAYERS_H_

#include <cstdint>
#include <string_view>

#include "sim_server/rts/systems/context.h"

// What a player has, and where they stand. Numbers must not exceed kMaxPlayers.
namespace retake::rts {

Amounts StockOf(const State& state, PlayerNumber player);
// Stops at 0 and at kLargestStock. Nature has no stock.
void AddToStock(State& state, PlayerNumber player, v1::Resource resource,
                int64_t amount);
void Pay(State& state, PlayerNumber player, const Amounts& cost);
void Refund(State& state, PlayerNumber player, const Amounts& cost);

struct Population {
  uint32_t used = 0;
  uint32_t limit = 0;
};
// Looks at every entity, so keep the result.
Population PopulationOf(const State& state, Statics& statics,
                        PlayerNumber player);

bool HasTechnology(const State& state, PlayerNumber player,
                   std::string_view name);
bool HasTechnologies(const State& state, PlayerNumber player,
                     const Names& names);
void GrantTechnology(State& state, PlayerNumber player, TechnologyKey key,
                     Tick since);

// The scenario's stances, under those taken in play.
Relations RelationsOf(const State& state, Statics& statics,
                      PlayerNumber player);
inline Relations RelationsOf(Context& context, PlayerNumber player) {
  return RelationsOf(context.state, context.statics, player);
}
// Does nothing for nature, or for a player towards themselves.
void SetStance(State& state, PlayerNumber player, PlayerNumber towards,
               v1::Stance stance);

Fate FateOf(const State& state, PlayerNumber player);
// Reports a victory or defeat, with `reason` as its text. A fate is final, so
// this does nothing to a player who has one.
void SetFate(Context& context, PlayerNumber player, Fate fate,
             std::string_view reason);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_PLAYERS_H_
