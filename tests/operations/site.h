#ifndef TESTS_OPERATIONS_SITE_H_
#define TESTS_OPERATIONS_SITE_H_

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "editor_client/client/client.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {

// Nothing on standard output, and `text` on standard error.
MATCHER_P2(FailsSaying, code, text, "") {
  return arg.exit_code == code && arg.out.empty() &&
         arg.err.find(text) != std::string::npos;
}

// A folder in which an administrator runs the real programs.
class Site : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  std::string File(const std::string& name) const {
    return folder_.path() / name;
  }
  // The options of a server on the data directory `name`.
  Words Serving(const std::string& name, const Words& more = {}) const {
    Words words = {"--data", File(name), "--listen",
                   "unix:" + File(name + ".sock"), "--no-auto-check"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  static Finished RunServer(Words words) {
    words.insert(words.begin(), BuiltProgram("retake-server"));
    return Process(std::move(words)).Wait();
  }
  static Finished Retake(const ServerProcess& server, Words words) {
    words.insert(words.begin(), BuiltProgram("retake"));
    return Process(std::move(words), {{"RETAKE_SERVER", server.address()},
                                      {"RETAKE_SESSION", "main"},
                                      {"RETAKE_USER", "ann"}})
        .Wait();
  }
  static client::Client Connect(const ServerProcess& server,
                                const std::string& session = "main") {
    return Must(client::Client::Connect(
        {.address = server.address(), .session = session, .user = "ann"}));
  }
  // Starts the session "main", with a take of 40 ticks.
  static void RecordTake(const ServerProcess& server) {
    ASSERT_EQ(Retake(server, {"open", "--example", "river-crossing"}).exit_code,
              0);
    Must(Connect(server).SetMode(v1::MODE_PAUSED));
    Must(Connect(server).Run(40));
  }

 private:
  TempDir folder_;
};

}  // namespace retake

#endif  // TESTS_OPERATIONS_SITE_H_
