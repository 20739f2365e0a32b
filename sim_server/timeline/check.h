#ifndef SIM_SERVER_TIMELINE_CHECK_H_
#define SIM_SERVER_TIMELINE_CHECK_H_

#include <functional>

#include "retake/v1/impact.pb.h"
#include "sim_server/timeline/frozen_take.h"

namespace retake {

// Hands over a segment, with its records in the frozen take's journal, that is
// true up to `last` and equal to what the take shows there.
using Adopter = std::function<absl::Status(const Segment& segment, Tick last)>;

struct CheckResult {
  v1::ImpactReport report;
  // What ended the true timeline early. The report says so too.
  absl::Status failure;
};

// Simulates the true timeline from the take's last valid state, and compares
// every tick with what the take shows.
absl::StatusOr<CheckResult> CheckTake(FrozenTake& take, const Adopter& adopt,
                                      const Pulse& pulse);

// Compares what two takes show, up to the earlier end.
absl::StatusOr<v1::ImpactReport> CompareTakes(FrozenTake& before,
                                              FrozenTake& after,
                                              const Pulse& pulse);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_CHECK_H_
