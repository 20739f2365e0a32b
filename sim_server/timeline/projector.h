#ifndef SIM_SERVER_TIMELINE_PROJECTOR_H_
#define SIM_SERVER_TIMELINE_PROJECTOR_H_

#include <cstdint>
#include <memory>
#include <span>

#include "sim_server/timeline/simulator.h"
#include "sim_server/timeline/trail.h"

namespace retake {

// A tick as the designer sees it: with today's map and interventions.
struct Shown {
  const World* world;
  uint64_t hash;
};

// Turns the states of segments into what is shown.
class Projector {
 public:
  Projector(const Game& game, Document& document, SegmentTable& segments,
            CheckpointCache& checkpoints)
      : document_(document),
        simulator_(game, document, segments, checkpoints),
        trail_(game, document, segments, checkpoints) {}

  Simulator& simulator() { return simulator_; }

  // Applies the interventions that `inputs` holds for `tick`. The result is
  // valid until the next call.
  absl::StatusOr<Shown> Show(const Segment& segment, Tick tick,
                             std::span<const v1::Input> inputs);

  // The same, under any revision, in a world of the caller's own.
  absl::StatusOr<std::unique_ptr<World>> Project(
      const Segment& segment, Tick tick, std::span<const v1::Input> inputs,
      const RevisionPtr& revision);
  // Equal whenever Show would give the same state and picture.
  uint64_t SourceOf(const Segment& segment, Tick tick,
                    std::span<const v1::Input> inputs) const;

  bool Prefetch() { return trail_.Prefetch(); }
  void Release();

 private:
  absl::StatusOr<const World*> StateAt(const Segment& segment, Tick tick);

  const Document& document_;
  Simulator simulator_;
  Trail trail_;
  std::unique_ptr<World> patched_;
  uint64_t patched_source_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_PROJECTOR_H_
