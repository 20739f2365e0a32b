#ifndef SIM_SERVER_RTS_SCRIPT_WORLD_API_H_
#define SIM_SERVER_RTS_SCRIPT_WORLD_API_H_

#include <cstddef>
#include <span>
#include <string>

#include "sim_server/rts/script/world_call.h"

// The functions of the scripts' `world`: the queries, and one for each kind of
// v1::Effect. docs/retake.d.ts declares them.
namespace retake::rts {

std::span<const std::string> WorldFunctionNames();

// As javascript::Host::Call.
absl::StatusOr<std::string> CallWorldFunction(size_t function,
                                              const WorldCall& call);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_WORLD_API_H_
