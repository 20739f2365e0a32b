#ifndef TESTS_REPLAY_VERIFY_FIXTURE_H_
#define TESTS_REPLAY_VERIFY_FIXTURE_H_

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "common/replay_file.h"
#include "sim_server/game/game.h"
#include "tests/support/process.h"

namespace retake::verifying {

inline constexpr Tick kEndTick = 450;

const Game& TheGame();

// A spearman who is ordered about and moved by hand, also at the first and last
// ticks. His order of tick 131 is to go to `x`, where faulty-replay may fail.
Replay SampleReplay(const std::set<Tick>& checkpoints = {}, double x = 120);
Replay WithMismatchAt(Tick tick, Replay replay = SampleReplay());

// Runs the tool on files in a folder of its own.
class ReplayFolderTest : public testing::Test {
 protected:
  // Both give the file's path.
  std::string WriteBytes(const std::string& name, const std::string& bytes);
  std::string Write(const std::string& name, const Replay& replay);

  Finished Tool(std::vector<std::string> arguments) const;
  // The list of replays that the command prints with --json.
  nlohmann::json Entries(std::vector<std::string> arguments,
                         int exit_code) const;
  // What `verify` makes of one replay.
  nlohmann::json EntryFor(const Replay& replay, int exit_code,
                          std::vector<std::string> options = {});
  void ExpectRefusal(const std::vector<std::string>& arguments,
                     const std::string& message) const;

  std::string program = "retake-replay";
  Environment environment;
  TempDir temporary;
  std::filesystem::path folder = temporary.path();
};

}  // namespace retake::verifying

#endif  // TESTS_REPLAY_VERIFY_FIXTURE_H_
