#include "sim_server/rts/mission/effects.h"

#include <array>

#include "common/status.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/mission/entity_effects.h"
#include "sim_server/rts/mission/fade.h"
#include "sim_server/rts/mission/gui_effects.h"
#include "sim_server/rts/mission/named_rows.h"
#include "sim_server/rts/mission/selection.h"
#include "sim_server/rts/mission/variables.h"
#include "sim_server/rts/script/script_call.h"
#include "sim_server/rts/systems/indexes.h"

namespace retake::rts {
namespace {

void GrantResources(Context& context, const v1::Effect::Stock& stock,
                    const Cause& cause) {
  if (!IsPlayerThere(context, stock.player(), cause)) return;
  const std::array amounts = {stock.food(), stock.wood(), stock.stone(),
                              stock.metal()};
  for (size_t i = 0; i < amounts.size(); ++i) {
    AddToStock(context.state, stock.player(), ResourceAt(i), amounts[i]);
  }
}

void ChangeStance(Context& context, const v1::Effect::Diplomacy& change,
                  const Cause& cause) {
  if (!IsPlayerThere(context, change.player(), cause) ||
      !IsPlayerThere(context, change.towards(), cause)) {
    return;
  }
  SetStance(context.state, change.player(), change.towards(), change.stance());
  if (change.mutual()) {
    SetStance(context.state, change.towards(), change.player(),
              change.stance());
  }
}

void SwitchTrigger(Context& context, std::string_view name, bool enabled,
                   const Cause& cause) {
  if (!context.mission.HasTrigger(name)) {
    SkipEffect(context, cause, "there is no trigger " + Quoted(name));
    return;
  }
  Triggers& triggers = context.state.triggers;
  Assign(triggers.enabled, RowNamed(triggers, name), enabled);
}

// Whether the player and one of `others` hold each other as allies.
bool IsAllyOfAny(Context& context, PlayerNumber player, PlayerMask others) {
  const PlayerMask allies = RelationsOf(context, player).allies & others;
  for (PlayerNumber other = 1; other <= kMaxPlayers; ++other) {
    if ((allies & MaskOf(other)) != 0 &&
        (RelationsOf(context, other).allies & MaskOf(player)) != 0) {
      return true;
    }
  }
  return false;
}

void EndGame(Context& context, const v1::Effect::EndGame& end,
             const Cause& cause) {
  const auto mask_of = [&](const auto& numbers) {
    PlayerMask mask = 0;
    for (const uint32_t number : numbers) {
      if (IsPlayerThere(context, number, cause)) mask |= MaskOf(number);
    }
    return mask;
  };
  const PlayerMask winners = mask_of(end.winners());
  const PlayerMask losers = mask_of(end.losers());
  const std::string reason = "by trigger " + Quoted(cause.trigger);
  for (PlayerNumber player = 1; player <= kMaxPlayers; ++player) {
    if ((losers & MaskOf(player)) != 0) {
      SetFate(context, player, Fate::kDefeated, reason);
    } else if (winners != 0 && context.statics.HasPlayer(player)) {
      const bool wins = IsAllyOfAny(context, player, winners);
      SetFate(context, player, wins ? Fate::kWon : Fate::kDefeated, reason);
    }
  }
}

// Any effect but a spawn.
absl::Status ApplyChange(Context& context, const v1::Effect& effect,
                         Cause& cause) {
  State& state = context.state;
  switch (effect.action_case()) {
    case v1::Effect::kOrder:
      OrderUnits(context, effect.order(), cause);
      break;
    case v1::Effect::kRemove:
      RemoveEntities(context, Select(context, effect.remove()));
      context.locator.ForgetUnits();
      break;
    case v1::Effect::kChangeOwner:
      HandOver(context, effect.change_owner(), cause);
      break;
    case v1::Effect::kResources:
      GrantResources(context, effect.resources(), cause);
      break;
    case v1::Effect::kDiplomacy:
      ChangeStance(context, effect.diplomacy(), cause);
      break;
    case v1::Effect::kMessage:
      return ShowMessage(context, effect.message(), cause.trigger);
    case v1::Effect::kObjective:
      return SetObjective(context, effect.objective());
    case v1::Effect::kLighting:
      StartFade(state, effect.lighting());
      break;
    case v1::Effect::kCinematic:
      return StartCue(state, effect.cinematic().name(), state.cinematic);
    case v1::Effect::kMusic:
      return StartCue(state, effect.music().track(), state.music);
    case v1::Effect::kEnable:
      SwitchTrigger(context, effect.enable().trigger(), true, cause);
      break;
    case v1::Effect::kDisable:
      SwitchTrigger(context, effect.disable().trigger(), false, cause);
      break;
    case v1::Effect::kEndGame:
      EndGame(context, effect.end_game(), cause);
      break;
    case v1::Effect::kVariable:
      return ChangeVariable(state, effect.variable());
    case v1::Effect::kScript:
      return RunScript(context, effect.script().source(), cause);
    case v1::Effect::kSpawn:
    case v1::Effect::ACTION_NOT_SET:
      break;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<EntityId>> ApplyEffect(Context& context,
                                                  const v1::Effect& effect,
                                                  Cause& cause) {
  if (effect.has_spawn()) return SpawnEntities(context, effect.spawn(), cause);
  RETURN_IF_ERROR(ApplyChange(context, effect, cause));
  return std::vector<EntityId>();
}

}  // namespace retake::rts
