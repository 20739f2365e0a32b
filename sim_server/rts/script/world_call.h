#ifndef SIM_SERVER_RTS_SCRIPT_WORLD_CALL_H_
#define SIM_SERVER_RTS_SCRIPT_WORLD_CALL_H_

#include <google/protobuf/message.h>

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "sim_server/rts/mission/cause.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// A script's call of a function of `world`. An error in an argument names the
// field.
struct WorldCall {
  Context& context;
  Cause& cause;
  // As JSON.
  std::span<const std::string> arguments;
  bool from_condition;

  // Reads the first argument as a scenario file is read, and checks it.
  absl::Status Read(google::protobuf::Message& message) const;
  absl::StatusOr<std::string> Text() const;
  absl::StatusOr<double> Number(size_t index, std::string_view name) const;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_WORLD_CALL_H_
