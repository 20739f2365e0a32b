#include "sim_server/session/orders.h"

#include "common/scene_lookup.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"

namespace retake {
namespace {

absl::Status CheckSubjects(Workspace& space, const v1::Order& order) {
  ASSIGN_OR_RETURN(const auto scene, SceneOf(space));
  const v1::ObjectColumns& entities = scene->entities();
  const auto missing = [&space](EntityId id) {
    return NotFound("there is no entity {} at {}", Hex(id),
                    space.When(space.tick()));
  };
  // In play, a unit may die between the click and its arrival here.
  const bool tolerant = space.mode() == v1::MODE_PLAY;
  bool any = false;
  for (const EntityId id : order.entities()) {
    const std::optional<int> row = RowOf(entities, id);
    if (!row && !tolerant) return missing(id);
    if (row && entities.player(*row) != order.player()) {
      return BadInput("entity {} belongs to player {}, not to player {}",
                      Hex(id), entities.player(*row), order.player());
    }
    any = any || row;
  }
  if (!any) return missing(order.entities(0));
  if (order.has_attack() && !RowOf(entities, order.attack().target())) {
    return missing(order.attack().target());
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status GiveOrder(Workspace& space, const v1::OrderRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(Action::kOrder, space.mode()));
  RETURN_IF_ERROR(ValidateOrder(request.order(), *space.document.head()));
  RETURN_IF_ERROR(CheckSubjects(space, request.order()));
  ForkUnlessAtEnd(space);
  v1::Input input;
  input.set_tick(space.tick());
  input.set_author(request.caller().user());
  *input.mutable_order() = request.order();
  space.timeline.takes().Record(space.take(), std::move(input));
  return absl::OkStatus();
}

}  // namespace retake
