#include <sys/socket.h>

#include <filesystem>
#include <list>

#include "common/address.h"
#include "common/files.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Finished RunServer(const std::string& data, const std::string& address) {
  return Process({BuiltProgram("retake-server"), "--data", data, "--listen",
                  address})
      .Wait();
}

class Serving : public Studio {
 protected:
  // Starts hours of recording, and returns once it is under way.
  std::unique_ptr<Process> StartLongRun() const {
    RecordBattle("1");
    client::SnapshotMirror mirror = Connect().Watch();
    Must(mirror.Advance());
    auto run = std::make_unique<Process>(RetakeCommand({"run", "23:00:00"}));
    while (mirror.status().end_tick() <= 1) Must(mirror.Advance());
    return run;
  }
};

TEST_F(Serving, ASecondServerOnTheSameSocketOrDataFailsAndHarmsNothing) {
  StartDuel();
  EXPECT_THAT(RunServer(File("other"), Address()),
              ExitsWith(3, "in use by another server"));
  EXPECT_FALSE(fs::exists(File("other")));
  EXPECT_THAT(RunServer(File("data"), "unix:" + File("other.sock")),
              ExitsWith(3, "--data"));
  EXPECT_FALSE(fs::exists(File("other.sock")));
  EXPECT_EQ(Json({"entity", "list"}).at("entities").size(), 2U);

  // Not even the loss of the lock file gives the socket away.
  fs::remove(File("server.sock.lock"));
  EXPECT_THAT(RunServer(File("other"), Address()), ExitsWith(3, "in use"));
  EXPECT_EQ(Json({"status"}).at("mode"), "design");
}

TEST(Listening, PortZeroPicksAPortThatNoSecondServerGets) {
  const TempDir folder;
  const ServerProcess server(
      {"--data", folder.path() / "one", "--listen", "localhost:0"});
  EXPECT_THAT(server.address(),
              testing::MatchesRegex("127\\.0\\.0\\.1:[1-9][0-9]*"));
  EXPECT_THAT(RunServer(folder.path() / "two", server.address()),
              ExitsWith(3, "port is in use"));
  // As a proxy, the server itself would turn the client away.
  const Environment proxied = {{"grpc_proxy", "http://" + server.address()},
                               {"no_grpc_proxy", ""},
                               {"no_proxy", ""}};
  EXPECT_EQ(RunRetake({"--server", server.address(), "new"}, proxied).exit_code,
            0);
}

TEST(Listening, UnusableAddressesAreRefused) {
  const TempDir folder;
  const std::string data = folder.path() / "data";
  const std::string notes = folder.path() / "notes.txt";
  Must(WriteFile(notes, "mine"));
  EXPECT_THAT(RunServer(data, "unix:" + notes), ExitsWith(2, "not a socket"));
  EXPECT_EQ(Must(ReadFile(notes)), "mine");
  EXPECT_THAT(RunServer(data, "unix:" + data + std::string(120, 'x')),
              ExitsWith(2, "too long"));
  EXPECT_THAT(RunServer(data, "unix:" + data + "/missing/s"),
              ExitsWith(2, "folder does not exist"));
  EXPECT_THAT(RunServer(data, "127.0.0.1:65536"),
              ExitsWith(2, "not an address"));
  EXPECT_FALSE(fs::exists(data));
}

