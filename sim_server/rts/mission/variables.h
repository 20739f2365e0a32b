#ifndef SIM_SERVER_RTS_MISSION_VARIABLES_H_
#define SIM_SERVER_RTS_MISSION_VARIABLES_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "retake/v1/mission.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// 0 if it was never set.
int32_t VariableOf(const State& state, std::string_view name);

// A sum stops at the ends of the 32-bit range.
absl::Status ChangeVariable(State& state, const v1::Effect::Variable& change);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_VARIABLES_H_
