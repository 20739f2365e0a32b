#ifndef SIM_SERVER_STORE_THINNING_H_
#define SIM_SERVER_STORE_THINNING_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim_server/store/checkpoint_cache.h"

// Which checkpoints to give up when the budget is full: see docs/storage.md.
namespace retake {

// Each list is in order.
using TicksBySegment = std::map<uint64_t, std::vector<Tick>>;
using CheckpointsBySegment = std::map<uint64_t, std::vector<CheckpointInfo>>;

struct ThinningPlan {
  TicksBySegment removals;
  // The widest gap that it leaves between two checkpoints, times its weight.
  double spacing = 0;
};

// How many times longer than it is a gap at `tick` counts: 1 far from any pin.
double GapWeight(std::span<const Tick> pins, Tick tick);

// Removes the fewest-missed checkpoints until at most `target` bytes are left,
// and never a keyframe that a remaining checkpoint needs.
ThinningPlan PlanThinning(const CheckpointsBySegment& checkpoints,
                          const TicksBySegment& pins, uint64_t target);

}  // namespace retake

#endif  // SIM_SERVER_STORE_THINNING_H_
