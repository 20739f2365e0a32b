#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

// Adds who gives the order and who gets it, and sends it.
Result Give(v1::Order order, const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const uint32_t player, arguments.Count("--player"));
  ASSIGN_OR_RETURN(const auto references, arguments.List("--entities"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto ids, server.Resolve(references));
  order.set_player(player);
  order.mutable_entities()->Add(ids.begin(), ids.end());
  return ShowStatus(server.GiveOrder(std::move(order)),
                    fmt::format("Gave the order to {}.",
                                Counted(ids.size(), "entity", "entities")));
}

Result OrderMove(const Arguments& arguments, Context& context) {
  v1::Order order;
  ASSIGN_OR_RETURN(*order.mutable_move(), arguments.Place("--to"));
  return Give(std::move(order), arguments, context);
}

Result OrderAttackMove(const Arguments& arguments, Context& context) {
  v1::Order order;
  ASSIGN_OR_RETURN(*order.mutable_attack_move(), arguments.Place("--to"));
  return Give(std::move(order), arguments, context);
}

Result OrderAttack(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const EntityId target,
                   context.Entity(arguments.Text("--target")));
  v1::Order order;
  order.mutable_attack()->set_target(target);
  return Give(std::move(order), arguments, context);
}

Result OrderStop(const Arguments& arguments, Context& context) {
  v1::Order order;
  order.mutable_stop();
  return Give(std::move(order), arguments, context);
}

}  // namespace

Topic OrderCommands() {
  const Parameter player = Option("--player", "N", "Who gives the order");
  const Parameter entities =
      Option("--entities", "ID,...",
             "Who gets it: ids, starts of ids, UUIDs or names");
  const Parameter to = Option("--to", "X,Z", "Where to go, in metres");
  return {
      "Playing",
      {
          {"order", "Record a player's order at the playhead", {}},
          {"order move",
           "Walk to a place, ignoring enemies",
           {player, entities, to},
           OrderMove},
          {"order attack-move",
           "Walk to a place, fighting on the way",
           {player, entities, to},
           OrderAttackMove},
          {"order attack",
           "Attack one entity until it is gone",
           {player, entities, Option("--target", "ID", "The entity to attack")},
           OrderAttack},
          {"order stop",
           "Drop the current task",
           {player, entities},
           OrderStop},
      }};
}

}  // namespace retake::cli
