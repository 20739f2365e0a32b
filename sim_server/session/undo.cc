#include "sim_server/session/undo.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/document/describe.h"
#include "sim_server/game/validation.h"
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

EntityId SubjectOf(const v1::WorldEdit& edit) {
  if (edit.has_add()) return EntityIdOf(edit.add().uuid());
  return edit.has_remove() ? edit.remove().id() : edit.update().id();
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

absl::Status CheckNobodyBuiltOn(const Take& take, const v1::Input& input,
                                std::string_view author) {
  if (!input.has_intervention()) return absl::OkStatus();
  for (const v1::Input& other : take.inputs.all()) {
    if (other.id() > input.id() && other.tick() >= input.tick() &&
        other.author() != author && other.has_intervention() &&
        BuildsOn(other.intervention(), input.intervention())) {
      return Conflict("{} has built on it since, in {} ({})",
                      Quoted(other.author()), Quoted(take.record.name()),
                      Describe(other));
    }
  }
  return absl::OkStatus();
}

// Returns the names of the takes that it changed.
absl::StatusOr<std::set<std::string>> RevertInputs(
    Workspace& space, const v1::StoredAction& action,
    const v1::Reason& reason) {
  TakeTable& takes = space.timeline.takes();
  const Take& take = takes.at(action.take());
  const auto& leaving = action.undone() ? action.removed() : action.added();
  const auto& returning = action.undone() ? action.added() : action.removed();
  std::set<std::string> changed;
  for (const v1::Input& input : leaving) {
    if (take.inputs.Find(input.id()) == nullptr) {
      return Conflict("its input has been moved or removed since");
    }
    for (const Take* heir : takes.Heirs(take, input, action.stamp())) {
      changed.insert(heir->record.name());
      RETURN_IF_ERROR(CheckNobodyBuiltOn(*heir, input, reason.author()));
      takes.Retract(*heir, input, reason);
    }
  }
  for (const v1::Input& input : returning) {
    for (const Take* heir : takes.Heirs(take, input, action.stamp())) {
      changed.insert(heir->record.name());
      takes.Restore(*heir, input);
    }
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
absl::StatusOr<std::string> Revert(Workspace& space,
                                   const v1::StoredAction* action,
                                   std::string_view verb,
                                   std::string_view author) {
  RETURN_IF_ERROR(CheckAllowed(Action::kUndo, space.mode()));
  if (action == nullptr) {
    return Refused("{} has nothing to {}", Quoted(author), verb);
  }
  const std::string& label = action->reason().edit();
  v1::Reason reason = action->reason();
  if (!action->undone()) reason.set_edit("undo " + label);
  const std::string refusal = fmt::format("cannot {} {}", verb, Quoted(label));
  if (action->revision() != 0)
    RETURN_IF_ERROR(At(refusal, RevertRevision(space, *action, reason)));
  std::string done = label;
  if (space.timeline.takes().all().contains(action->take())) {
    const auto takes = RevertInputs(space, *action, reason);
    RETURN_IF_ERROR(At(refusal, takes.status()));
    done += fmt::format(", in {}", fmt::join(*takes, ", "));
  }
  space.history.Toggle(*action);
  space.record.clear_notice();
  return done;
}

}  // namespace

absl::StatusOr<std::string> Undo(Workspace& space, const std::string& author) {
  return Revert(space, space.history.NextUndo(author), "undo", author);
}

absl::StatusOr<std::string> Redo(Workspace& space, const std::string& author) {
  return Revert(space, space.history.NextRedo(author), "redo", author);
}

}  // namespace retake
