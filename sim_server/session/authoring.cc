#include "sim_server/session/authoring.h"

#include <algorithm>
#include <utility>

#include "common/limits.h"
#include "common/scene_lookup.h"
#include "common/text.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/document/describe.h"
#include "sim_server/document/lint.h"
#include "sim_server/document/references.h"
#include "sim_server/document/world_edits.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/views.h"

namespace retake {
namespace {

std::vector<EntityId> NameAdditions(v1::Transaction& transaction) {
  std::vector<EntityId> ids;
  for (v1::Edit& edit : *transaction.mutable_edits()) {
    if (!edit.world().has_add()) continue;
    std::string& uuid = *edit.mutable_world()->mutable_add()->mutable_uuid();
    uuid = uuid.empty() ? RandomUuid() : ParseUuid(uuid).value_or(uuid);
    ids.push_back(EntityIdOf(uuid));
  }
  return ids;
}

std::string LabelOf(const v1::Transaction& transaction) {
  if (!transaction.label().empty()) return transaction.label();
  std::string first = Describe(transaction.edits(0));
  if (transaction.edits_size() == 1) return first;
  return fmt::format("{}, and {} more", first, transaction.edits_size() - 1);
}

// Names the edit at fault, where there are several.
template <typename Apply>
absl::Status ForEachEdit(const v1::Transaction& transaction, Apply apply) {
  for (int i = 0; i < transaction.edits_size(); ++i) {
    absl::Status status = apply(transaction.edits(i));
    if (status.ok()) continue;
    if (transaction.edits_size() == 1) return status;
    return At(fmt::format("edit {}", i + 1), status);
  }
  return absl::OkStatus();
}

// Opening the saved file would bring them back.
absl::Status CheckBuiltInsKept(const Workspace& space, const Revision& next) {
  const auto check = [&](std::string_view field, auto map_of) {
    for (const auto& [name, unused] :
         (space.game.info().built_in().*map_of)()) {
      if (!(next.unlogged_statics().*map_of)().contains(name) &&
          (space.document.head()->unlogged_statics().*map_of)().contains(
              name)) {
        return BadInput(
            "{}.{}: what is built in can be changed, but not removed", field,
            name);
      }
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(check("templates", &v1::Scenario::templates));
  return check("civilisations", &v1::Scenario::civilisations);
}

absl::Status CheckAgainstWorld(Workspace& space, const v1::WorldEdit& edit) {
  if (edit.has_brush()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto scene, SceneOf(space));
  const auto exists = [&scene](EntityId id) {
    return RowOf(scene->entities(), id) || RowOf(scene->nonentities(), id);
  };
  if (!edit.has_add()) {
    const EntityId id =
        edit.has_remove() ? edit.remove().id() : edit.update().id();
    if (exists(id)) return absl::OkStatus();
    return NotFound("there is no entity {} at {}", Hex(id),
                    space.When(space.tick()));
  }
  if (exists(EntityIdOf(edit.add().uuid()))) {
    return BadInput("an object with the UUID {} exists already",
                    edit.add().uuid());
  }
  const size_t count =
      scene->entities().id().size() + scene->nonentities().id().size();
  if (count < kMaxObjects) return absl::OkStatus();
  return BadInput("the world is at the limit of {} objects", kMaxObjects);
}

absl::Status EditNow(Workspace& space, const v1::Transaction& transaction,
                     v1::StoredAction& action) {
  action.set_take(space.take().id());
  const auto apply = [&](const v1::Edit& edit) {
    if (edit.has_set()) {
      return BadInput(
          "scope now takes edits of entities and terrain, not of paths");
    }
    RETURN_IF_ERROR(ValidateWorldEdit(edit.world(), *space.document.head()));
    if (edit.world().update().has_parent() ||
        !edit.world().add().entity().parent().empty()) {
      return BadInput("parents belong to the scenario, and not to scope now");
    }
    RETURN_IF_ERROR(CheckAgainstWorld(space, edit.world()));
    v1::Input input;
    input.set_tick(space.tick());
    input.set_author(action.reason().author());
    *input.mutable_intervention() = edit.world();
    *action.add_added() =
        space.timeline.takes().Record(space.take(), std::move(input));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ForEachEdit(transaction, apply));
  return space.Show().status();
}

// The object that was last given this name by an intervention on screen.
std::optional<EntityId> AddedNowAs(const Workspace& space,
                                   std::string_view name) {
  std::optional<EntityId> found;
  if (!IsTest(space.mode()) || name.empty()) return found;
  for (const v1::Input& input : space.take().inputs.all()) {
    const v1::WorldEdit::Add& add = input.intervention().add();
    if (input.tick() <= space.tick() && add.entity().name() == name) {
      found = EntityIdOf(add.uuid());
    }
  }
  return found;
}

}  // namespace

absl::Status EditScenario(Workspace& space, const v1::Transaction& transaction,
                          v1::StoredAction& action) {
  Document& document = space.document;
  Draft draft(document.head());
  RevisionPtr checked = document.head();
  bool set_since_check = false;
  const auto check = [&] {
    const RevisionPtr before = std::exchange(checked, draft.Current());
    set_since_check = false;
    return Validate(*checked, before.get(), space.game);
  };
  const auto apply = [&](const v1::Edit& edit) {
    if (edit.has_set()) {
      set_since_check = true;
      return draft.Set(edit.set().path(), edit.set().json());
    }
    // A brush or a new entity relies on sound terrain and templates.
    if (set_since_check) RETURN_IF_ERROR(check());
    RETURN_IF_ERROR(ValidateWorldEdit(edit.world(), *checked));
    return EditWorld(edit.world(), draft);
  };
  RETURN_IF_ERROR(ForEachEdit(transaction, apply));
  RETURN_IF_ERROR(check());
  RETURN_IF_ERROR(CheckBuiltInsKept(space, *checked));
  if (transaction.base_revision() != 0) {
    RETURN_IF_ERROR(CheckNoConflict(draft.changes(), action.reason().author(),
                                    document, transaction.base_revision()));
  }
  if (checked->digest() == document.head()->digest()) return absl::OkStatus();
  document.Commit(checked, draft.changes(), action.reason());
  action.set_revision(document.number());
  return absl::OkStatus();
}

v1::StoredReply Conclude(Workspace& space, v1::StoredAction action,
                         const Revision& before) {
  // It may well be the fix for whatever the notice is about.
  space.record.clear_notice();
  action.set_stamp(space.timeline.takes().stamp());
  if (action.take() != 0 || action.revision() != 0)
    space.history.Push(std::move(action));
  v1::StoredReply reply;
  for (std::string& warning : NewlyDangling(before, *space.document.head())) {
    reply.add_warnings(std::move(warning));
  }
  return reply;
}

absl::StatusOr<v1::StoredReply> Transact(Workspace& space,
                                         v1::Transaction transaction) {
  if (!v1::Scope_IsValid(transaction.scope())) return BadInput("unknown scope");
  const bool now = transaction.scope() == v1::SCOPE_NOW;
  RETURN_IF_ERROR(
      CheckAllowed(now ? Action::kEditNow : Action::kEdit, space.mode()));
  if (transaction.edits().empty()) {
    return BadInput("the transaction holds no edits");
  }
  const std::vector<EntityId> added = NameAdditions(transaction);
  const RevisionPtr before = space.document.head();
  v1::StoredAction action;
  action.mutable_reason()->set_edit(LabelOf(transaction));
  action.mutable_reason()->set_author(transaction.caller().user());
  RETURN_IF_ERROR(now ? EditNow(space, transaction, action)
                      : EditScenario(space, transaction, action));
  v1::StoredReply reply = Conclude(space, std::move(action), *before);
  reply.mutable_added()->Add(added.begin(), added.end());
  return reply;
}

absl::StatusOr<v1::GetResponse> GetValue(Workspace& space,
                                         const v1::GetRequest& request) {
  v1::GetResponse response;
  ASSIGN_OR_RETURN(
      *response.mutable_json(),
      Draft(space.document.head())
          .Get(request.path(), {.pretty = true, .defaults = true}));
  return response;
}

absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request) {
  ASSIGN_OR_RETURN(const auto scene, SceneOf(space));
  std::vector<EntityId> live;
  std::ranges::merge(scene->entities().id(), scene->nonentities().id(),
                     std::back_inserter(live));
  v1::ResolveResponse response;
  for (const std::string& reference : request.references()) {
    absl::StatusOr<EntityId> id =
        Resolve(reference, *space.document.head(), live);
    if (absl::IsNotFound(id.status())) {
      if (const auto added = AddedNowAs(space, reference)) id = *added;
    }
    RETURN_IF_ERROR(id.status());
    response.add_ids(*id);
  }
  return response;
}

}  // namespace retake
