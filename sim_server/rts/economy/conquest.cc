#include "sim_server/rts/economy/conquest.h"

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/players.h"

namespace retake::rts {
namespace {

bool CanStillTrain(Context& context, PlayerNumber player) {
  const Sites& sites = context.state.sites;
  for (Row row = 0; row < RowCount(sites); ++row) {
    if (sites.player[row] == player &&
        !context.statics.OfSite(sites.template_key[row]).trains.empty() &&
        !IsFoundation(context.state, sites.id[row])) {
      return true;
    }
  }
  return false;
}

}  // namespace

void JudgeConquest(Context& context) {
  if (context.statics.Victory() != v1::VICTORY_CONQUEST) return;
  const State& state = context.state;
  PlayerMask with_units = 0;
  for (const PlayerNumber player : state.units.player)
    with_units |= MaskOf(player);
  std::vector<PlayerNumber> left;
  PlayerMask left_mask = 0;
  for (PlayerNumber player = 1; player <= kMaxPlayers; ++player) {
    if (!context.statics.HasPlayer(player) ||
        FateOf(state, player) != Fate::kPlaying) {
      continue;
    }
    if ((with_units & MaskOf(player)) != 0 || CanStillTrain(context, player)) {
      left.push_back(player);
      left_mask |= MaskOf(player);
    } else {
      SetFate(context, player, Fate::kDefeated,
              "has no units, and no building that trains any");
    }
  }
  for (const PlayerNumber player : left) {
    if ((RelationsOf(context, player).enemies & left_mask) != 0) return;
  }
  for (const PlayerNumber player : left) {
    SetFate(context, player, Fate::kWon, "has no enemy left");
  }
}

}  // namespace retake::rts
