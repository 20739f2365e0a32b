#include "sim_server/document/document.h"

#include <algorithm>

#include "common/status.h"

namespace retake {
namespace {

constexpr std::string_view kWholeKey = "scenario";
constexpr std::string_view kLogTable = "revision";
// Bounds the changes that opening has to apply.
constexpr uint64_t kRevisionsBetweenWholes = 256;
constexpr size_t kRecentRevisions = 8;

absl::Status ApplyAll(const Changes& changes, Draft& draft) {
  for (const v1::Change& change : changes) RETURN_IF_ERROR(draft.Apply(change));
  return absl::OkStatus();
}

}  // namespace

void Document::Start(RevisionPtr first) {
  head_ = std::move(first);
  StoreWhole();
}

absl::Status Document::Load() {
  ASSIGN_OR_RETURN(std::optional<v1::StoredScenario> whole,
                   journal_.Get<v1::StoredScenario>(kWholeKey));
  ASSIGN_OR_RETURN(log_,
                   journal_.List<v1::StoredRevision>(StoreKey(kLogTable)));
  if (!whole || whole->number() > number() ||
      (!log_.empty() && log_.back().number() != number())) {
    return Damaged("the stored scenario is incomplete");
  }
  Draft draft(Revision::From(std::move(*whole->mutable_scenario())));
  for (const v1::StoredRevision& step : Since(whole->number())) {
    RETURN_IF_ERROR(ApplyAll(step.changes(), draft));
  }
  head_ = draft.Current();
  return absl::OkStatus();
}

// Walking back from the head lets old revisions share its unchanged parts.
absl::StatusOr<RevisionPtr> Document::At(uint64_t number) {
  if (number == this->number()) return head_;
  const auto known = std::ranges::find(
      recent_, number, &std::pair<uint64_t, RevisionPtr>::first);
  RevisionPtr revision;
  if (known != recent_.end()) {
    revision = known->second;
    recent_.erase(known);
  } else {
    Draft draft(head_);
    for (uint64_t at = this->number(); at > number; --at) {
      RETURN_IF_ERROR(ApplyAll(Inverse(Making(at).changes()), draft));
    }
    revision = draft.Current();
  }
  Remember(number, revision);
  return revision;
}

std::span<const v1::StoredRevision> Document::Since(uint64_t number) const {
  return std::span(log_).subspan(
      std::clamp<uint64_t>(number, 1, this->number()) - 1);
}

void Document::Commit(RevisionPtr next, Changes changes,
                      const v1::Reason& reason, uint64_t origin) {
  Remember(number(), std::exchange(head_, std::move(next)));
  v1::StoredRevision& step = log_.emplace_back();
  step.set_number(number());
  *step.mutable_reason() = reason;
  step.set_origin(origin != 0 ? origin : number());
  *step.mutable_changes() = std::move(changes);
  journal_.Put(StoreKey(kLogTable, number()), step);
  if (number() % kRevisionsBetweenWholes == 0) StoreWhole();
}

void Document::StoreWhole() {
  v1::StoredScenario whole;
  whole.set_number(number());
  *whole.mutable_scenario() = head_->ToScenario();
  journal_.Put(kWholeKey, whole);
}

void Document::Remember(uint64_t number, RevisionPtr revision) {
  recent_.emplace_front(number, std::move(revision));
  if (recent_.size() > kRecentRevisions) recent_.pop_back();
}

}  // namespace retake
