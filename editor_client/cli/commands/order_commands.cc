#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/status_view.h"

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

// For an order whose action has nothing but a target.
template <auto kAction>
Result OrderOnTarget(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const EntityId target,
                   context.Entity(arguments.Text("--target")));
  v1::Order order;
  (order.*kAction)()->set_target(target);
  return Give(std::move(order), arguments, context);
}

Result OrderBuild(const Arguments& arguments, Context& context) {
  v1::Order order;
  v1::Order::Build& build = *order.mutable_build();
  build.set_template_(arguments.Text("--template"));
  ASSIGN_OR_RETURN(*build.mutable_at(), arguments.Place("--at"));
  if (arguments.Has("--angle")) {
    ASSIGN_OR_RETURN(const double angle, arguments.Number("--angle"));
    build.set_angle(angle);
  }
  return Give(std::move(order), arguments, context);
}

Result OrderTrain(const Arguments& arguments, Context& context) {
  v1::Order order;
  order.mutable_train()->set_template_(arguments.Text("--template"));
  if (arguments.Has("--count")) {
    ASSIGN_OR_RETURN(const uint32_t count, arguments.Count("--count"));
    if (count == 0) return BadInput("--count must be at least 1");
    order.mutable_train()->set_count(count);
  }
  return Give(std::move(order), arguments, context);
}

Result OrderResearch(const Arguments& arguments, Context& context) {
  v1::Order order;
  order.mutable_research()->set_technology(arguments.Text("--technology"));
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
           OrderOnTarget<&v1::Order::mutable_attack>},
          {"order gather",
           "Gather from a tree, mine, bush or farm",
           {player, entities, Option("--target", "ID", "What to gather from")},
           OrderOnTarget<&v1::Order::mutable_gather>},
          {"order build",
           "Construct a building",
           {player, entities, Option("--template", "NAME", "What to build"),
            Option("--at", "X,Z", "Where, in metres"),
            Optional(Option("--angle", "DEGREES", "Its facing"))},
           OrderBuild},
          {"order repair",
           "Work on a foundation, or mend a building",
           {player, entities, Option("--target", "ID", "The building")},
           OrderOnTarget<&v1::Order::mutable_repair>},
          {"order train",
           "Train units in buildings",
           {player, entities, Option("--template", "NAME", "What to train"),
            Optional(Option("--count", "N", "How many in each building"))},
           OrderTrain},
          {"order research",
           "Research a technology in a building",
           {player, entities,
            Option("--technology", "NAME", "What to research")},
           OrderResearch},
          {"order stop",
           "Drop the current task, or empty a building's queue",
           {player, entities},
           OrderStop},
      }};
}

}  // namespace retake::cli
