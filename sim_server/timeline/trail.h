#ifndef SIM_SERVER_TIMELINE_TRAIL_H_
#define SIM_SERVER_TIMELINE_TRAIL_H_

#include <cstdint>
#include <map>
#include <memory>

#include "sim_server/timeline/simulator.h"

namespace retake {

// The states just behind a playhead that is moving backwards. A game only steps
// forwards, so they are made in short runs, before they are asked for.
class Trail {
 public:
  Trail(const Game& game, Document& document, SegmentTable& segments,
        CheckpointCache& checkpoints)
      : segments_(segments), scout_(game, document, segments, checkpoints) {}

  // Follows the playhead, and gives its state or null. That is valid until the
  // next visit.
  const World* Visit(const Segment& segment, Tick tick);
  // Makes one more state. False if none is wanted.
  bool Prefetch();
  void Release();

 private:
  bool BeginRun(const Segment& segment);
  absl::Status AddState(const Segment& segment);

  const SegmentTable& segments_;
  Simulator scout_;
  uint64_t segment_ = 0;
  Tick playhead_ = 0;
  bool backing_ = false;
  std::map<Tick, std::unique_ptr<World>> states_;
  // What is left of the run under way.
  Tick next_ = 0;
  Tick run_end_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_TRAIL_H_
