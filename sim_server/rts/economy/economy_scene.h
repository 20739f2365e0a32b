#ifndef SIM_SERVER_RTS_ECONOMY_ECONOMY_SCENE_H_
#define SIM_SERVER_RTS_ECONOMY_ECONOMY_SCENE_H_

#include "retake/v1/snapshot.pb.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

// Adds foundations, technologies, standings and queues to a
// scene that has its objects and players.
void DrawEconomy(const State& state, Statics& statics, v1::Scene& scene);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_ECONOMY_SCENE_H_
