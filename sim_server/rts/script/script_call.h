#ifndef SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_
#define SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim_server/rts/systems/context.h"

// Runs triggers' JavaScript. A script's fault is kInvalidArgument and starts
// with "line N: ". After any error the state is half changed and of no use.
namespace retake::rts {

struct ScriptCall {
  std::string_view source;
  // The name of the trigger that it belongs to.
  std::string_view trigger;
  // Tells a trigger's scripts apart, so that each draws random numbers of its
  // own: the place of the condition or effect in the trigger.
  uint64_t ordinal = 0;
};

// Whether the script gives a true value. It changes nothing.
absl::StatusOr<bool> TestScript(Context& context, const ScriptCall& call);

absl::Status RunScript(Context& context, const ScriptCall& call);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_SCRIPT_CALL_H_
