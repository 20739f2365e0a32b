#ifndef SIM_SERVER_REPLAY_EXPECT_COMPARISON_H_
#define SIM_SERVER_REPLAY_EXPECT_COMPARISON_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retake/v1/impact.pb.h"
#include "sim_server/game/field_diff.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/playthrough.h"
#include "sim_server/timeline/impact/story.h"

namespace retake {

// All that is needed to play a take.
struct Recording {
  // Validated.
  RevisionPtr revision;
  // By tick.
  std::span<const v1::Input> inputs;
  Tick end = 0;
};

struct RecordingDifference {
  v1::ImpactReport report;
  // All that differ at the report's first difference. Left is before.
  std::vector<FieldDifference> fields;
};

// Plays both, up to the earlier end. An error of the game in either of them is
// a line of the report.
absl::StatusOr<RecordingDifference> CompareRecordings(
    const Game& game, const Recording& before, const Recording& after,
    const TickReporter& reporter);

// Plays an old recording in step with a new run, to tell how they differ.
class SideBySide {
 public:
  // Whether what differs between the scenarios is in itself a difference.
  enum class Edits : uint8_t { kCount, kOnlyTheirEffects };

  // Compares up to `before.end`. `today` is the new run's scenario.
  SideBySide(const Game& game, Recording before, RevisionPtr today,
             Edits edits);

  // Must see every tick of the new run from 0.
  absl::Status Observe(const Playthrough& after);

  // `ending` is the error that stopped the new run, if any.
  RecordingDifference Finish(std::span<const v1::Event> events,
                             const absl::Status& ending) &&;

 private:
  absl::Status CatchUp(Tick tick);
  absl::Status NoteFirstDifference(const World& after);

  const Game& game_;
  Recording recording_;
  RevisionPtr today_;
  Edits edits_;
  std::optional<Playthrough> before_;
  absl::Status old_ending_;
  // The first tick that was not compared.
  Tick next_ = 0;
  std::vector<Tick> sample_ticks_;
  Story then_;
  Story now_;
  RecordingDifference difference_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_COMPARISON_H_
