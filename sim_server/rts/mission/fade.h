#ifndef SIM_SERVER_RTS_MISSION_FADE_H_
#define SIM_SERVER_RTS_MISSION_FADE_H_

#include "retake/v1/mission.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// Starts from the current light, in place of any fade that is under way.
void StartFade(State& state, const v1::Effect::Fade& fade);

// Sets the light for the tick at which the step under way arrives.
void AdvanceFade(State& state);

// Carries an edit of the scenario's light into the state. A fade that is under
// way goes on as if it had started from `light`.
void EditLighting(State& state, const Lighting& light);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_FADE_H_
