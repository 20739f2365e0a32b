#include "sim_server/rts/systems/orders.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/gathering.h"
#include "sim_server/rts/economy/labour.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/economy/queue_orders.h"
#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/formation.h"
#include "sim_server/rts/systems/indexes.h"
#include "sim_server/rts/systems/targeting.h"

namespace retake::rts {
namespace {

// What an order asks of each of its subjects.
struct Assignment {
  Task task = Task::kIdle;
  Point destination = {};
  EntityId target = 0;
  // Why nobody can obey it, or empty.
  std::string obstacle = {};
};

Assignment AssignWalk(const Context& context, Task task, const v1::Place& to) {
  const Point destination = PointAt(to.x(), to.z());
  if (!context.state.terrain.Contains(destination)) {
    return {.obstacle = "the place is off the map"};
  }
  return {task, destination};
}

Assignment AssignAttack(Context& context, PlayerNumber player, EntityId id) {
  const std::optional<Target> target = FindTarget(context, id);
  if (!target) {
    return {.obstacle = FindRow(context.state.sites, id)
                            ? "the target cannot be attacked"
                            : "the target is gone"};
  }
  if (RelationsOf(context, player).allies & MaskOf(target->player)) {
    return {.obstacle = "the target is a friend"};
  }
  return {Task::kAttack, target->footprint.centre, id};
}

Assignment AssignWork(Context& context, PlayerNumber player, Task task,
                      EntityId id) {
  const std::optional<Row> site = FindRow(context.state.sites, id);
  if (!site) {
    return {.obstacle = FindRow(context.state.units, id)
                            ? "the target is a unit"
                            : "the target is gone"};
  }
  return {task,
          {},
          id,
          std::string(task == Task::kGather
                          ? SupplyObstacle(context, player, *site)
                          : RepairObstacle(context, player, *site))};
}

Spawning BuildingOf(const v1::Order& order) {
  const v1::Order::Build& build = order.build();
  return {build.template_(), static_cast<PlayerNumber>(order.player()),
          PointAt(build.at().x(), build.at().z()),
          AngleFromDegrees(build.angle())};
}

Assignment AssignmentOf(Context& context, const v1::Order& order) {
  const PlayerNumber player = order.player();
  switch (order.action_case()) {
    case v1::Order::kMove:
      return AssignWalk(context, Task::kMove, order.move());
    case v1::Order::kAttackMove:
      return AssignWalk(context, Task::kAttackMove, order.attack_move());
    case v1::Order::kAttack:
      return AssignAttack(context, player, order.attack().target());
    case v1::Order::kGather:
      return AssignWork(context, player, Task::kGather,
                        order.gather().target());
    case v1::Order::kRepair:
      return AssignWork(context, player, Task::kBuild, order.repair().target());
    case v1::Order::kBuild:
      return {.task = Task::kBuild,
              .obstacle = BuildObstacle(context, BuildingOf(order))};
    case v1::Order::kTrain:
    case v1::Order::kResearch:
      return {.obstacle = "the subject is not a building"};
    case v1::Order::kCustom:
      return {.obstacle = "this game has no such order"};
    case v1::Order::kStop:
    case v1::Order::ACTION_NOT_SET:
      break;
  }
  return {};
}

// Why this unit cannot obey, or empty.
std::string ObstacleFor(Context& context, Row unit, const v1::Order& order,
                        const Assignment& assignment) {
  const Stats& stats = *context.unit_stats[unit];
  if (order.has_build() && !Lists(stats.builds, order.build().template_())) {
    return fmt::format("the subject cannot build \"{}\"",
                       order.build().template_());
  }
  if (!assignment.obstacle.empty()) return assignment.obstacle;
  if (order.has_attack())
    return stats.armed() ? "" : "the subject has no weapon";
  if (order.has_repair() && stats.builds.empty())
    return "the subject cannot build";
  if (order.has_gather()) {
    const v1::Resource resource =
        context.SiteStats(LowerBound(context.state.sites, assignment.target))
            .supply;
    if (!stats.Gathers(resource)) {
      return fmt::format("the subject cannot gather {}",
                         kResourceNames[IndexOf(resource)]);
    }
  }
  return assignment.task == Task::kIdle || stats.stride > 0
             ? ""
             : "the subject cannot move";
}

void SetToWork(Context& context, const v1::Order& order, EntityId target,
               std::span<const Row> units) {
  State& state = context.state;
  if (order.has_build()) {
    target = LayFoundation(context, BuildingOf(order),
                           state.units.id[units.front()]);
  }
  const Row site = LowerBound(state.sites, target);
  for (const Row unit : units) {
    if (order.has_gather()) {
      StartGathering(context, unit, site);
    } else {
      StartLabour(state, unit, Task::kBuild, site);
    }
  }
}

void OrderUnits(Context& context, const v1::Order& order,
                std::span<const Row> rows) {
  Units& units = context.state.units;
  const Assignment assignment = AssignmentOf(context, order);
  std::vector<Row> obeying;
  for (const Row unit : rows) {
    const std::string obstacle = ObstacleFor(context, unit, order, assignment);
    if (obstacle.empty()) {
      obeying.push_back(unit);
    } else {
      Announce(context, v1::Event::TYPE_ORDER_SKIPPED, units.id[unit],
               order.player(), context.unit_stats[unit]->name, obstacle);
    }
  }
  if (obeying.empty()) return;
  if (IsLabour(assignment.task))
    return SetToWork(context, order, assignment.target, obeying);
  for (const Row unit : obeying) {
    Rest(units, unit);
    units.task[unit] = assignment.task;
    units.target[unit] = assignment.target;
  }
  if (assignment.task != Task::kIdle) {
    RouteGroup(context, obeying, assignment.destination);
  }
}

// Why this player cannot command an entity of `owner`, or empty.
std::string_view CommandObstacle(Context& context, uint32_t player,
                                 PlayerNumber owner) {
  if (owner != player) return "the subject is not the player's";
  if (owner != kNature && !context.statics.HasPlayer(owner))
    return "the player is gone";
  return FateOf(context.state, owner) == Fate::kDefeated
             ? "the player is defeated"
             : "";
}

}  // namespace

void GiveOrder(Context& context, const v1::Order& order) {
  RefreshIndexes(context);
  const State& state = context.state;
  std::vector<EntityId> ids(order.entities().begin(), order.entities().end());
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::vector<Row> units;
  std::vector<Row> sites;
  for (const EntityId id : ids) {
    std::string_view subject;
    std::string_view obstacle = "the subject is gone";
    if (const std::optional<Row> unit = FindRow(state.units, id)) {
      subject = context.unit_stats[*unit]->name;
      obstacle =
          CommandObstacle(context, order.player(), state.units.player[*unit]);
      if (obstacle.empty()) units.push_back(*unit);
    } else if (const std::optional<Row> site = FindRow(state.sites, id)) {
      subject = context.statics.OfSite(state.sites.template_key[*site]).name;
      obstacle =
          CommandObstacle(context, order.player(), state.sites.player[*site]);
      if (obstacle.empty()) sites.push_back(*site);
    }
    if (!obstacle.empty()) {
      Announce(context, v1::Event::TYPE_ORDER_SKIPPED, id, order.player(),
               subject, obstacle);
    }
  }
  // The sites go first, because a new foundation shifts their rows.
  OrderSites(context, order, sites);
  if (!units.empty()) OrderUnits(context, order, units);
}

}  // namespace retake::rts