TEST(Listening, OnlyLoopbackAddressesAreLocal) {
  for (const char* text :
       {"127.0.0.1:1", "127.9.9.9:1", "LocalHost:1", "[::1]:1", "unix:a"}) {
    EXPECT_TRUE(Must(ParseAddress(text)).IsLocal()) << text;
  }
  for (const char* text :
       {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    EXPECT_FALSE(Must(ParseAddress(text)).IsLocal()) << text;
  }
}

TEST(Listening, ASocketPathMayHoldOddCharacters) {
  const TempDir folder;
  const fs::path socket = folder.path() / "é 50%41?#.sock";
  const ServerProcess server({"--data", folder.path() / "data", "--listen",
                              "unix:" + socket.string()});
  EXPECT_EQ(fs::status(socket).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(
      RunRetake({"--server", server.address(), "session", "list"}).exit_code,
      0);
}

TEST_F(Serving, ShutsDownCleanlyWithOpenStreamsAndLongWork) {
  const auto run = StartLongRun();
  client::SnapshotMirror never_read = Connect().Watch();
  const Finished server = StopServer(SIGINT);
  EXPECT_EQ(server.exit_code, 0);
  EXPECT_THAT(server.err,
              testing::MatchesRegex("([-0-9]+ [0-9:.]+ info: [^\n]*\n)+"));
  EXPECT_FALSE(fs::exists(File("server.sock")));
  EXPECT_EQ(run->Wait().exit_code, 4);
  EXPECT_THAT(Retake({"status"}), ExitsWith(4, "no server"));
  StartServer();
  EXPECT_EQ(StatusesOf(Json({"status"})), "valid");
}

TEST_F(Serving, CtrlCCancelsARunAndKeepsWhatWasRecorded) {
  const auto run = StartLongRun();
  run->Signal(SIGINT);
  EXPECT_THAT(run->Wait(), ExitsWith(130, "cancelled"));
  WaitUntil("the run to end", [&] { return Retake({"step"}).exit_code == 0; });
  const auto status = Json({"status"});
  EXPECT_EQ(status.at("mode"), "paused");
  EXPECT_GT(status.at("end_tick"), 2);
  EXPECT_LT(status.at("end_tick"), 23 * 36'000);
}

TEST(Logging, UsersTextCannotForgeALine) {
  ServerProcess server({"--log-level", "debug"});
  RunRetake({"--server", server.address(), "--user", "a\nforged\x1b[2J",
             "session", "list"});
  EXPECT_THAT(server.Errors(), HasSubstr("ListSessions by 'a"));
  EXPECT_THAT(server.Errors(), testing::Not(testing::AnyOf(
                                   HasSubstr("\nforged"), HasSubstr("\x1b"))));
}

// A user whose home and runtime folders are the test's own.
class LocalServer : public testing::Test {
 protected:
  ~LocalServer() override {
    if (const pid_t server = Listener(); server > 0) kill(server, SIGKILL);
  }

  fs::path Folder() const { return home_.path(); }
  Environment User() const {
    return {{"XDG_RUNTIME_DIR", Folder()},
            {"XDG_DATA_HOME", Folder() / "share"}};
  }
  pid_t Listener() const {
    const FileDescriptor connection =
        ConnectToSocket({.socket = Folder() / "retake/server.sock"});
    ucred listener = {};
    socklen_t size = sizeof(listener);
    getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &listener, &size);
    return listener.pid;
  }

 private:
  TempDir home_;
};

TEST_F(LocalServer, RacingClientsStartOneServerThatOutlivesThem) {
  std::list<Process> clients;
  for (const char* session : {"a", "b", "c", "d"}) {
    clients.emplace_back(
        Words{BuiltProgram("retake"), "--session", session, "new"}, User());
  }
  for (Process& client : clients) EXPECT_EQ(client.Wait().err, "");
  EXPECT_EQ(fs::status(Folder() / "retake").permissions(),
            fs::perms::owner_all);
  EXPECT_TRUE(fs::exists(Folder() / "share/retake/work"));
  const std::string log = Must(ReadFile(Folder() / "retake/server.log"));
  EXPECT_EQ(std::ranges::count(log, '\n'), 2) << log;

  const auto sessions = [&] {
    const auto list = nlohmann::json::parse(
        RunRetake({"session", "list", "--json"}, User()).out);
    Words names;
    for (const auto& session : list.at("sessions"))
      names.push_back(session.at("name"));
    return names;
  };
  const pid_t first = Listener();
  ASSERT_GT(first, 0);
  kill(first, SIGKILL);
  WaitUntil("the server to die", [&] { return Listener() != first; });
  EXPECT_EQ(sessions(), (Words{"a", "b", "c", "d"}));

  EXPECT_THAT(RunRetake({"server", "stop"}, User()).out, HasSubstr("Stopped"));
  EXPECT_EQ(Listener(), 0);
  EXPECT_THAT(RunRetake({"server", "stop"}, User()).out,
              HasSubstr("not running"));
}

TEST_F(LocalServer, SaysWhyItCouldNotStart) {
  const ServerProcess holder({"--data", Folder() / "share/retake"});
  EXPECT_THAT(RunRetake({"status"}, User()),
              ExitsWith(4, "in use by another server"));
}

TEST_F(LocalServer, AFolderThatOthersCanEnterIsRefused) {
  const fs::path fallback = Folder() / fmt::format("retake-{}", geteuid());
  fs::create_directory(fallback);
  fs::permissions(fallback, fs::perms::all);
  EXPECT_THAT(RunRetake({"server", "stop"},
                        {{"XDG_RUNTIME_DIR", ""}, {"TMPDIR", Folder()}}),
              ExitsWith(3, "not a private folder"));
}

}  // namespace
}  // namespace retake
