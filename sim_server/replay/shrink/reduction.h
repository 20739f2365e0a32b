#ifndef SIM_SERVER_REPLAY_SHRINK_REDUCTION_H_
#define SIM_SERVER_REPLAY_SHRINK_REDUCTION_H_

#include "sim_server/replay/shrink/trials.h"

namespace retake {

// Makes the best of `trials` smaller until its time is up, or until no single
// input, and no single entity of an order, can go, and no wait can be shorter.
absl::Status Reduce(Trials& trials);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SHRINK_REDUCTION_H_
