#ifndef SIM_SERVER_RTS_EDITS_INTERVENE_H_
#define SIM_SERVER_RTS_EDITS_INTERVENE_H_

#include "retake/v1/input.pb.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

#include <string_view>

namespace retake::rts {

// Returns why the edit changed nothing, or nothing if it was made.
std::string_view ApplyWorldEdit(State& state, const v1::WorldEdit& edit,
                                Statics& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_INTERVENE_H_
