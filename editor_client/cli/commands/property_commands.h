#ifndef EDITOR_CLIENT_CLI_COMMANDS_PROPERTY_COMMANDS_H_
#define EDITOR_CLIENT_CLI_COMMANDS_PROPERTY_COMMANDS_H_

#include <string>

#include "editor_client/cli/command.h"

// The properties that a game declares for its entities.
namespace retake::cli {

// Reads each --property NAME=VALUE. An empty value is left empty, to remove it.
absl::Status ReadPropertyOptions(
    const Arguments& arguments, Context& context,
    google::protobuf::Map<std::string, v1::Value>& properties);

Result ShowEntityProperties(const Arguments& arguments, Context& context);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_PROPERTY_COMMANDS_H_
