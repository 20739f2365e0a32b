#ifndef SIM_SERVER_TIMELINE_REPRODUCTION_H_
#define SIM_SERVER_TIMELINE_REPRODUCTION_H_

#include "absl/status/statusor.h"
#include "sim_server/document/document.h"
#include "sim_server/game/game.h"
#include "sim_server/timeline/segments.h"

namespace retake {

struct Proof {
  bool holds = false;
  // What ended it early, unless that was a difference.
  absl::Status failure = {};
};

// Whether `game` simulates every segment as it is stored, from Init and with no
// checkpoint: to the same hashes, and with no read that its log lacks. Fails
// only if the disk does, which says nothing of the game.
absl::StatusOr<Proof> ProveSegments(const Game& game, Document& document,
                                    const SegmentTable& segments);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_REPRODUCTION_H_
