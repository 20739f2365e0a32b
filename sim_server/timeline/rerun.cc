#include "sim_server/timeline/rerun.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "sim_server/timeline/impact/comparison.h"
#include "sim_server/timeline/impact/first_fields.h"

namespace retake {
namespace {

// What two courses looked like, from their first difference on.
struct Likenesses {
  Story then;
  Story now;
  v1::ImpactReport fields;
  // Why the states could not be looked at.
  absl::Status unseen;
};

absl::StatusOr<Likenesses> LookAt(Course& then, Course& now, Tick first,
                                  Tick last, const Pulse& pulse) {
  Likenesses seen;
  for (const Tick tick : Story::SampleTicks(first, last)) {
    RETURN_IF_ERROR(pulse(tick, last));
    ASSIGN_OR_RETURN(const World* old_state, then.StateAt(tick));
    ASSIGN_OR_RETURN(const World* new_state, now.StateAt(tick));
    RETURN_IF_ERROR(seen.then.Observe(*old_state));
    RETURN_IF_ERROR(seen.now.Observe(*new_state));
    if (tick == first) {
      RETURN_IF_ERROR(NameFirstFields(*old_state, *new_state, seen.fields));
    }
  }
  return seen;
}

// Hashes and events are stored, so they outlast a game that can no longer run.
absl::StatusOr<Likenesses> CompareCourses(Course& then, Course& now, Tick last,
                                          const Pulse& pulse) {
  ASSIGN_OR_RETURN(const auto old_hashes, then.Hashes());
  ASSIGN_OR_RETURN(const auto new_hashes, now.Hashes());
  const Tick first =
      std::ranges::mismatch(old_hashes, new_hashes).in1 - old_hashes.begin();
  Likenesses seen;
  if (first <= last) {
    absl::Status ended;
    absl::StatusOr<Likenesses> looked = LookAt(
        then, now, first, last,
        [&](Tick done, Tick total) { return ended = pulse(done, total); });
    RETURN_IF_ERROR(ended);
    seen.unseen = looked.status();
    if (looked.ok()) seen = *std::move(looked);
    seen.fields.set_first_difference(first);
  }
  ASSIGN_OR_RETURN(seen.then.events, then.EventsUpTo(last));
  ASSIGN_OR_RETURN(seen.now.events, now.EventsUpTo(last));
  return seen;
}

}  // namespace

std::unique_ptr<Rerun> Rerun::Under(GamePtr build, const Source& source) {
  auto rerun = std::make_unique<Rerun>(std::move(build), source);
  const Survey& survey = source.timeline.SurveyOf(source.take);
  const std::optional<Tick> valid = survey.LastValid();
  if (valid) {
    rerun->CopyCourse(
        source.timeline.segments().Cut(
            source.take.record.chains(survey.At(*valid).chain.value_or(0)),
            *valid),
        source);
  }
  if (valid != source.take.end()) {
    rerun->then_afresh_ =
        std::make_unique<Course>(source.game, source.document.head(),
                                 source.journal, source.checkpoints);
  }
  return rerun;
}

std::unique_ptr<Rerun> Rerun::SinceEdit(const Source& source) {
  auto rerun = std::make_unique<Rerun>(source.game, source);
  const std::optional<int> chain =
      ChainBeforeEdit(source.take, source.timeline);
  if (chain) rerun->CopyCourse(source.take.record.chains(*chain), source);
  return rerun;
}

Rerun::Rerun(GamePtr game, const Source& source)
    : take_(source.take.id()),
      name_(source.take.record.name()),
      inputs_(source.take.inputs),
      end_(source.take.end()),
      scenario_(source.document.head()),
      now_(std::move(game), scenario_, source.journal, source.checkpoints) {}

absl::StatusOr<v1::ImpactReport> Rerun::Run(const Pulse& pulse) {
  if (then_afresh_ != nullptr) {
    RETURN_IF_ERROR(then_afresh_->Lengthen(end_, inputs_.all(), pulse));
    if (then_ == nullptr || then_afresh_->reached() > then_->reached()) {
      then_ = std::move(then_afresh_);
    }
  }
  RETURN_IF_ERROR(now_.Lengthen(end_, inputs_.all(), pulse));

  const std::optional<Tick> reached = now_.reached();
  const std::optional<Tick> shared =
      then_ != nullptr ? std::min(then_->reached(), reached) : reached;
  Likenesses seen;
  if (then_ != nullptr && shared) {
    ASSIGN_OR_RETURN(seen, CompareCourses(*then_, now_, *shared, pulse));
  }
  v1::ImpactReport report = std::move(seen.fields);
  report.set_take(name_);
  report.set_end_tick(failure().ok() ? shared.value_or(0) : end_);
  Comparison runs(seen.then, seen.now, scenario_->unlogged_statics(),
                  now_.game().info().rules().tick_ms());
  if (!failure().ok()) {
    const Tick missing = reached ? *reached + 1 : 0;
    runs.AddFailure(missing, MessageOf(failure()));
    if (!report.has_first_difference()) report.set_first_difference(missing);
  } else if (shared != reached) {
    runs.Add(Gravity::kPath, "unchecked", shared.value_or(0),
             fmt::format("the earlier build got no further than {}, so what "
                         "follows has nothing to be compared with",
                         runs.Clock(shared.value_or(0))));
  }
  if (!seen.unseen.ok()) {
    runs.Add(Gravity::kPath, "unchecked", report.first_difference(),
             "only events were compared, and not paths or standings: " +
                 MessageOf(seen.unseen));
  }
  CompareAll(runs);
  runs.WriteTo(report);
  return report;
}

void Rerun::HandOver(Timeline& timeline, const Document& document,
                     Journal& journal) {
  const auto found = timeline.takes().all().find(take_);
  if (found == timeline.takes().all().end()) return;
  const Take& take = found->second;
  handed_over_ = document.head()->digest() == scenario_->digest() &&
                 take.inputs.Digest(0, end_) == inputs_.Digest(0, end_) &&
                 timeline.SurveyOf(take).LastValid() < now_.reached();
  if (handed_over_) now_.HandOver(take, document.number(), timeline, journal);
}

void Rerun::KeepCheckpoints() {
  if (handed_over_) now_.KeepCheckpoints();
}

void Rerun::CopyCourse(const v1::Chain& chain, const Source& source) {
  then_ = std::make_unique<Course>(source.game, chain,
                                   source.timeline.segments(), source.document,
                                   source.journal, source.checkpoints);
}

std::optional<int> ChainBeforeEdit(const Take& take, const Timeline& timeline) {
  const Survey& survey = timeline.SurveyOf(take);
  for (int i = take.record.chains_size() - 1; i >= 0; --i) {
    if (take.record.chains(i).end() == take.end() &&
        !survey.DoubtsOf(i).empty()) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace retake
