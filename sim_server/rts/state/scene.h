#ifndef SIM_SERVER_RTS_STATE_SCENE_H_
#define SIM_SERVER_RTS_STATE_SCENE_H_

#include "retake/v1/snapshot.pb.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

v1::Scene SceneOf(const State& state, Statics& rules);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_SCENE_H_
