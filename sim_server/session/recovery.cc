#include "sim_server/session/recovery.h"

#include <set>
#include <utility>

#include "sim_server/session/authoring.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/saving.h"
#include "sim_server/session/transitions.h"

namespace retake {
namespace {

// It is an edit like any other, so the work since the save is one undo away.
absl::Status ReloadSaved(Workspace& space) {
  ASSIGN_OR_RETURN(v1::StoredScenario stored, LastSaved(space));
  Draft saved(Revision::From(std::move(*stored.mutable_scenario())));
  const RevisionPtr before = space.document.head();
  Draft current(before);
  Draft next(before);
  const auto& fields = *v1::Scenario::descriptor();
  for (int i = 0; i < fields.field_count(); ++i) {
    const std::string& part = fields.field(i)->name();
    const std::string json = saved.Get(part).value_or("null");
    if (json == current.Get(part).value_or("null")) continue;
    RETURN_IF_ERROR(next.Set(part, json));
  }
  if (next.changes().empty()) return absl::OkStatus();
  v1::StoredAction action = NewAction(space, "reload the last saved scenario");
  space.document.Commit(next.Current(), next.changes(), action.reason());
  action.set_revision(space.document.number());
  Conclude(space, std::move(action), *before);
  return absl::OkStatus();
}

}  // namespace

absl::Status Recover(Workspace& space, const v1::RecoverRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_RECOVER, space));
  std::set<std::string> reverted;
  if (request.reload() && space.dirty()) {
    ASSIGN_OR_RETURN(reverted, AuthorsSinceSave(space));
    RETURN_IF_ERROR(ReloadSaved(space));
  }
  RETURN_IF_ERROR(Stop(space));
  if (!reverted.empty()) {
    space.record.set_notice(fmt::format(
        "reloading took back unsaved edits of {}; an undo by {} restores them",
        fmt::join(reverted, ", "), space.caller.user()));
  }
  LogChange(space, "leave recovery");
  return absl::OkStatus();
}

}  // namespace retake
