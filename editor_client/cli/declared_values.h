#ifndef EDITOR_CLIENT_CLI_DECLARED_VALUES_H_
#define EDITOR_CLIENT_CLI_DECLARED_VALUES_H_

#include <string>

#include "absl/status/statusor.h"
#include "retake/v1/game_info.pb.h"

namespace retake::cli {

// Reads a word of the command line as a value of that type. Whether it is in
// range is for the server to say.
absl::StatusOr<v1::Value> ParseValue(const std::string& text,
                                     const v1::Parameter& parameter);

// Its values and its default, such as "a number; by default 3".
std::string ValuesAndDefault(const v1::Parameter& parameter);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_DECLARED_VALUES_H_
