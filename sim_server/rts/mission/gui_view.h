#ifndef SIM_SERVER_RTS_MISSION_GUI_VIEW_H_
#define SIM_SERVER_RTS_MISSION_GUI_VIEW_H_

#include "retake/v1/snapshot.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// Works out the camera and the music from `statics`, which Step never reads.
v1::Gui GuiOf(const State& state, const v1::Scenario& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_GUI_VIEW_H_
