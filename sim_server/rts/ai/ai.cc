#include "sim_server/rts/ai/ai.h"

#include <fmt/format.h>

#include "common/limits.h"
#include "sim_server/rts/ai/army.h"
#include "sim_server/rts/ai/building.h"
#include "sim_server/rts/ai/training.h"
#include "sim_server/rts/ai/workforce.h"
#include "sim_server/rts/economy/players.h"

namespace retake::rts {
namespace {

bool IsPlayedByAi(Context& context, PlayerNumber player) {
  return context.statics.HasPlayer(player) &&
         FateOf(context.state, player) == Fate::kPlaying &&
         PlayerIn(
             context.statics.data().Read(fmt::format("players.{}.ai", player)),
             player)
             .ai();
}

}  // namespace

void RunAi(Context& context) {
  const auto player =
      static_cast<PlayerNumber>(1 + context.state.tick % kMaxPlayers);
  if (!IsPlayedByAi(context, player)) return;
  ai::Command command(context, player);
  command.Review();
  ai::Turn turn = {context, command, ai::AssetsOf(context, command, player),
                   ai::Budget(StockOf(context.state, player))};
  // In order of their claims on the stock and on the units.
  ai::Defend(turn);
  ai::TendFoundations(turn);
  if (turn.threatened) ai::TrainSoldiers(turn);
  ai::BuildNecessities(turn);
  ai::TrainWorkers(turn);
  ai::BuildForWar(turn);
  ai::ResearchTechnology(turn);
  if (!turn.threatened) ai::TrainSoldiers(turn);
  ai::AssignGatherers(turn);
  ai::Raid(turn);
}

}  // namespace retake::rts
