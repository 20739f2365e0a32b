#include "sim_server/session/presence.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/scene_lookup.h"
#include "common/wire.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

absl::Status Select(Workspace& space, Member& member,
                    const v1::PresenceRequest::Selection& selection) {
  if (std::cmp_greater(selection.ids_size(), kMaxSharedSelection)) {
    return BadInput("a shared selection is limited to {} objects",
                    kMaxSharedSelection);
  }
  std::vector<EntityId> ids(selection.ids().begin(), selection.ids().end());
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  if (!ids.empty()) {
    ASSIGN_OR_RETURN(const ScenePtr scene, SceneFor(space, space.caller));
    // A test may show an authored object that has died as a ghost.
    std::erase_if(ids, [&](EntityId id) {
      return !Holds(*scene, id) &&
             space.document.head()->parts().Find(id) == nullptr;
    });
  }
  (space.mode() == v1::MODE_DESIGN ? member.design_selection
                                   : member.test_selection) = std::move(ids);
  return absl::OkStatus();
}

void AddSelection(const Workspace& space, const Member& member,
                  v1::Member& shown) {
  if (space.mode() != v1::MODE_DESIGN) {
    shown.mutable_selection()->Add(member.test_selection.begin(),
                                   member.test_selection.end());
    return;
  }
  for (const EntityId id : member.design_selection) {
    if (space.document.head()->parts().Find(id) != nullptr) {
      shown.add_selection(id);
    }
  }
}

}  // namespace

absl::StatusOr<Member*> CallingMember(Workspace& space) {
  if (Member* member = space.members.Find(space.caller)) return member;
  return BadInput("the request does not say who asks");
}

absl::Status SetPresence(Workspace& space, const v1::PresenceRequest& request) {
  ASSIGN_OR_RETURN(Member * member, CallingMember(space));
  if (request.has_camera()) {
    RETURN_IF_ERROR(At("camera", CheckFields(request.camera())));
  }
  if (request.has_selection()) {
    RETURN_IF_ERROR(Select(space, *member, request.selection()));
  }
  if (request.has_camera()) {
    member->camera = request.camera();
    member->camera->DiscardUnknownFields();
  }
  space.has_news = true;
  return absl::OkStatus();
}

absl::Status SeekPrivately(Workspace& space,
                           const v1::PrivateSeekRequest& request) {
  ASSIGN_OR_RETURN(Member * member, CallingMember(space));
  space.has_news = true;
  if (!request.has_tick()) {
    member->private_tick.reset();
    member->private_picture = {};
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SEEK_PRIVATELY, space));
  RETURN_IF_ERROR(CheckWithinTake(space, request.tick()));
  const std::optional<Tick> before =
      std::exchange(member->private_tick, request.tick());
  if (absl::Status shown = HashFor(space, space.caller).status(); !shown.ok()) {
    member->private_tick = before;
    return shown;
  }
  member->EndInteraction("was cancelled by a private seek");
  return absl::OkStatus();
}

void ListMembers(const Workspace& space, v1::SessionStatus& status) {
  for (const auto& [key, member] : space.members.all()) {
    v1::Member& shown = *status.add_members();
    shown.set_user(member.caller.user());
    shown.set_client(member.caller.client());
    shown.set_role(member.caller.role());
    shown.set_colour(member.colour);
    shown.set_watching(!member.feeds.empty());
    AddSelection(space, member, shown);
    if (member.camera) *shown.mutable_camera() = *member.camera;
    const std::optional<Tick> private_tick = space.PrivateTick(member.caller);
    shown.set_tick(private_tick.value_or(space.tick()));
    shown.set_detached(private_tick.has_value());
    if (member.interaction) {
      shown.set_interaction(member.interaction->id);
      shown.set_doing(member.interaction->doing);
    }
  }
}

}  // namespace retake
