#ifndef SIM_SERVER_RTS_STATE_FIELDS_H_
#define SIM_SERVER_RTS_STATE_FIELDS_H_

#include <vector>

#include "retake/v1/game.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// The whole state, sorted by name. `statics` only lends names to templates.
std::vector<v1::Field> FieldsOf(const State& state,
                                const v1::Scenario& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_FIELDS_H_
