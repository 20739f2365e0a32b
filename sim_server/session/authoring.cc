#include "sim_server/session/authoring.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/time/clock.h"
#include "common/limits.h"
#include "common/scene_lookup.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/document/lint.h"
#include "sim_server/document/proposal.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"

namespace retake {
namespace {

constexpr size_t kLongestLabel = 256;

absl::Status CheckMayEdit(const Workspace& space,
                          const v1::Transaction& transaction) {
  if (!v1::Scope_IsValid(transaction.scope())) return BadInput("unknown scope");
  RETURN_IF_ERROR(CheckAllowed(transaction.scope() == v1::SCOPE_NOW
                                   ? v1::ACTION_EDIT_NOW
                                   : v1::ACTION_EDIT,
                               space));
  if (transaction.label().size() > kLongestLabel) {
    return BadInput("a label has at most {} bytes", kLongestLabel);
  }
  if (transaction.base_revision() > space.document.number()) {
    return BadInput(
        "there is no revision {} to build on; the scenario is at {}",
        transaction.base_revision(), space.document.number());
  }
  return absl::OkStatus();
}

absl::StatusOr<Proposal> ProposeOnHead(Workspace& space,
                                       const v1::Transaction& transaction) {
  Document& document = space.document;
  const uint64_t base = transaction.base_revision();
  const std::string& author = space.caller.user();
  absl::StatusOr<Proposal> proposal =
      Propose(document.head(), transaction.edits(), space.game);
  if (base == 0 || base == document.number()) return proposal;
  if (proposal.ok()) {
    RETURN_IF_ERROR(CheckNoConflict(proposal->changes, author, document, base));
  } else if (base >= document.oldest()) {
    // If its subject has been removed since, the refusal should say by whom.
    ASSIGN_OR_RETURN(const RevisionPtr seen, document.At(base));
    if (const auto meant = Propose(seen, transaction.edits(), space.game);
        meant.ok()) {
      RETURN_IF_ERROR(CheckNoConflict(meant->changes, author, document, base));
    }
  }
  return proposal;
}

absl::Status CheckInterventions(Workspace& space, const Edits& edits) {
  ASSIGN_OR_RETURN(const ScenePtr scene, SceneOf(space));
  size_t count =
      scene->entities().id().size() + scene->nonentities().id().size();
  // Whether an object exists, where the earlier edits have changed that.
  absl::flat_hash_map<EntityId, bool> changed;
  const auto exists = [&](EntityId id) {
    return changed.contains(id) ? changed[id] : Holds(*scene, id);
  };
  return ForEachEdit(edits, [&](const v1::Edit& edit) {
    if (edit.has_set()) {
      return BadInput(
          "scope now takes edits of entities and terrain, not of paths");
    }
    const v1::WorldEdit& world = edit.world();
    RETURN_IF_ERROR(ValidateWorldEdit(world, *space.document.head()));
    RETURN_IF_ERROR(
        CheckInterventionFits(world, *scene, space.game.info(),
                              space.document.head()->unlogged_statics()));
    if (world.update().has_parent() || !world.add().entity().parent().empty()) {
      return BadInput("parents belong to the scenario, and not to scope now");
    }
    if (world.has_brush()) return absl::OkStatus();
    const EntityId id = SubjectOf(world);
    if (!world.has_add() && !exists(id)) {
      return NotFound("there is no entity {} at {}", Hex(id),
                      space.When(space.tick()));
    }
    if (world.has_add() && exists(id)) {
      return BadInput("an object with the UUID {} exists already",
                      world.add().uuid());
    }
    if (world.has_add() && count++ >= kMaxObjects) {
      return BadInput("the world is at the limit of {} objects", kMaxObjects);
    }
    count -= world.has_remove() ? 1 : 0;
    changed[id] = !world.has_remove();
    return absl::OkStatus();
  });
}

absl::Status EditNow(Workspace& space, const v1::Transaction& transaction,
                     v1::StoredAction& action) {
  RETURN_IF_ERROR(CheckInterventions(space, transaction.edits()));
  action.set_take(space.take().id());
  std::vector<v1::Input> inputs;
  for (const v1::Edit& edit : transaction.edits()) {
    v1::Input& input = inputs.emplace_back();
    input.set_tick(space.tick());
    input.set_author(space.caller.user());
    *input.mutable_intervention() = edit.world();
  }
  inputs = space.timeline.takes().Record(space.take(), std::move(inputs));
  action.mutable_added()->Add(inputs.begin(), inputs.end());
  return space.Show().status();
}

}  // namespace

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
  if (!transaction.label().empty() || transaction.edits().empty()) {
    return transaction.label();
  }
  std::string first = Describe(transaction.edits(0));
  if (transaction.edits_size() == 1) return first;
  return fmt::format("{}, and {} more", first, transaction.edits_size() - 1);
}

