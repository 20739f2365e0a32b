#ifndef TESTS_END_TO_END_STUDIO_H_
#define TESTS_END_TO_END_STUDIO_H_

#include <gmock/gmock.h>

#include <csignal>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "editor_client/client/client.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {

using Words = std::vector<std::string>;

// Runs `retake`, with no server named.
Finished RunRetake(Words words, const Environment& environment = {});
Finished RunReplayProgram(Words words);

// Nothing on standard output, and one line on standard error.
MATCHER_P2(ExitsWith, code, text, "") {
  return arg.exit_code == code && arg.out.empty() &&
         arg.err.find(text) != std::string::npos &&
         arg.err.find('\n') == arg.err.size() - 1;
}

// A real server on a private socket, and the ways in which a designer uses it.
class Studio : public testing::Test {
 protected:
  enum Start { kNoServerYet };

  Studio() { StartServer(); }
  explicit Studio(Start /*start*/) {}

  void StartServer(Words options = {}, bool auto_check = false);
  Finished StopServer(int signal);
  std::string File(const std::string& name) const {
    return folder_.path() / name;
  }
  std::string Address() const { return "unix:" + File("server.sock"); }

  // The whole command line for `retake` as the user "ann".
  Words RetakeCommand(Words words) const;
  Finished Retake(Words words) const;
  // What a command that must succeed prints with --json.
  nlohmann::json Json(Words words) const;
  client::Client Connect(const std::string& user = "ann") const;

  // Opens river-crossing and records player 1's attack across the ford.
  void RecordBattle(const std::string& time) const;
  // Starts a flat map with the spearmen "west", of player 1, and "east".
  void StartDuel() const;

 private:
  TempDir folder_;
  std::unique_ptr<ServerProcess> server_;
};

// The statuses of a timeline's ranges, such as "valid invalid".
std::string StatusesOf(const nlohmann::json& status);

}  // namespace retake

#endif  // TESTS_END_TO_END_STUDIO_H_
