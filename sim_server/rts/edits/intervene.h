#ifndef SIM_SERVER_RTS_EDITS_INTERVENE_H_
#define SIM_SERVER_RTS_EDITS_INTERVENE_H_

#include "retake/v1/input.pb.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

// Changes nothing if the edit's subject, template or player is gone, or if its
// place is off the map.
void ApplyWorldEdit(State& state, const v1::WorldEdit& edit, Statics& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_INTERVENE_H_
