#include "sim_server/rts/mission/entity_effects.h"

#include <map>
#include <optional>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/rts/economy/gathering.h"
#include "sim_server/rts/economy/placement.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/mission/selection.h"
#include "sim_server/rts/systems/indexes.h"
#include "sim_server/rts/systems/orders.h"

namespace retake::rts {
namespace {

std::vector<EntityId> IdsForSpawn(const Cause& cause, uint32_t count) {
  const uint64_t origin = HashCombine(
      HashCombine(HashBytes(cause.trigger), cause.firing), cause.ordinal);
  std::vector<EntityId> ids(count);
  for (uint32_t i = 0; i < count; ++i) {
    ids[i] = std::max<EntityId>(1, HashCombine(origin, i));
  }
  return ids;
}

struct Quarry {
  EntityId id;
  Point place;
};

// Those of `ids` that the player's units can be told to attack or gather from.
std::vector<Quarry> QuarriesFor(Context& context, PlayerNumber player,
                                const std::vector<EntityId>& ids,
                                bool gathering) {
  const State& state = context.state;
  const PlayerMask friends = RelationsOf(context, player).allies;
  std::vector<Quarry> quarries;
  for (const EntityId id : ids) {
    if (const auto unit = FindRow(state.units, id)) {
      if (!gathering && (friends & MaskOf(state.units.player[*unit])) == 0) {
        quarries.push_back({id, state.units.position[*unit]});
      }
    } else if (const auto site = FindRow(state.sites, id)) {
      const bool fits =
          gathering ? SupplyObstacle(context, player, *site).empty()
                    : context.SiteStats(*site).kind == v1::KIND_BUILDING &&
                          (friends & MaskOf(state.sites.player[*site])) == 0;
      if (fits) quarries.push_back({id, state.sites.position[*site]});
    }
  }
  return quarries;
}

// Sends each unit to the target that is nearest to it, the lowest id first.
void OrderToNearest(Context& context, const v1::Order& squad,
                    const v1::Effect::Order& effect, const Cause& cause) {
  const bool gathering = effect.has_gather();
  const std::vector<Quarry> quarries = QuarriesFor(
      context, squad.player(),
      Select(context, gathering ? effect.gather() : effect.attack()),
      gathering);
  if (quarries.empty()) {
    SkipEffect(context, cause, "the order has no target");
    return;
  }
  const Units& units = context.state.units;
  std::map<EntityId, v1::Order> by_target;
  for (const EntityId id : squad.entities()) {
    const Point place = units.position[LowerBound(units, id)];
    const auto nearest =
        std::ranges::min_element(quarries, {}, [&](const Quarry& quarry) {
          return DistanceSquared(quarry.place, place);
        });
    by_target[nearest->id].add_entities(id);
  }
  for (auto& [target, order] : by_target) {
    order.set_player(squad.player());
    if (gathering) {
      order.mutable_gather()->set_target(target);
    } else {
      order.mutable_attack()->set_target(target);
    }
    GiveOrder(context, order);
  }
}

void OrderEach(Context& context, const std::vector<EntityId>& ids,
               const v1::Effect::Order& effect, const Cause& cause) {
  const Units& units = context.state.units;
  std::map<PlayerNumber, v1::Order> by_owner;
  for (const EntityId id : ids) {
    if (const std::optional<Row> row = FindRow(units, id)) {
      by_owner[units.player[*row]].add_entities(id);
    }
  }
  for (auto& [player, order] : by_owner) {
    order.set_player(player);
    if (effect.has_attack() || effect.has_gather()) {
      OrderToNearest(context, order, effect, cause);
      continue;
    }
    if (effect.has_move()) {
      *order.mutable_move() = effect.move();
    } else if (effect.has_attack_move()) {
      *order.mutable_attack_move() = effect.attack_move();
    } else {
      order.mutable_stop();
    }
    GiveOrder(context, order);
  }
}

}  // namespace

void SkipEffect(Context& context, const Cause& cause, std::string_view reason) {
  Announce(context, v1::Event::TYPE_ORDER_SKIPPED, 0, 0, cause.trigger, reason);
}

bool IsPlayerThere(Context& context, uint32_t player, const Cause& cause) {
  if (player == kNature || context.statics.HasPlayer(player)) return true;
  SkipEffect(context, cause, fmt::format("there is no player {}", player));
  return false;
}

absl::StatusOr<std::vector<EntityId>> SpawnEntities(
    Context& context, const v1::Effect::Spawn& spawn, Cause& cause) {
  const State& state = context.state;
  const uint32_t count = spawn.has_count() ? spawn.count() : 1;
  const std::vector<EntityId> wanted = IdsForSpawn(cause, count);
  ++cause.ordinal;
  std::vector<EntityId> made;
  if (!IsPlayerThere(context, spawn.player(), cause)) return made;
  if (context.statics.OfKey(TemplateKeyOf(spawn.template_())).kind ==
      v1::KIND_UNSPECIFIED) {
    SkipEffect(context, cause,
               "there is no template " + Quoted(spawn.template_()));
    return made;
  }
  const size_t objects = CountObjects(state);
  if (objects + count > kMaxObjects) {
    return BadInput(
        "the map has {} objects, and {} more would pass the limit "
        "of {}",
        objects, count, kMaxObjects);
  }
  const std::string reason = "spawned by trigger " + Quoted(cause.trigger);
  made = Spawn(
      context,
      {spawn.template_(), static_cast<PlayerNumber>(spawn.player()),
       PointAt(spawn.x(), spawn.z()), AngleFromDegrees(spawn.angle()), reason},
      wanted);
  context.locator.ForgetUnits();
  if (made.size() < count) {
    SkipEffect(context, cause,
               fmt::format("{} of {} {} found no room", count - made.size(),
                           count, Quoted(spawn.template_())));
  }
  if (spawn.has_attack_move()) {
    v1::Effect::Order march;
    *march.mutable_attack_move() = spawn.attack_move();
    OrderEach(context, made, march, cause);
  }
  return made;
}

void OrderUnits(Context& context, const v1::Effect::Order& order,
                const Cause& cause) {
  OrderEach(context, Select(context, order.who()), order, cause);
}

void HandOver(Context& context, const v1::Effect::ChangeOwner& change,
              const Cause& cause) {
  if (!IsPlayerThere(context, change.player(), cause)) return;
  for (const EntityId id : Select(context, change.who())) {
    if (FindRow(context.state.decorations, id)) continue;
    ChangeOwner(context, id, change.player());
  }
  context.locator.ForgetUnits();
}

}  // namespace retake::rts
