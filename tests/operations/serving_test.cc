#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <map>
#include <regex>
#include <sstream>

#include "common/file_descriptor.h"
#include "common/files.h"
#include "tests/operations/site.h"

namespace retake {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;
using testing::Pair;
using testing::StartsWith;

class Config : public Site {
 protected:
  Finished Check(std::string_view text, Words flags = {}) const {
    Must(WriteFile(File("server.conf"), text));
    flags.insert(flags.end(),
                 {"--config", File("server.conf"), "--check-config"});
    return RunServer(flags);
  }
};

TEST_F(Config, ReadsWhatPeopleWriteAndFlagsWin) {
  const Finished checked = Check(
      "\xef\xbb\xbf# Ours\r\n\r\n  Max_Streams=7 ; few\r\nDATA = \"a #1\"\r\n"
      "--listen = unix:s#1\r\nGroup-Access = Yes\r\nlog-level = Error\r\n"
      "max-queued = 5\r\nno-auto-check =\xc2\xa0on",
      {"--max-queued", "9", "--no-auto-check=false"});
  EXPECT_THAT(
      checked.out,
      AllOf(HasSubstr("data = " + File("a #1") + "\n"),
            HasSubstr("listen = unix:" + File("s#1") + "\n"),
            HasSubstr("max-streams = 7\n"), HasSubstr("group-access = true\n"),
            HasSubstr("log-level = error\n"), HasSubstr("max-queued = 9\n"),
            HasSubstr("no-auto-check = false\n")))
      << checked;
  EXPECT_FALSE(std::filesystem::exists(File("a #1")));
}

TEST_F(Config, MistakesNameTheirLine) {
  const std::map<std::string, std::string> mistakes = {
      {"max-stream = 1", "there is no setting 'max-stream'; did you mean"},
      {"max-streams = 2k", "max-streams takes a whole number"},
      {"secure = maybe", "secure takes true or false"},
      {"data =", "data takes a path"},
      {"data = ~/retake", "data takes a path that is written out"},
      {"data = \"open", "the quotes"},
      {"listen = 7400", "listen cannot be used"},
      {"metrics = unix:m", "metrics takes IP:PORT"},
      {"[server]", "write NAME = VALUE"},
      {"Max_Queued = 2", "max-queued is set on line 1 already"}};
  for (const auto& [line, complaint] : mistakes) {
    EXPECT_THAT(Check("max-queued = 1\r\n\r\n" + line),
                FailsSaying(2, "server.conf:3: " + complaint));
  }
  EXPECT_THAT(Check("secure = true"), FailsSaying(2, "no TLS on a socket"));
  EXPECT_THAT(Check("listen = 0.0.0.0:7400"), FailsSaying(2, "no certificate"));
  EXPECT_THAT(Check("data = ."), FailsSaying(2, "holds other files"));
  EXPECT_THAT(Check("metrics = 0.0.0.0:7401"),
              FailsSaying(2, "--metrics-public"));
  EXPECT_EQ(Check("metrics = 0.0.0.0:7401", {"--metrics-public"}).exit_code, 0);
}

TEST_F(Config, TheSampleShowsTheRealDefaults) {
  const std::string sample =
      Must(ReadFile(RETAKE_SOURCE_DIR "/deploy/server.conf"));
  const std::string defaults = std::regex_replace(
      sample.substr(sample.find("# The rest")), std::regex("\n#"), "\n");
  const Words place = {"--data", File("data")};
  EXPECT_EQ(Check(sample, place).exit_code, 0);
  EXPECT_EQ(Check(defaults, place).out, Check("", place).out);
}

using Service = Site;

TEST_F(Service, TellsSystemdWhenItsGroupCanConnect) {
  const FileDescriptor manager(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address = {};
  address.sun_family = AF_UNIX;
  File("notify").copy(address.sun_path, sizeof(address.sun_path) - 1);
  ASSERT_EQ(bind(manager.get(), reinterpret_cast<sockaddr*>(&address),
                 sizeof(address)),
            0);
  const auto next_notice = [&manager] {
    std::array<char, 256> text{};
    WaitUntil("a notice", [&] {
      return recv(manager.get(), text.data(), text.size() - 1, MSG_DONTWAIT) >
             0;
    });
    return std::string(text.data());
  };
  ServerProcess server(
      Serving("data", {"--group-access", "--record", File("takes/new")}),
      {{"NOTIFY_SOCKET", File("notify")}});
  EXPECT_THAT(next_notice(), StartsWith("READY=1\n"));
  EXPECT_EQ(std::filesystem::status(File("data.sock")).permissions(),
            static_cast<std::filesystem::perms>(0660));
  RecordTake(server);
  server.Signal(SIGTERM);
  EXPECT_EQ(next_notice(), "STOPPING=1");
  EXPECT_EQ(server.Wait().exit_code, 0);
  EXPECT_FALSE(std::filesystem::is_empty(File("takes/new")));
}

class Metrics : public Site {
 protected:
  // By name and labels.
  using Samples = std::map<std::string, double>;

  static std::string AddressOf(const ServerProcess& server) {
    const std::string log = server.Errors();
    std::smatch found;
    std::regex_search(log, found, std::regex("http://(.*)/metrics"));
    return found[1];
  }

  static Samples Scrape(const ServerProcess& server) {
    std::istringstream lines(
        Process({"/usr/bin/env", "curl", "--silent", "--noproxy", "*",
                 "http://" + AddressOf(server) + "/metrics"})
            .Wait()
            .out);
    Samples samples;
    for (std::string line; std::getline(lines, line);) {
      const size_t gap = line.rfind(' ');
      if (!line.starts_with('#'))
        samples[line.substr(0, gap)] = std::stod(line.substr(gap));
    }
    return samples;
  }
};

TEST_F(Metrics, CountWhatHappenedAndNameNobody) {
  const ServerProcess server(Serving("data", {"--metrics", "127.0.0.1:0"}));
  RecordTake(server);
  const auto ann = Connect(server);
  ASSERT_FALSE(ann.Undo().ok());
  client::SnapshotMirror mirror = ann.Watch();
  Must(mirror.Advance());
  Must(ann.Backup(File("b")));

  const Samples samples = Scrape(server);
  EXPECT_THAT(samples,
              IsSupersetOf(Samples{
                  {R"(retake_rpc_calls_total{code="OK",method="Run"})", 1},
                  {R"(retake_rpc_errors_total{code="FAILED_PRECONDITION"})", 1},
                  {R"(retake_rpc_errors_total{code="INTERNAL"})", 0},
                  {R"(retake_rpc_duration_seconds_count{method="Undo"})", 1},
                  {R"(retake_rpc_open_calls{method="Watch"})", 1},
                  {R"(retake_rpc_open_calls{method="Run"})", 0},
                  {R"(retake_sessions{mode="paused"})", 1},
                  {R"(retake_sessions{mode="design"})", 0},
                  {"retake_members", 1},
                  {"retake_simulated_ticks_total", 40}}));
  EXPECT_GT(samples.at(R"(retake_store_bytes{store="work"})"), 1e4);
  EXPECT_GT(samples.at("process_resident_memory_bytes"), 1e7);
  EXPECT_GE(samples.at("retake_last_backup_timestamp_seconds"),
            samples.at("process_start_time_seconds"));
  EXPECT_THAT(
      samples,
      Not(Contains(Key(testing::ContainsRegex("\"(ann|main)\"|[Rr]iver")))));
  EXPECT_THAT(RunServer(Serving("other", {"--metrics", AddressOf(server)})),
              FailsSaying(3, "choose another address with --metrics"));
}

TEST_F(Metrics, HoldAllThatTheAlertsUse) {
  RunServer({"access", "certificate", "localhost", "--days", "10", "--data",
             File("data")});
  const Finished token = RunServer(
      {"access", "issue", "ann", "--role", "admin", "--data", File("data")});
  const ServerProcess server({"--data", File("data"), "--listen", "127.0.0.1:0",
                              "--secure", "--metrics", "127.0.0.1:0"});
  client::ClientOptions options{.address = server.address()};
  options.ca_file = File("data/access/certificate.pem");
  EXPECT_FALSE(Must(client::Client::Connect(options)).Backup(File("b")).ok());
  options.token = token.out.substr(0, token.out.find('\n'));
  Must(Must(client::Client::Connect(options)).Backup(File("b")));

  const Samples samples = Scrape(server);
  EXPECT_THAT(
      samples,
      Contains(
          Pair(R"(retake_rpc_turned_away_total{code="UNAUTHENTICATED"})", 1)));
  EXPECT_NEAR(samples.at("retake_certificate_expiry_timestamp_seconds") -
                  samples.at("process_start_time_seconds"),
              10 * 86'400, 3600);
  const std::string rules =
      Must(ReadFile(RETAKE_SOURCE_DIR "/deploy/prometheus/alerts.yml"));
  const std::regex name("(retake|process)_[a-z_]+");
  for (std::sregex_iterator used(rules.begin(), rules.end(), name), end;
       used != end; ++used) {
    EXPECT_THAT(samples, Contains(Key(StartsWith(used->str()))));
  }
}

}  // namespace
}  // namespace retake
