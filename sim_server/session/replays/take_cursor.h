#ifndef SIM_SERVER_SESSION_REPLAYS_TAKE_CURSOR_H_
#define SIM_SERVER_SESSION_REPLAYS_TAKE_CURSOR_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "retake/v1/replay.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// What a replay gains as its take is played.
struct ReplayGrowth {
  bool empty() const { return hashes.empty() && inputs.empty() && !header; }
  void Append(ReplayGrowth later);

  RevisionPtr scenario;
  // At the start, and when the notes have changed. It lacks the scenario.
  std::optional<v1::ReplayHeader> header;
  std::vector<uint64_t> hashes;
  std::vector<v1::Input> inputs;
  std::vector<v1::ReplayCheckpoint> checkpoints;
  // For the whole file so far.
  std::string receipt;
};

// How much of a take a growing replay holds. Used on the session's thread.
class TakeCursor {
 public:
  // As for CheckpointIntervalOf.
  explicit TakeCursor(std::optional<Tick> checkpoint_interval)
      : interval_(checkpoint_interval) {}

  // What the take under test has gained since the last call. Fails, saying why,
  // once it no longer goes on from what the replay holds.
  absl::StatusOr<ReplayGrowth> Advance(Workspace& space);

 private:
  absl::Status CheckSameTake(const Workspace& space) const;
  absl::Status CheckSamePast(const Workspace& space) const;
  absl::Status AddCheckpointIfDue(Workspace& space, ReplayGrowth& growth);
  void MoveToEnd(const Workspace& space);

  const std::optional<Tick> interval_;
  // 0 until a test has begun.
  uint64_t take_ = 0;
  uint64_t epoch_ = 0;
  uint64_t scenario_digest_ = 0;
  Tick last_ = 0;
  // The inputs held: a digest of those before `last_`, and the ids of those at
  // it.
  uint64_t earlier_inputs_ = 0;
  std::vector<uint64_t> last_inputs_;
  // Newer inputs have higher ids.
  uint64_t stamp_ = 0;
  uint64_t notes_digest_ = 0;
  Tick last_checkpoint_ = 0;
  size_t checkpoint_bytes_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLAYS_TAKE_CURSOR_H_
