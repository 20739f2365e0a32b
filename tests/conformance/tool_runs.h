#ifndef TESTS_CONFORMANCE_TOOL_RUNS_H_
#define TESTS_CONFORMANCE_TOOL_RUNS_H_

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/process.h"

namespace retake::planted {

using Words = std::vector<std::string>;

// The command of the snail game with that fault.
inline std::string Snails(const std::string& fault = "") {
  return "'" PLANTED_GAME "' " + fault;
}

// Has the five required calls, and no other.
inline constexpr const char* kMinimalGame =
    "'" RETAKE_SOURCE_DIR "/docs/examples/minimal/run'";

// With no command, the built-in game plays.
inline Finished RunTool(const std::string& game, Words words) {
  if (!game.empty()) words.insert(words.begin(), {"--game", game});
  words.insert(words.begin(), BuiltProgram("retake-replay"));
  return Process(std::move(words)).Wait();
}

inline nlohmann::json ReportOf(const std::string& game, Words words,
                               int exit_code) {
  words.emplace_back("--json");
  const Finished run = RunTool(game, std::move(words));
  EXPECT_EQ(run.exit_code, exit_code) << run;
  return nlohmann::json::parse(run.out);
}

}  // namespace retake::planted

#endif  // TESTS_CONFORMANCE_TOOL_RUNS_H_
