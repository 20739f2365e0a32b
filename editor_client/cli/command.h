#ifndef EDITOR_CLIENT_CLI_COMMAND_H_
#define EDITOR_CLIENT_CLI_COMMAND_H_

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/cli/arguments.h"
#include "editor_client/cli/context.h"
#include "editor_client/cli/output/output.h"

namespace retake::cli {

// One thing that the user can write after a command.
struct Parameter {
  bool is_option() const { return name.starts_with("--"); }

  // "--at" for an option or flag, "FILE" for a positional argument.
  std::string name;
  // What help shows for an option's value. Empty for a flag.
  std::string value;
  std::string help;
  bool required = false;
  // A path need not be UTF-8, as all other text must.
  bool is_path = false;
  // Whether an option can be given several times.
  bool repeats = false;
};

inline Parameter Positional(std::string name, std::string help) {
  return {std::move(name), "", std::move(help), true};
}
inline Parameter Option(std::string name, std::string value, std::string help) {
  return {std::move(name), std::move(value), std::move(help), true};
}
inline Parameter Flag(std::string name, std::string help) {
  return {std::move(name), "", std::move(help)};
}
inline Parameter Optional(Parameter parameter) {
  parameter.required = false;
  return parameter;
}
inline Parameter Repeated(Parameter parameter) {
  parameter.repeats = true;
  return Optional(std::move(parameter));
}
inline Parameter Path(Parameter parameter) {
  parameter.is_path = true;
  return parameter;
}

using Result = absl::StatusOr<Output>;

struct Command {
  // One word, or a group's and its own: "entity add".
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  // Empty for a group. It reads its arguments before it asks for the client,
  // so that bad usage needs no server.
  std::function<Result(const Arguments&, Context&)> run = {};
};

// Commands under one heading of the help.
struct Topic {
  std::string heading;
  std::vector<Command> commands;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMAND_H_
