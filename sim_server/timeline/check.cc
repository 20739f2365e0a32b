#include "sim_server/timeline/check.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "sim_server/game/advance.h"
#include "sim_server/timeline/impact/comparison.h"
#include "sim_server/timeline/impact/first_fields.h"

namespace retake {
namespace {

constexpr Tick kTicksPerPulse = 50;

absl::Status ObserveShown(FrozenTake& take, Tick tick, Story& story) {
  ASSIGN_OR_RETURN(const Shown shown, take.Show(tick));
  return story.Observe(*shown.world);
}

class Check {
 public:
  Check(FrozenTake& take, const Pulse& pulse) : take_(take), pulse_(pulse) {
    const std::optional<Tick> valid = take.last_valid();
    first_ = valid ? *valid + 1 : 0;
  }

  absl::StatusOr<v1::ImpactReport> Run(const Adopter& adopt) {
    report_.set_take(take_.name());
    report_.set_end_tick(take_.end());
    if (first_ > take_.end()) return report_;
    Simulator& truth = take_.truth();
    const absl::StatusOr<const Segment*> begun =
        first_ == 0 ? truth.BeginRoot()
                    : truth.BeginChild(take_.SegmentAt(first_ - 1), first_ - 1);
    if (!begun.ok()) {
      Fail(first_, begun.status());
      return Report();
    }
    const Segment& segment = **begun;
    absl::Cleanup forget = [&] {
      take_.checkpoints().EraseSegment(segment.id);
    };
    ASSIGN_OR_RETURN(const Tick until, FollowWhileEqual(segment));
    if (until > first_) {
      RETURN_IF_ERROR(adopt(segment, until - 1));
      std::move(forget).Cancel();
    }
    if (until <= take_.end()) report_.set_first_difference(until);
    if (until <= segment.end) RETURN_IF_ERROR(FollowToTheEnd(segment, until));
    return Report();
  }

  const absl::Status& failure() const { return failure_; }

 private:
  // Returns the first tick that is not known to be equal.
  absl::StatusOr<Tick> FollowWhileEqual(const Segment& segment) {
    for (Tick next = first_;;) {
      ASSIGN_OR_RETURN(const auto hashes,
                       take_.segments().Hashes(segment, next, segment.end));
      for (const uint64_t hash : hashes) {
        ASSIGN_OR_RETURN(const uint64_t shown,
                         take_.HashBeforeInterventions(next));
        if (shown != hash) return next;
        ++next;
      }
      if (segment.end == take_.end() || failed_at_) return next;
      RETURN_IF_ERROR(Beat(segment.end));
      ASSIGN_OR_RETURN(
          Outcome outcome,
          take_.truth().Grow(
              segment, std::min(take_.end(), segment.end + kTicksPerPulse),
              take_.inputs().all(), Deadline::max()));
      std::ranges::move(outcome.events, std::back_inserter(now_.events));
      if (!outcome.game.ok()) Fail(segment.end + 1, outcome.game);
    }
  }

  // Past the difference, the true states serve only the report and are not
  // kept.
  absl::Status FollowToTheEnd(const Segment& segment, Tick difference) {
    const auto inputs = take_.inputs().all();
    ASSIGN_OR_RETURN(const World* state,
                     take_.truth().StateAt(segment, difference));
    ASSIGN_OR_RETURN(const auto world, state->Clone());
    std::erase_if(now_.events, [difference](const v1::Event& event) {
      return event.tick() > difference;
    });
    for (const Tick tick : Story::SampleTicks(difference, take_.end())) {
      while (world->tick() < tick) {
        RETURN_IF_ERROR(Beat(world->tick()));
        const Tick from = world->tick();
        std::vector<uint64_t> whole;
        const absl::Status stepped =
            Advance(*world, std::min(tick, from + kTicksPerPulse), inputs,
                    {.events = &now_.events, .hashes = &whole});
        if (stepped.ok()) continue;
        Fail(from + whole.size() + 1, stepped);
        return absl::OkStatus();
      }
      ASSIGN_OR_RETURN(const auto seen, world->Clone());
      RETURN_IF_ERROR(ApplyInterventions(*seen, inputs));
      RETURN_IF_ERROR(now_.Observe(*seen));
      ASSIGN_OR_RETURN(const Shown shown, take_.Show(tick));
      RETURN_IF_ERROR(then_.Observe(*shown.world));
      if (tick == difference)
        RETURN_IF_ERROR(NameFirstFields(*shown.world, *seen, report_));
    }
    return absl::OkStatus();
  }

