#include "sim_server/session/interactions.h"

#include <utility>

#include "common/error_detail.h"
#include "common/text.h"
#include "common/wire.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/presence.h"

namespace retake {
namespace {

constexpr size_t kLongestInteractionId = 128;

constexpr size_t kMostInteractionBytes = size_t{16} << 20;

// The caller, if the interaction `id` is theirs and open.
absl::StatusOr<Member*> HolderOf(Workspace& space, const std::string& id) {
  ASSIGN_OR_RETURN(Member * member, CallingMember(space));
  if (member->interaction && member->interaction->id == id) return member;
  v1::ErrorDetail detail;
  detail.set_ended_interaction(id);
  const bool known = !id.empty() && member->ended.first == id;
  return WithDetail(Refused("the interaction {} {}", Quoted(id),
                            known ? member->ended.second : "is not open"),
                    detail);
}

void Prolong(Workspace& space, Interaction& interaction) {
  interaction.expiry =
      Members::Clock::now() + space.options.interaction_timeout;
  interaction.doing = LabelOf(interaction.transaction);
  space.has_news = true;
}

}  // namespace

absl::Status BeginInteraction(Workspace& space,
                              const v1::BeginInteractionRequest& request) {
  ASSIGN_OR_RETURN(Member * member, CallingMember(space));
  const std::string& id = request.interaction();
  if (id.empty() || id.size() > kLongestInteractionId) {
    return BadInput("an interaction's id has 1 to {} bytes",
                    kLongestInteractionId);
  }
  if (member->interaction && member->interaction->id == id) {
    return absl::OkStatus();
  }
  Interaction interaction = {
      .id = id, .take = space.record.take(), .tick = space.tick()};
  v1::Transaction& transaction = interaction.transaction;
  transaction.set_label(request.label());
  transaction.set_scope(request.scope());
  transaction.set_base_revision(request.base_revision() != 0
                                    ? request.base_revision()
                                    : space.document.number());
  RETURN_IF_ERROR(Rehearse(space, transaction));
  member->EndInteraction("was replaced by another");
  Prolong(space, member->interaction.emplace(std::move(interaction)));
  return absl::OkStatus();
}

absl::Status UpdateInteraction(Workspace& space,
                               const v1::UpdateInteractionRequest& request) {
  ASSIGN_OR_RETURN(Member * member, HolderOf(space, request.interaction()));
  Interaction& interaction = *member->interaction;
  if (request.hold()) {
    Prolong(space, interaction);
    return absl::OkStatus();
  }
  v1::Transaction next = interaction.transaction;
  auto& edits = *next.mutable_edits();
  if (std::cmp_greater(request.keep(), edits.size())) {
    return BadInput("the interaction has {} to keep, not {}",
                    Counted(edits.size(), "edit", "edits"), request.keep());
  }
  const int keep = static_cast<int>(request.keep());
  if (keep < edits.size() || !request.edits().empty()) {
    edits.DeleteSubrange(keep, edits.size() - keep);
    edits.MergeFrom(request.edits());
    if (edits.size() > kMaxInteractionEdits ||
        next.ByteSizeLong() > kMostInteractionBytes) {
      return BadInput(
          "an interaction is limited to {} edits and {} MiB; commit it, and "
          "begin another",
          kMaxInteractionEdits, kMostInteractionBytes >> 20);
    }
    NameAdditions(next);
    RETURN_IF_ERROR(Rehearse(space, next));
    interaction.transaction = std::move(next);
  }
  Prolong(space, interaction);
  return absl::OkStatus();
}

absl::StatusOr<v1::StoredReply> CommitInteraction(
    Workspace& space, const v1::InteractionRequest& request) {
  ASSIGN_OR_RETURN(Member * member, HolderOf(space, request.interaction()));
  v1::Transaction transaction = std::move(member->interaction->transaction);
  member->EndInteraction("has ended");
  space.has_news = true;
  if (transaction.edits().empty()) return v1::StoredReply();
  return Transact(space, std::move(transaction));
}

absl::Status CancelInteraction(Workspace& space,
                               const v1::InteractionRequest& request) {
  if (const auto member = HolderOf(space, request.interaction()); member.ok()) {
    (*member)->EndInteraction("was cancelled");
    space.has_news = true;
  }
  return absl::OkStatus();
}

void CancelStrandedInteractions(Workspace& space) {
  for (auto& [key, member] : space.members.all()) {
    const std::optional<Interaction>& open = member.interaction;
    if (open && open->transaction.scope() == v1::SCOPE_NOW &&
        (open->take != space.record.take() || open->tick != space.tick())) {
      member.EndInteraction("was cancelled, since the playhead moved");
    }
  }
}

}  // namespace retake
