#ifndef COMMON_COMPLETION_COMMAND_TREE_H_
#define COMMON_COMPLETION_COMMAND_TREE_H_

#include <string>
#include <vector>

namespace retake::completion {

enum class PathKind { kNone, kFile, kFolder };

// What may be written for an option or a positional argument.
struct Value {
  PathKind path = PathKind::kNone;
  std::vector<std::string> choices;
};

struct Option {
  // With their dashes.
  std::vector<std::string> names;
  std::string help;
  bool takes_value = false;
  Value value;
};

struct Positional {
  Value value;
  bool repeats = false;
};

// A program, or one of its commands.
struct Command {
  std::string name;
  std::string help;
  // With those of its parents that it accepts too.
  std::vector<Option> options;
  std::vector<Positional> positionals;
  std::vector<Command> commands;
};

}  // namespace retake::completion

#endif  // COMMON_COMPLETION_COMMAND_TREE_H_
