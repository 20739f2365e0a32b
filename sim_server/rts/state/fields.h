#ifndef SIM_SERVER_RTS_STATE_FIELDS_H_
#define SIM_SERVER_RTS_STATE_FIELDS_H_

#include <string_view>
#include <vector>

#include "retake/v1/game_info.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// The fields at or under the dotted name `under`, sorted by name. `statics`
// only lends names to templates and technologies.
std::vector<v1::Field> FieldsOf(const State& state, const v1::Scenario& statics,
                                std::string_view under);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_FIELDS_H_
