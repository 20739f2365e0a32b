#include "sim_server/session/undo.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "common/hash.h"
#include "common/scene_lookup.h"
#include "common/text.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"

namespace retake {
namespace {

absl::Status RevertRevision(Workspace& space, const v1::StoredAction& action,
                            const v1::Reason& reason) {
  Document& document = space.document;
  const Changes& made = document.Making(action.revision()).changes();
  const Changes changes = action.undone() ? made : Inverse(made);
  Draft draft(document.head());
  for (const v1::Change& change : changes) {
    if (!draft.Fits(change)) {
      RETURN_IF_ERROR(CheckNoConflict(changes, reason.author(), document,
                                      action.revision()));
      return Conflict("what it changed has been changed again since");
    }
    RETURN_IF_ERROR(draft.Apply(change));
  }
  const RevisionPtr next = draft.Current();
  const absl::Status valid = Validate(*next, document.head().get(), space.game);
  if (!valid.ok()) {
    return Conflict("a later edit depends on it ({})", MessageOf(valid));
  }
  document.Commit(next, changes, reason, action.revision());
  return absl::OkStatus();
}

// Whether `later` would do nothing, or something else, without `earlier`.
bool BuildsOn(const v1::WorldEdit& later, const v1::WorldEdit& earlier) {
  if (!later.has_brush() || !earlier.has_brush()) {
    return earlier.has_add() && SubjectOf(later) == SubjectOf(earlier);
  }
  const v1::Brush& a = later.brush();
  const v1::Brush& b = earlier.brush();
  return (a.tool() == v1::Brush::TOOL_PAINT) ==
             (b.tool() == v1::Brush::TOOL_PAINT) &&
         std::hypot(a.at().x() - b.at().x(), a.at().z() - b.at().z()) <
             a.radius() + b.radius();
}

absl::Status CheckNobodyBuiltOn(const Take& take,
                                std::span<const v1::Input> inputs,
                                std::string_view author) {
  // Brushes all have the same subject.
  std::map<EntityId, std::vector<const v1::Input*>> others;
  for (const v1::Input& other : take.inputs.all()) {
    if (other.has_intervention() && other.author() != author) {
      others[SubjectOf(other.intervention())].push_back(&other);
    }
  }
  for (const v1::Input& input : inputs) {
    if (!input.has_intervention()) continue;
    for (const v1::Input* other : others[SubjectOf(input.intervention())]) {
      if (other->id() > input.id() && other->tick() >= input.tick() &&
          BuildsOn(other->intervention(), input.intervention())) {
        return Conflict("{} has built on it since, in {} ({})",
                        Quoted(other->author()), Quoted(take.record.name()),
                        Describe(*other));
      }
    }
  }
  return absl::OkStatus();
}

// By take, those of the action's `inputs` that it has or has inherited.
std::map<uint64_t, std::vector<v1::Input>> ByHeir(
    const TakeTable& takes, const v1::StoredAction& action,
    const google::protobuf::RepeatedPtrField<v1::Input>& inputs) {
  std::map<uint64_t, std::vector<v1::Input>> shares;
  for (const v1::Input& input : inputs) {
    for (const Take* heir :
         takes.Heirs(takes.at(action.take()), input, action.stamp())) {
      shares[heir->id()].push_back(input);
    }
  }
  return shares;
}

// Returns the names of the takes that it changed.
absl::StatusOr<std::set<std::string>> RevertInputs(
    Workspace& space, const v1::StoredAction& action,
    const v1::Reason& reason) {
  TakeTable& takes = space.timeline.takes();
  const Take& take = takes.at(action.take());
  const auto& leaving = action.undone() ? action.removed() : action.added();
  const auto& returning = action.undone() ? action.added() : action.removed();
  for (const v1::Input& input : leaving) {
    if (!take.inputs.Holds(input)) {
      return Conflict("its input has been moved or removed since");
    }
  }
  std::set<std::string> changed;
  for (auto& [heir, inputs] : ByHeir(takes, action, leaving)) {
    changed.insert(takes.at(heir).record.name());
    RETURN_IF_ERROR(
        CheckNobodyBuiltOn(takes.at(heir), inputs, reason.author()));
    takes.Retract(takes.at(heir), std::move(inputs), reason);
  }
  for (auto& [heir, inputs] : ByHeir(takes, action, returning)) {
    changed.insert(takes.at(heir).record.name());
    takes.Restore(takes.at(heir), std::move(inputs));
  }
  // An undo that changed a take out of sight would look like one that failed.
  if (!changed.contains(space.take().record.name())) {
    space.record.set_take(take.id());
    if (IsTest(space.mode()))
      space.record.set_tick((leaving.empty() ? returning : leaving)[0].tick());
  }
  return changed;
}

// Undoes an action that stands, or redoes one that is undone.
absl::StatusOr<v1::StoredReply> Revert(Workspace& space,
                                       const v1::StoredAction& action,
                                       std::string_view verb) {
  const RevisionPtr before = space.document.head();
  std::string done = action.reason().edit();
  v1::Reason reason = action.reason();
  if (!action.undone()) reason.set_edit("undo " + done);
  const std::string refusal = fmt::format("cannot {} {}", verb, Quoted(done));
  if (action.revision() != 0) {
    RETURN_IF_ERROR(At(refusal, RevertRevision(space, action, reason)));
  }
  if (space.timeline.takes().all().contains(action.take())) {
    const auto takes = RevertInputs(space, action, reason);
    RETURN_IF_ERROR(At(refusal, takes.status()));
    done += fmt::format(", in {}", fmt::join(*takes, ", "));
  }
  LogChange(space, fmt::format("{} {}", verb, done),
            action.revision() != 0 ? space.document.number() : 0);
  space.history.Toggle(action);
  space.record.clear_notice();
  v1::StoredReply reply;
  reply.set_reverted(std::move(done));
  WarnOfDangling(*before, *space.document.head(), reply);
  return reply;
}

}  // namespace

absl::StatusOr<v1::StoredReply> Undo(Workspace& space) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_UNDO, space));
  return Revert(space, *space.history.NextUndo(space.caller.user()), "undo");
}

