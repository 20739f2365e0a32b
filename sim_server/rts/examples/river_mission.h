#ifndef SIM_SERVER_RTS_EXAMPLES_RIVER_MISSION_H_
#define SIM_SERVER_RTS_EXAMPLES_RIVER_MISSION_H_

#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// The texts, regions, triggers, cinematic and music of river-crossing.
void AddRiverMission(v1::Scenario& scenario);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_RIVER_MISSION_H_
