#include "sim_server/replay/files/played_diff.h"

#include <algorithm>
#include <vector>

#include "common/status.h"
#include "sim_server/replay/expect/child_verdict.h"
#include "sim_server/replay/expect/comparison.h"
#include "sim_server/replay/field_mismatches.h"
#include "sim_server/replay/playthrough.h"

namespace retake {
namespace {

absl::StatusOr<Recording> RecordingToDiff(const Replay& replay,
                                          const Game& game) {
  ASSIGN_OR_RETURN(RevisionPtr revision, AdmitReplay(replay, game));
  return Recording{std::move(revision), replay.inputs, replay.end_tick()};
}

absl::StatusOr<v1::Verdict> PlayBoth(const Replay& left, const Replay& right,
                                     const Game& game,
                                     const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const Recording before, RecordingToDiff(left, game));
  ASSIGN_OR_RETURN(const Recording after, RecordingToDiff(right, game));
  ASSIGN_OR_RETURN(const RecordingDifference difference,
                   CompareRecordings(game, before, after, reporter));
  v1::Verdict played;
  *played.mutable_impact() = difference.report;
  if (difference.report.has_first_difference()) {
    played.set_fields_tick(difference.report.first_difference());
    AddMismatches(difference.fields, played);
    return played;
  }
  for (const v1::ReplayCheckpoint& ours : left.checkpoints) {
    const auto theirs = std::ranges::find(right.checkpoints, ours.tick(),
                                          &v1::ReplayCheckpoint::tick);
    if (theirs == right.checkpoints.end() || theirs->state() == ours.state()) {
      continue;
    }
    const auto left_fields = FieldsOfCheckpoint(ours, before.revision, game);
    const auto right_fields = FieldsOfCheckpoint(*theirs, after.revision, game);
    // A state of other rules may not load, which leaves only the hashes.
    if (left_fields.ok() && right_fields.ok()) {
      played.set_fields_tick(ours.tick());
      AddMismatches(DiffFields(*left_fields, *right_fields), played);
    }
    break;
  }
  return played;
}

}  // namespace

absl::StatusOr<v1::Verdict> DiffPlayed(const Replay& left, const Replay& right,
                                       const GameMaker& make_game,
                                       const ChildOptions& limits) {
  const auto judge = [&](const Game& game, const TickReporter& reporter) {
    return PlayBoth(left, right, game, reporter);
  };
  ASSIGN_OR_RETURN(const ChildResult child,
                   RunInChild(limits, JudgingWork(make_game, judge)));
  RETURN_IF_ERROR(child.output.status());
  return JudgedBy(child);
}

}  // namespace retake
