#ifndef SIM_SERVER_TIMELINE_AUDIT_H_
#define SIM_SERVER_TIMELINE_AUDIT_H_

#include <cstdint>
#include <map>

#include "retake/v1/impact.pb.h"
#include "sim_server/timeline/frozen_take.h"

namespace retake {

// By segment, the first tick that is shown as valid but is not the true one.
using FalseStates = std::map<uint64_t, Tick>;

// Computes the take's valid states again from Init, with no checkpoint. It
// replaces the checkpoints that disagree, and adds to `report`.
absl::StatusOr<FalseStates> AuditTake(FrozenTake& take, const Pulse& pulse,
                                      v1::AuditReport& report);

// Cuts every chain before its first false state.
void DropFalseStates(const FalseStates& false_states, Timeline& timeline);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_AUDIT_H_
