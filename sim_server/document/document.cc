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

Document::Document(const Document& other, Journal& journal)
    : journal_(journal),
      head_(other.head_),
      oldest_(other.oldest_),
      log_(other.log_),
      recent_(other.recent_) {}

void Document::Start(RevisionPtr first, uint64_t number) {
  oldest_ = number;
  head_ = std::move(first);
  StoreWhole();
}

absl::Status Document::Load() {
  ASSIGN_OR_RETURN(std::optional<v1::StoredScenario> whole,
                   journal_.Get<v1::StoredScenario>(kWholeKey));
  ASSIGN_OR_RETURN(auto steps,
                   journal_.List<v1::StoredRevision>(StoreKey(kLogTable)));
  if (whole)
    oldest_ = steps.empty() ? whole->number() : steps.front().number() - 1;
  for (v1::StoredRevision& step : steps) {
    log_.push_back(std::make_shared<v1::StoredRevision>(std::move(step)));
  }
  if (!whole || whole->number() > number() || whole->number() < oldest_ ||
      (!log_.empty() && log_.back()->number() != number())) {
    return Damaged("the stored scenario is incomplete");
  }
  Draft draft(Revision::From(std::move(*whole->mutable_scenario())));
  for (const Step& step : Since(whole->number())) {
    RETURN_IF_ERROR(ApplyAll(step->changes(), draft));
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

std::span<const Document::Step> Document::Since(uint64_t number) const {
  return std::span(log_).subspan(std::clamp(number, oldest_, this->number()) -
                                 oldest_);
}

void Document::Commit(RevisionPtr next, Changes changes,
                      const v1::Reason& reason, uint64_t origin) {
  Remember(number(), std::exchange(head_, std::move(next)));
  const auto made = std::make_shared<v1::StoredRevision>();
  log_.push_back(made);
  v1::StoredRevision& step = *made;
  step.set_number(number());
  *step.mutable_reason() = reason;
  step.set_origin(origin != 0 ? origin : number());
  *step.mutable_changes() = std::move(changes);
  journal_.Put(StoreKey(kLogTable, number()), step);
  if (number() % kRevisionsBetweenWholes == 0) StoreWhole();
}

void Document::ForgetBefore(uint64_t number) {
  const uint64_t kept =
      std::min(number, this->number() -
                           std::min(this->number(), kRevisionsBetweenWholes));
  if (kept <= oldest_) return;
  for (uint64_t at = oldest_ + 1; at <= kept; ++at)
    journal_.Delete(StoreKey(kLogTable, at));
  log_.erase(log_.begin(), log_.begin() + (kept - oldest_));
  oldest_ = kept;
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
