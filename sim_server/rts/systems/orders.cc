#include "sim_server/rts/systems/orders.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/formation.h"
#include "sim_server/rts/systems/targeting.h"

namespace retake::rts {
namespace {

// What an order asks of each of its subjects.
struct Assignment {
  Task task = Task::kIdle;
  Point destination = {};
  EntityId target = 0;
  // Why nobody can obey it, or empty.
  std::string_view obstacle = {};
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

Assignment AssignmentOf(Context& context, const v1::Order& order) {
  if (!context.statics.HasPlayer(order.player())) {
    return {.obstacle = "the player is gone"};
  }
  switch (order.action_case()) {
    case v1::Order::kMove:
      return AssignWalk(context, Task::kMove, order.move());
    case v1::Order::kAttackMove:
      return AssignWalk(context, Task::kAttackMove, order.attack_move());
    case v1::Order::kAttack:
      return AssignAttack(context, order.player(), order.attack().target());
    default:
      break;
  }
  return {};
}

// Why this unit cannot obey, or empty.
std::string_view ObstacleFor(const Context& context, Row unit, uint32_t player,
                             const Assignment& assignment) {
  const Stats& stats = *context.unit_stats[unit];
  if (context.state.units.player[unit] != player) {
    return "the subject is not the player's";
  }
  if (!assignment.obstacle.empty()) return assignment.obstacle;
  if (assignment.task == Task::kAttack) {
    return stats.armed() ? "" : "the subject has no weapon";
  }
  return assignment.task == Task::kIdle || stats.stride > 0
             ? ""
             : "the subject cannot move";
}

}  // namespace

void GiveOrder(Context& context, const v1::Order& order) {
  State& state = context.state;
  const Assignment assignment = AssignmentOf(context, order);
  std::vector<EntityId> ids(order.entities().begin(), order.entities().end());
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::vector<Row> obeying;
  for (const EntityId id : ids) {
    std::string_view subject;
    std::string_view obstacle = "the subject is gone";
    if (const std::optional<Row> unit = FindRow(state.units, id)) {
      subject = context.unit_stats[*unit]->name;
      obstacle = ObstacleFor(context, *unit, order.player(), assignment);
      if (obstacle.empty()) obeying.push_back(*unit);
    } else if (const std::optional<Row> site = FindRow(state.sites, id)) {
      subject = context.statics.OfSite(state.sites.template_key[*site]).name;
      obstacle = "the subject is not a unit";
    }
    if (!obstacle.empty()) {
      Announce(context, v1::Event::TYPE_ORDER_SKIPPED, id, order.player(),
               subject, obstacle);
    }
  }
  for (const Row unit : obeying) {
    Rest(state.units, unit);
    state.units.task[unit] = assignment.task;
    state.units.target[unit] = assignment.target;
  }
  if (assignment.task != Task::kIdle) {
    RouteGroup(context, obeying, assignment.destination);
  }
}

}  // namespace retake::rts
