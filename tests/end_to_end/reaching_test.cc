#include "absl/strings/ascii.h"
#include "common/files.h"
#include "tests/end_to_end/designer.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

// Runs `retake-server access`, and returns the line that it prints.
std::string GrantAccess(const TempDir& data, Words words) {
  words.insert(words.begin(), {BuiltProgram("retake-server"), "--data",
                               data.path() / "data", "access"});
  std::string line = Process(words).Wait().out;
  absl::StripAsciiWhitespace(&line);
  return line;
}

TEST(Reaching, CredentialsComeFromFilesOrTheEnvironmentAndMistakesAreNamed) {
  const TempDir home;
  const TempDir elsewhere;
  const std::string ca = GrantAccess(home, {"certificate", "127.0.0.1"});
  const std::string other_ca =
      GrantAccess(elsewhere, {"certificate", "other.example"});
  const std::string token = GrantAccess(home, {"issue", "bob"});
  GrantAccess(elsewhere, {"issue", "bob"});
  const std::string token_file = home.path() / "token.txt";
  Must(WriteFile(token_file, "\xef\xbb\xbf" + token + "\r\n"));
  const auto serve = [](const TempDir& folder, const std::string& address) {
    return ServerProcess(
        {"--data", folder.path() / "data", "--listen", address, "--secure"});
  };
  const ServerProcess server = serve(home, "127.0.0.1:0");
  const Environment there = {{"RETAKE_SERVER", server.address()}};

  EXPECT_THAT(
      RunRetake({"new", "--json", "--ca", ca, "--token-file", token_file},
                there)
          .out,
      testing::HasSubstr(R"("user":"bob")"));
  EXPECT_EQ(RunRetake({"status", "--server", server.address()},
                      {{"RETAKE_CA", ca}, {"RETAKE_TOKEN", token}})
                .exit_code,
            0);
  EXPECT_THAT(RunRetake({"status", "--ca", ca}, there), ExitsWith(3, "token"));
  EXPECT_THAT(RunRetake({"status"}, there), ExitsWith(4, "if it uses TLS"));
  EXPECT_THAT(RunRetake({"status", "--ca", other_ca}, there),
              ExitsWith(4, "not vouched for by " + other_ca));
  EXPECT_THAT(RunRetake({"status", "--token-file", token_file}, there),
              ExitsWith(4, "--ca"));
  EXPECT_THAT(RunRetake({"status", "--ca", token_file}, there),
              ExitsWith(2, "no certificate"));
  EXPECT_THAT(RunRetake({"status", "--token-file", ca}, there),
              ExitsWith(2, "not a token"));
  EXPECT_THAT(
      RunRetake({"status", "--server",
                 serve(elsewhere, "127.0.0.2:0").address(), "--ca", other_ca}),
      ExitsWith(4, "not for the name '127.0.0.2'"));
}

class OwnServer : public testing::Test {
 protected:
  ~OwnServer() override { RunRetake({"server", "stop"}, user_); }

  TempDir home_;
  Environment user_ = {{"XDG_RUNTIME_DIR", home_.path()},
                       {"XDG_DATA_HOME", home_.path() / "share"}};
  std::string address_ =
      "unix:" + (home_.path() / "retake/server.sock").string();
};

TEST_F(OwnServer, IsStartedAgainByAClientThatWasWatchingWhenItDied) {
  RunRetake({"new"}, user_);
  const Process watch({BuiltProgram("retake"), "watch", "--user", "eve"},
                      user_);
  const client::Client ann = Editor(address_, "ann");
  const auto await_watcher = [&] {
    WaitUntil("the watcher",
              [&] { return Watcher(Must(ann.GetStatus()), "eve").watching(); });
  };
  await_watcher();
  const pid_t first = ListenerAt(address_);
  kill(first, SIGKILL);
  await_watcher();
  EXPECT_NE(ListenerAt(address_), first);
}

}  // namespace
}  // namespace retake