v1::StoredAction NewAction(const Workspace& space, std::string label) {
  v1::StoredAction action;
  action.mutable_reason()->set_edit(std::move(label));
  action.mutable_reason()->set_author(space.caller.user());
  action.set_time_ms(absl::ToUnixMillis(absl::Now()));
  return action;
}

absl::Status EditScenario(Workspace& space, const v1::Transaction& transaction,
                          v1::StoredAction& action) {
  Document& document = space.document;
  ASSIGN_OR_RETURN(Proposal proposal, ProposeOnHead(space, transaction));
  if (proposal.revision->digest() == document.head()->digest()) {
    return absl::OkStatus();
  }
  document.Commit(std::move(proposal.revision), std::move(proposal.changes),
                  action.reason());
  action.set_revision(document.number());
  return absl::OkStatus();
}

void WarnOfDangling(const Revision& before, const Revision& after,
                    v1::StoredReply& reply) {
  for (std::string& warning : NewlyDangling(before, after)) {
    reply.add_warnings(std::move(warning));
  }
}

v1::StoredReply Conclude(Workspace& space, v1::StoredAction action,
                         const Revision& before) {
  // It may well be the fix for whatever the notice is about.
  space.record.clear_notice();
  action.set_stamp(space.timeline.takes().stamp());
  if (action.take() != 0 || action.revision() != 0) {
    LogChange(space, action.reason().edit(), action.revision());
    space.history.Push(std::move(action));
  }
  v1::StoredReply reply;
  WarnOfDangling(before, *space.document.head(), reply);
  return reply;
}

absl::Status Rehearse(Workspace& space, const v1::Transaction& transaction) {
  RETURN_IF_ERROR(CheckMayEdit(space, transaction));
  return transaction.scope() == v1::SCOPE_NOW
             ? CheckInterventions(space, transaction.edits())
             : ProposeOnHead(space, transaction).status();
}

absl::StatusOr<v1::StoredReply> Transact(Workspace& space,
                                         v1::Transaction transaction) {
  RETURN_IF_ERROR(CheckMayEdit(space, transaction));
  if (transaction.edits().empty()) {
    return BadInput("the transaction holds no edits");
  }
  const std::vector<EntityId> added = NameAdditions(transaction);
  const RevisionPtr before = space.document.head();
  v1::StoredAction action = NewAction(space, LabelOf(transaction));
  RETURN_IF_ERROR(transaction.scope() == v1::SCOPE_NOW
                      ? EditNow(space, transaction, action)
                      : EditScenario(space, transaction, action));
  const bool in_vain = action.take() == 0 && action.revision() == 0;
  v1::StoredReply reply = Conclude(space, std::move(action), *before);
  if (in_vain && !added.empty()) {
    reply.add_warnings(
        "the edits cancel out, so there is nothing of them to undo");
  }
  reply.mutable_added()->Add(added.begin(), added.end());
  return reply;
}

}  // namespace retake
