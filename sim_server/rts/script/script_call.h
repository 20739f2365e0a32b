#ifndef SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_
#define SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim_server/rts/mission/cause.h"
#include "sim_server/rts/systems/context.h"

// Runs triggers' JavaScript. A script's fault is kInvalidArgument and starts
// with "line N: ". After any error the state is half changed and of no use.
namespace retake::rts {

// Whether the script gives a true value. It changes nothing.
absl::StatusOr<bool> TestScript(Context& context, std::string_view source,
                                const Cause& cause);

absl::Status RunScript(Context& context, std::string_view source, Cause& cause);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_
