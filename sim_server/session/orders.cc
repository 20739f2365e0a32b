#include "sim_server/session/orders.h"

#include <algorithm>
#include <vector>

#include "common/declarations.h"
#include "common/scene_lookup.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

absl::Status CheckTaker(const Workspace& space, const v1::Order& order,
                        const v1::Scene& scene, EntityId id) {
  const v1::OrderKind* kind =
      FindOrderKind(space.game.info(), order.custom().name());
  const std::string name = TemplateNameOf(scene, id);
  if (kind == nullptr || name.empty() ||
      Picks(kind->templates(), space.document.head()->unlogged_statics(),
            name)) {
    return absl::OkStatus();
  }
  return BadInput("entity {} is a {}, which does not take the order {}",
                  Hex(id), Quoted(name), Quoted(kind->name()));
}

absl::Status CheckSubjects(Workspace& space, const v1::Order& order) {
  ASSIGN_OR_RETURN(const auto scene, SceneOf(space));
  const v1::ObjectColumns& entities = scene->entities();
  const auto missing = [&space](EntityId id) {
    return NotFound("there is no entity {} at {}", Hex(id),
                    space.When(space.tick()));
  };
  // In play, a unit may die between the click and its arrival here.
  const bool tolerant = space.mode() == v1::MODE_PLAY;
  bool any = order.entities().empty();
  for (const EntityId id : order.entities()) {
    const std::optional<int> row = RowOf(entities, id);
    if (!row && !tolerant) return missing(id);
    if (row && entities.player(*row) != order.player()) {
      return BadInput("entity {} belongs to player {}, not to player {}",
                      Hex(id), entities.player(*row), order.player());
    }
    if (order.has_custom())
      RETURN_IF_ERROR(CheckTaker(space, order, *scene, id));
    any = any || row;
  }
  if (!any) return missing(order.entities(0));
  const EntityId target =
      std::max({order.attack().target(), order.gather().target(),
                order.repair().target(), order.custom().target()});
  if ((order.has_attack() || order.has_gather() || order.has_repair() ||
       target != 0) &&
      !RowOf(entities, target)) {
    return missing(target);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status GiveOrder(Workspace& space, const v1::OrderRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORDER, space));
  RETURN_IF_ERROR(
      CheckOrderIsDeclared(request.order(), space.game.info(),
                           space.document.head()->unlogged_statics()));
  RETURN_IF_ERROR(ValidateOrder(request.order(), *space.document.head()));
  RETURN_IF_ERROR(CheckSubjects(space, request.order()));
  ForkUnlessAtEnd(space);
  v1::Input input;
  input.set_tick(space.tick());
  input.set_author(request.caller().user());
  *input.mutable_order() = request.order();
  LogChange(space, Describe(input));
  space.timeline.takes().Record(space.take(), {input});
  return absl::OkStatus();
}

absl::StatusOr<std::string> ForeseeSkips(Workspace& space,
                                         const v1::Order& order) {
  if (space.mode() != v1::MODE_PAUSED) return "";
  ASSIGN_OR_RETURN(const Shown shown, space.Show());
  ASSIGN_OR_RETURN(const auto world, shown.world->Clone());
  std::vector<v1::Input> orders;
  std::ranges::copy_if(
      InputsBetween(space.take().inputs.all(), space.tick(), space.tick() + 1),
      std::back_inserter(orders), &v1::Input::has_order);
  // The skips of earlier orders come first, and are not news.
  const auto skips =
      [&](World& trial) -> absl::StatusOr<std::vector<v1::Event>> {
    std::vector<v1::Event> events;
    RETURN_IF_ERROR(trial.Step(1, orders, {.events = &events}));
    std::erase_if(events, [&order](const v1::Event& event) {
      return event.type() != v1::Event::TYPE_ORDER_SKIPPED ||
             (!order.entities().empty() &&
              std::ranges::count(order.entities(), event.entity()) == 0);
    });
    return events;
  };
  ASSIGN_OR_RETURN(const auto with, skips(*world));
  if (with.empty() || orders.empty()) return "";
  orders.pop_back();
  ASSIGN_OR_RETURN(const auto other, shown.world->Clone());
  ASSIGN_OR_RETURN(const auto without, skips(*other));
  if (with.size() <= without.size()) return "";
  if (order.entities().empty()) {
    return "the order is recorded, but will be skipped: " + with.back().text();
  }
  return fmt::format(
      "the order is recorded, but {} of its entities will skip it: {}",
      with.size() - without.size(), with.back().text());
}

}  // namespace retake
