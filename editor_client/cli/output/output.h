#ifndef EDITOR_CLIENT_CLI_OUTPUT_OUTPUT_H_
#define EDITOR_CLIENT_CLI_OUTPUT_OUTPUT_H_

#include <string>

namespace retake::cli {

// What a command has to say, in both forms. One of them is printed.
struct Output {
  // Whole lines, for people.
  std::string text;
  // One object.
  std::string json;
  // A check found something, so the program exits with 1.
  bool check_failed = false;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_OUTPUT_H_
