#ifndef SIM_SERVER_GAME_FIELD_CHECKS_H_
#define SIM_SERVER_GAME_FIELD_CHECKS_H_

#include <google/protobuf/message.h>

#include "absl/status/status.h"

namespace retake {

// Checks what the schema says of `message` and all within it: ranges, needed
// fields, enum values, choices, names and depth. The error starts with the path
// of the field.
absl::Status CheckFields(const google::protobuf::Message& message);

}  // namespace retake

#endif  // SIM_SERVER_GAME_FIELD_CHECKS_H_
