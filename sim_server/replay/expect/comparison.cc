#include "sim_server/replay/expect/comparison.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "sim_server/timeline/impact/comparison.h"
#include "sim_server/timeline/impact/first_fields.h"

namespace retake {
namespace {

std::vector<v1::Event> EventsBeforeTick(std::span<const v1::Event> events,
                                        Tick tick) {
  return {events.begin(),
          std::ranges::lower_bound(events, tick, {}, &v1::Event::tick)};
}

}  // namespace

absl::StatusOr<RecordingDifference> CompareRecordings(
    const Game& game, const Recording& before, const Recording& after,
    const TickReporter& reporter) {
  const Tick end = std::min(before.end, after.end);
  SideBySide pair(game, {before.revision, before.inputs, end}, after.revision,
                  SideBySide::Edits::kCount);
  auto run = Playthrough::Start(game, after.revision, after.inputs);
  if (!run.ok()) return std::move(pair).Finish({}, run.status());
  absl::Status ending;
  while (ending.ok()) {
    RETURN_IF_ERROR(pair.Observe(*run));
    if (run->tick() == end) break;
    if (reporter) reporter(run->tick());
    ending = run->PlayTo(run->tick() + 1);
  }
  return std::move(pair).Finish(run->events(), ending);
}

SideBySide::SideBySide(const Game& game, Recording before, RevisionPtr today,
                       Edits edits)
    : game_(game),
      recording_(std::move(before)),
      today_(std::move(today)),
      edits_(edits) {}

absl::Status SideBySide::Observe(const Playthrough& after) {
  const Tick tick = after.tick();
  if (tick > recording_.end || !old_ending_.ok()) return absl::OkStatus();
  old_ending_ = CatchUp(tick);
  if (!old_ending_.ok()) return absl::OkStatus();
  next_ = tick + 1;
  if (!difference_.report.has_first_difference()) {
    RETURN_IF_ERROR(NoteFirstDifference(after.world()));
  }
  if (!std::ranges::binary_search(sample_ticks_, tick)) return absl::OkStatus();
  RETURN_IF_ERROR(then_.Observe(before_->world()));
  return now_.Observe(after.world());
}

RecordingDifference SideBySide::Finish(std::span<const v1::Event> events,
                                       const absl::Status& ending) && {
  v1::ImpactReport& report = difference_.report;
  const Tick last = std::max<Tick>(next_, 1) - 1;
  report.set_end_tick(last);
  const bool stops =
      !ending.ok() && old_ending_.ok() && next_ <= recording_.end;
  if (stops) old_ending_ = CatchUp(next_);
  // Beyond a failure of the game there is nothing to compare with.
  if (before_) then_.events = EventsBeforeTick(before_->events(), next_);
  now_.events = EventsBeforeTick(events, next_);
  Comparison runs(then_, now_, today_->unlogged_statics(),
                  game_.info().rules().tick_ms());
  if (stops) {
    runs.Add(Gravity::kError, "error", last,
             fmt::format("the game {} at {}: {}",
                         old_ending_.ok() ? "stops" : "still stops",
                         runs.Clock(next_), MessageOf(ending)));
  } else if (!old_ending_.ok()) {
    runs.Add(Gravity::kError, "error", last,
             fmt::format("the game no longer stops at {}: {}",
                         runs.Clock(next_), MessageOf(old_ending_)));
  }
  if (stops == old_ending_.ok() && !report.has_first_difference()) {
    report.set_first_difference(next_);
  }
  CompareAll(runs);
  runs.WriteTo(report);
  return std::move(difference_);
}

absl::Status SideBySide::CatchUp(Tick tick) {
  if (before_) return before_->PlayTo(tick);
  ASSIGN_OR_RETURN(before_, Playthrough::Start(game_, recording_.revision,
                                               recording_.inputs));
  return absl::OkStatus();
}

absl::Status SideBySide::NoteFirstDifference(const World& after) {
  std::unique_ptr<World> patched;
  if (edits_ == Edits::kOnlyTheirEffects &&
      today_->dynamic_digest() != recording_.revision->dynamic_digest()) {
    ASSIGN_OR_RETURN(patched, before_->world().Clone());
    RETURN_IF_ERROR(patched->Patch(today_));
  }
  const World& before = patched ? *patched : before_->world();
  ASSIGN_OR_RETURN(const uint64_t old_hash, before.Hash());
  ASSIGN_OR_RETURN(const uint64_t new_hash, after.Hash());
  if (old_hash == new_hash) return absl::OkStatus();
  difference_.report.set_first_difference(after.tick());
  sample_ticks_ = Story::SampleTicks(after.tick(), recording_.end);
  ASSIGN_OR_RETURN(const auto old_fields, before.Fields());
  ASSIGN_OR_RETURN(const auto new_fields, after.Fields());
  difference_.fields = DiffFields(old_fields, new_fields);
  return NameFirstFields(before, after, difference_.report);
}

}  // namespace retake
