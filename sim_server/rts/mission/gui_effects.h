#ifndef SIM_SERVER_RTS_MISSION_GUI_EFFECTS_H_
#define SIM_SERVER_RTS_MISSION_GUI_EFFECTS_H_

#include <string_view>

#include "absl/status/status.h"
#include "retake/v1/mission.pb.h"
#include "sim_server/rts/systems/context.h"

// The effects that change only what the game's interface shows and plays.
namespace retake::rts {

absl::Status ShowMessage(Context& context, const v1::Effect::Message& message,
                         std::string_view trigger);
absl::Status SetObjective(Context& context,
                          const v1::Effect::Objective& objective);
// Starts it at the tick at which the step under way arrives.
absl::Status StartCue(const State& state, std::string_view title, Cue& cue);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_GUI_EFFECTS_H_
