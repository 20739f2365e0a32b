#ifndef SIM_SERVER_TIMELINE_SIMULATOR_H_
#define SIM_SERVER_TIMELINE_SIMULATOR_H_

#include <chrono>
#include <memory>
#include <span>
#include <vector>

#include "sim_server/document/document.h"
#include "sim_server/game/game.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/timeline/segments.h"

namespace retake {

using Deadline = std::chrono::steady_clock::time_point;

// How simulating new ticks went. When the game fails, the ticks before the
// failure are kept, so that is a result and not an error of the call.
struct Outcome {
  absl::Status game;
  std::vector<v1::Event> events = {};
};

// Holds one warm world, and moves it to the states of segments. A state that
// it reaches from a checkpoint or by stepping again is checked against the
// segment's stored hash, so neither can ever change an answer.
class Simulator {
 public:
  Simulator(const Game& game, Document& document, SegmentTable& segments,
            CheckpointCache& checkpoints)
      : game_(game),
        document_(document),
        segments_(segments),
        checkpoints_(checkpoints) {}

  // The world is valid until the next call.
  absl::StatusOr<const World*> StateAt(const Segment& segment, Tick tick);

  // Start a segment under today's revision.
  absl::StatusOr<const Segment*> BeginRoot();
  absl::StatusOr<const Segment*> BeginChild(const Segment& parent, Tick start);

  // Grows a segment of today's revision towards `to`, by at least one tick.
  absl::StatusOr<Outcome> Grow(const Segment& segment, Tick to,
                               std::span<const v1::Input> inputs,
                               Deadline deadline);

  void Release() { world_.reset(); }

 private:
  absl::Status Reach(const Segment& target, Tick tick);
  absl::Status Simulate(const Segment& target, Tick tick);
  // Finds a state of `segment` at or before `tick`, warm or in a checkpoint.
  absl::StatusOr<bool> Resume(const Segment& segment, Tick tick);
  absl::Status Replay(const Segment& segment, Tick to);
  absl::StatusOr<const Segment*> Begin(uint64_t parent, Growth first);
  absl::StatusOr<bool> MatchesRecord(const World& world,
                                     const Segment& segment);
  absl::Status SaveCheckpoint();

  const Game& game_;
  Document& document_;
  SegmentTable& segments_;
  CheckpointCache& checkpoints_;

  std::unique_ptr<World> world_;
  uint64_t segment_ = 0;
  Tick last_checkpoint_ = 0;
  std::chrono::nanoseconds stepping_since_checkpoint_{};
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_SIMULATOR_H_