  void Fail(Tick tick, const absl::Status& why) {
    failed_at_ = tick;
    failure_ = why;
    if (!report_.has_first_difference()) report_.set_first_difference(tick);
  }

  absl::Status Beat(Tick reached) const {
    return pulse_(reached + 1 - first_, take_.end() + 1 - first_);
  }

  absl::StatusOr<v1::ImpactReport> Report() {
    // Beyond a failure of the game there is nothing to compare with.
    const Tick until = failed_at_.value_or(take_.end() + 1);
    if (until > first_) {
      ASSIGN_OR_RETURN(then_.events, take_.Events(first_, until - 1));
    }
    std::erase_if(now_.events, [until](const v1::Event& event) {
      return event.tick() >= until;
    });
    Comparison runs(then_, now_, take_.today()->unlogged_statics(),
                    take_.game().info().rules().tick_ms());
    if (failed_at_) runs.AddFailure(until, MessageOf(failure_));
    CompareAll(runs);
    runs.WriteTo(report_);
    return report_;
  }

  FrozenTake& take_;
  const Pulse& pulse_;
  // The first tick that is not valid.
  Tick first_;
  Story then_;
  Story now_;
  std::optional<Tick> failed_at_;
  absl::Status failure_;
  v1::ImpactReport report_;
};

absl::StatusOr<bool> ShowTheSame(FrozenTake& a, FrozenTake& b, Tick tick) {
  if (IntervenesAt(a.inputs().all(), tick) ||
      IntervenesAt(b.inputs().all(), tick)) {
    ASSIGN_OR_RETURN(const Shown left, a.Show(tick));
    ASSIGN_OR_RETURN(const Shown right, b.Show(tick));
    return left.hash == right.hash;
  }
  if (a.SegmentAt(tick).id == b.SegmentAt(tick).id) return true;
  ASSIGN_OR_RETURN(const uint64_t left, a.HashBeforeInterventions(tick));
  ASSIGN_OR_RETURN(const uint64_t right, b.HashBeforeInterventions(tick));
  return left == right;
}

}  // namespace

absl::StatusOr<CheckResult> CheckTake(FrozenTake& take, const Adopter& adopt,
                                      const Pulse& pulse) {
  Check check(take, pulse);
  ASSIGN_OR_RETURN(v1::ImpactReport report, check.Run(adopt));
  return CheckResult{std::move(report), check.failure()};
}

absl::StatusOr<v1::ImpactReport> CompareTakes(FrozenTake& before,
                                              FrozenTake& after,
                                              const Pulse& pulse) {
  const Tick end = std::min(before.end(), after.end());
  v1::ImpactReport report;
  report.set_take(after.name());
  report.set_end_tick(end);
  Tick first = 0;
  for (; first <= end; ++first) {
    if (first % kTicksPerPulse == 0) RETURN_IF_ERROR(pulse(first, end));
    ASSIGN_OR_RETURN(const bool same, ShowTheSame(before, after, first));
    if (!same) break;
  }
  Story then;
  Story now;
  if (first <= end) {
    report.set_first_difference(first);
    ASSIGN_OR_RETURN(const Shown left, before.Show(first));
    ASSIGN_OR_RETURN(const Shown right, after.Show(first));
    RETURN_IF_ERROR(NameFirstFields(*left.world, *right.world, report));
    for (const Tick tick : Story::SampleTicks(first, end)) {
      RETURN_IF_ERROR(pulse(tick, end));
      RETURN_IF_ERROR(ObserveShown(before, tick, then));
      RETURN_IF_ERROR(ObserveShown(after, tick, now));
    }
  }
  ASSIGN_OR_RETURN(then.events, before.Events(0, end));
  ASSIGN_OR_RETURN(now.events, after.Events(0, end));
  Comparison runs(then, now, after.today()->unlogged_statics(),
                  after.game().info().rules().tick_ms());
  CompareAll(runs);
  runs.WriteTo(report);
  return report;
}

}  // namespace retake
