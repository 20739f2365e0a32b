#include "sim_server/session/recording.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/limits.h"
#include "common/text.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

// Puts the inputs that `request` names into `action`, in the order of play.
absl::Status ChooseInputs(const Take& take, const v1::ReviseRequest& request,
                          v1::StoredAction& action) {
  std::set<uint64_t> wanted(request.inputs().begin(), request.inputs().end());
  if (wanted.empty()) return BadInput("the request names no inputs");
  for (const v1::Input& input : take.inputs.all()) {
    if (wanted.erase(input.id()) > 0) *action.add_removed() = input;
  }
  if (wanted.empty()) return absl::OkStatus();
  return NotFound("the take has no input {}; `retake input list` shows the ids",
                  *wanted.begin());
}

std::string RevisionLabel(const v1::ReviseRequest& request,
                          const v1::StoredAction& action) {
  const std::string what =
      action.removed_size() == 1
          ? Describe(action.removed(0))
          : fmt::format("{} inputs", action.removed_size());
  if (request.has_promote()) return "promote " + what;
  if (request.has_remove()) return "remove " + what;
  return fmt::format("move {} to tick {}", what, request.move_to());
}

absl::Status Promote(Workspace& space, v1::StoredAction& action) {
  v1::Transaction transaction;
  for (const v1::Input& input : action.removed()) {
    if (!input.has_intervention()) {
      return BadInput(
          "input {} is an order; only interventions can be promoted",
          input.id());
    }
    *transaction.add_edits()->mutable_world() = input.intervention();
  }
  return EditScenario(space, transaction, action);
}

void WarnOfCopies(const TakeTable& takes, const v1::StoredAction& action,
                  v1::StoredReply& reply) {
  for (const auto& [id, other] : takes.all()) {
    for (const v1::Input& input : action.removed()) {
      if (!other.inputs.Holds(input)) continue;
      reply.add_warnings(
          fmt::format("{} still holds input {}, and so makes that edit twice; "
                      "`retake input remove` there mends this",
                      Quoted(other.record.name()), input.id()));
    }
  }
}

}  // namespace

absl::StatusOr<v1::InputListing> ListInputs(const Workspace& space) {
  RETURN_IF_ERROR(CheckHasTake(space));
  v1::InputListing listing;
  for (const v1::Input& input : space.take().inputs.all()) {
    v1::InputListing::Entry& entry = *listing.add_inputs();
    *entry.mutable_input() = input;
    entry.set_text(Describe(input));
  }
  return listing;
}

absl::StatusOr<v1::StoredReply> ReviseInputs(Workspace& space,
                                             const v1::ReviseRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_REVISE, space));
  RETURN_IF_ERROR(CheckHasTake(space));
  if (request.action_case() == v1::ReviseRequest::ACTION_NOT_SET) {
    return BadInput("the request has no action");
  }
  RETURN_IF_ERROR(CheckWithinTake(space, request.move_to()));
  const Take& take = space.take();
  const RevisionPtr before = space.document.head();
  v1::StoredAction action = NewAction(space, "");
  RETURN_IF_ERROR(ChooseInputs(take, request, action));
  action.set_take(take.id());
  action.mutable_reason()->set_edit(RevisionLabel(request, action));

  if (request.has_promote()) RETURN_IF_ERROR(Promote(space, action));
  TakeTable& takes = space.timeline.takes();
  std::vector<v1::Input> inputs(action.removed().begin(),
                                action.removed().end());
  takes.Retract(take, inputs, action.reason());
  if (request.has_move_to()) {
    for (v1::Input& input : inputs) {
      input.set_tick(request.move_to());
      input.set_author(request.caller().user());
    }
    inputs = takes.Record(take, std::move(inputs));
    action.mutable_added()->Add(inputs.begin(), inputs.end());
  }
  v1::StoredReply reply = Conclude(space, action, *before);
  if (request.has_promote()) WarnOfCopies(takes, action, reply);
  return reply;
}

absl::Status RecordView(Workspace& space, const v1::ViewRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORDER, space));
  RETURN_IF_ERROR(CheckFields(request.view()));
  if (static_cast<size_t>(request.view().selection_size()) > kMaxObjects) {
    return BadInput("the selection is larger than the limit of {} objects",
                    kMaxObjects);
  }
  const Take& take = space.take();
  const v1::Input* last = take.ViewAt(take.end());
  const bool unchanged =
      last != nullptr &&
      last->view().SerializeAsString() == request.view().SerializeAsString();
  // Looking round in the past is not play, and must not fork.
  if (unchanged || space.tick() != take.end()) return absl::OkStatus();
  v1::Input input;
  input.set_tick(space.tick());
  input.set_author(request.caller().user());
  *input.mutable_view() = request.view();
  space.timeline.takes().Record(take, {input});
  return absl::OkStatus();
}

}  // namespace retake