absl::StatusOr<v1::StoredReply> Redo(Workspace& space) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_REDO, space));
  return Revert(space, *space.history.NextRedo(space.caller.user()), "redo");
}

absl::StatusOr<v1::StoredReply> SkipUndo(Workspace& space) {
  const absl::Status allowed = CheckAllowed(v1::ACTION_UNDO, space);
  if (!absl::IsAborted(allowed)) RETURN_IF_ERROR(allowed);
  const v1::StoredAction& action = *space.history.NextUndo(space.caller.user());
  v1::StoredReply reply;
  reply.set_reverted(action.reason().edit());
  space.history.ForgetIf([id = action.id()](const v1::StoredAction& old) {
    return old.id() == id;
  });
  return reply;
}

// Someone who changed a value and changed it back still meant it.
absl::Status UndoObstacle(const Workspace& space, const std::string& user) {
  const v1::StoredAction* action = space.history.NextUndo(user);
  if (action == nullptr || action->revision() == 0) return absl::OkStatus();
  // Every frame asks this.
  const uint64_t stamp =
      HashCombine(action->revision(), space.document.number());
  auto& [known, obstacle] = space.undo_obstacles[user];
  if (std::exchange(known, stamp) != stamp) {
    obstacle =
        At("cannot undo " + Quoted(action->reason().edit()),
           CheckNoConflict(space.document.Making(action->revision()).changes(),
                           user, space.document, action->revision()));
  }
  return obstacle;
}

v1::UndoHistory HistoryOf(const Workspace& space) {
  const auto& takes = space.timeline.takes().all();
  v1::UndoHistory history;
  for (const v1::StoredAction& action : space.history.all()) {
    v1::UndoHistory::Entry& entry = *history.add_entries();
    entry.set_label(action.reason().edit());
    entry.set_author(action.reason().author());
    entry.set_undone(action.undone());
    entry.set_time_ms(action.time_ms());
    entry.set_revision(action.revision());
    if (const auto take = takes.find(action.take()); take != takes.end()) {
      entry.set_take(take->second.record.name());
    }
  }
  return history;
}

}  // namespace retake
