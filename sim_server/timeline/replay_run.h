#ifndef SIM_SERVER_TIMELINE_REPLAY_RUN_H_
#define SIM_SERVER_TIMELINE_REPLAY_RUN_H_

#include <cstdint>
#include <optional>

#include "common/replay_file.h"
#include "sim_server/timeline/frozen_take.h"

namespace retake {

// A replay, simulated under its own scenario and apart from the session that it
// is to join, so on any thread. It uses none of the file's hashes or
// checkpoints.
class ReplayRun {
 public:
  ReplayRun(const Game& game, RevisionPtr scenario, const Journal& journal,
            CheckpointCache& checkpoints);
  ReplayRun(const ReplayRun&) = delete;
  ReplayRun& operator=(const ReplayRun&) = delete;
  // Erases its checkpoints, unless they are kept.
  ~ReplayRun();

  // A failure of the game ends the run, and is no error of the call.
  absl::Status Play(const Replay& replay, const Pulse& pulse);

  const absl::Status& failure() const { return failure_; }
  // The last tick that it has a state for.
  Tick reached() const { return segment_ != nullptr ? segment_->end : 0; }
  // The first tick for which the file has another hash.
  std::optional<Tick> first_mismatch() const { return first_mismatch_; }

  // Gives the states to `take`, which has the replay's recording. `revision` is
  // the scenario's number in that session, or kForeignRevision.
  void HandOver(const Take& take, uint64_t revision, Timeline& timeline,
                Journal& journal) const;
  // Once that is stored.
  void KeepCheckpoints() { kept_ = true; }

 private:
  absl::Status CompareHashes(const Replay& replay, Tick from);

  CheckpointCache& checkpoints_;
  // Takes the document's records, which the session must not get.
  Journal discarded_;
  Document document_;
  Journal journal_;
  SegmentTable segments_;
  Projector projector_;
  const Segment* segment_ = nullptr;
  absl::Status failure_;
  std::optional<Tick> first_mismatch_;
  bool kept_ = false;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_REPLAY_RUN_H_
