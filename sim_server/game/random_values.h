#ifndef SIM_SERVER_GAME_RANDOM_VALUES_H_
#define SIM_SERVER_GAME_RANDOM_VALUES_H_

#include <optional>

#include "common/declarations.h"
#include "retake/v1/game_info.pb.h"
#include "sim_server/game/dice.h"

namespace retake {

// A value that `parameter` allows. Empty if it allows none.
std::optional<v1::Value> RandomValue(const v1::Parameter& parameter,
                                     const v1::Scenario& statics, Dice& dice);

}  // namespace retake

#endif  // SIM_SERVER_GAME_RANDOM_VALUES_H_
