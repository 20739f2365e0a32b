#ifndef SIM_SERVER_RTS_EDITS_PATCH_H_
#define SIM_SERVER_RTS_EDITS_PATCH_H_

#include "sim_server/game/revision.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

// Applies the differences in dynamic data between `before` and the revision of
// `statics`. Where the edits had no effect on play, the result is the state
// that playing the new revision gives.
void PatchState(State& state, const Revision& before, Statics& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_PATCH_H_
