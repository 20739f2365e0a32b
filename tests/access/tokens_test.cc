#include <list>

#include "common/files.h"
#include "retake/v1/sharing.pb.h"
#include "tests/access/host.h"
#include "tests/support/process.h"

namespace retake {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

MATCHER_P2(EndsWith, code, text, "") {
  return arg.exit_code == code && arg.err.find(text) != std::string::npos;
}

TEST_F(Host, TheAuthorIsTheTokensOwner) {
  Start();
  const Route bob = Issue("Bob Müller", "Designer");
  OpenExample(bob);
  Must(Invoke<v1::TransactionResult>(bob, "Transact", Renaming("by ann?")));
  const auto history = Must(Invoke<v1::UndoHistory>(bob, "GetHistory"));
  ASSERT_EQ(history.entries_size(), 1);
  EXPECT_EQ(history.entries(0).author(), "Bob Müller");
  EXPECT_THAT(Invoke(bob, "DeleteSession"), IsForbidden("role admin"));
  EXPECT_EQ(Must(RawCall(bob, kHealthCheck, "").Finish()), "\x08\x01");
  EXPECT_THAT(Must(RawCall(bob, kReflection, kListServices).Finish()),
              HasSubstr("retake.v1.SessionService"));

  Route plain = bob;
  plain.trusted.clear();
  EXPECT_TRUE(absl::IsUnavailable(Invoke(plain, "GetStatus").status()));
}

TEST_F(Host, RevokingEndsThatTokensStreamsAndLongWork) {
  Start();
  const Route ann = Issue("ann", "designer");
  const Route eve = Issue("eve", "designer");
  OpenExample(ann);
  EnterMode(ann, "paused");
  RawCall kept(ann, "Watch", RequestOf().SerializeAsString());
  RawCall silent(eve, "Open");
  RawCall watch(eve, "Watch", RequestOf().SerializeAsString());
  RawCall run(
      eve, "Run",
      RequestOf<v1::RunRequest>(R"({"ticks": 800000})").SerializeAsString());
  ASSERT_TRUE(kept.Read() && watch.Read() && run.Read());

  ASSERT_EQ(Access({"revoke", "eve"}).exit_code, 0);
  // One that is not being read at the time is cut off without a reason.
  const auto ended =
      testing::AnyOf(IsUnauthenticated("revoked"),
                     FailsWith(absl::StatusCode::kCancelled, ""));
  EXPECT_THAT(run.Finish(), ended);
  EXPECT_THAT(watch.Finish(), ended);
  EXPECT_THAT(silent.Finish(), ended);
  WaitUntil("the run to end", [&] { return Invoke(ann, "Step").ok(); });
  EXPECT_LT(Must(Invoke(ann, "GetStatus")).end_tick(), 800000U);
  EXPECT_TRUE(kept.Read());
}

TEST_F(Host, NoTokenIsInTheLogOrTheData) {
  Start({"--log-level", "debug"},
        {{"GRPC_VERBOSITY", "debug"}, {"GRPC_TRACE", "all"}});
  const Route ann = Issue("ann", "admin");
  OpenExample(ann);
  const std::string secret = ann.token.substr(ann.token.size() - 32);
  EXPECT_THAT(Access({"list"}).out, Not(HasSubstr(secret)));
  EXPECT_THAT(Access({"revoke", ann.token}).err, Not(HasSubstr(secret)));
  ASSERT_EQ(Access({"revoke", "ann"}).exit_code, 0);
  EXPECT_THAT(Invoke(ann, "GetStatus"), IsUnauthenticated("revoked"));
  const std::string unused = Issue("bob", "viewer").token.substr(16);

  const std::string log = Stop().err;
  EXPECT_THAT(log, HasSubstr("Open by 'ann'"));
  EXPECT_EQ(log.find(secret), std::string::npos);
  for (const auto& entry : fs::recursive_directory_iterator(Data())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all,
              fs::perms::none)
        << entry;
    if (!entry.is_regular_file()) continue;
    const std::string content = Must(ReadFile(entry.path()));
    EXPECT_EQ(content.find(secret), std::string::npos) << entry;
    EXPECT_EQ(content.find(unused), std::string::npos) << entry;
  }
}

TEST_F(Host, TokensIssuedAtOnceAreAllKeptAndRevokedOneByOne) {
  std::list<Process> issuers;
  for (int i = 0; i < 6; ++i) {
    issuers.emplace_back(std::vector<std::string>{BuiltProgram("retake-server"),
                                                  "access", "issue", "ann",
                                                  "--data", Data()});
  }
  for (Process& issuer : issuers) EXPECT_EQ(issuer.Wait().exit_code, 0);
  const std::string list = Access({"list"}).out;
  EXPECT_EQ(std::ranges::count(list, '\n'), 7) << list;
  const std::string id = list.substr(list.find('\n') + 1, 12);
  EXPECT_THAT(Access({"revoke", id}).out, HasSubstr("designer token " + id));
  EXPECT_EQ(std::ranges::count(Access({"list"}).out, '\n'), 6);
  EXPECT_THAT(Access({"revoke", id}), EndsWith(2, "no token has"));
}

TEST_F(Host, BadArgumentsAreRefusedAndKeepTheCertificate) {
  const std::string first = Stranger().trusted;
  EXPECT_THAT(Access({"issue", "ann", "--role", "boss"}),
              EndsWith(2, "not a role"));
  EXPECT_THAT(Access({"issue", "ann\nbob"}), EndsWith(2, "not a user's name"));
  EXPECT_THAT(Access({"certificate", "a,IP:1.2.3.4", "--force"}),
              EndsWith(2, "not a host name"));
  EXPECT_THAT(Access({"certificate", "other.example"}), EndsWith(3, "--force"));
  EXPECT_EQ(Stranger().trusted, first);
  EXPECT_EQ(Access({"certificate", "other.example", "--force"}).exit_code, 0);
  EXPECT_NE(Stranger().trusted, first);
}

TEST_F(Host, ADamagedTokenFileLetsNobodyIn) {
  Start();
  const Route ann = Issue("ann", "admin");
  const fs::path file = Data() / "access/tokens";
  const std::string sound = Must(ReadFile(file));
  Must(WriteFile(file, sound + "rubbish\n"));
  EXPECT_THAT(
      Invoke(ann, "ListSessions"),
      FailsWith(absl::StatusCode::kUnavailable, "cannot read its tokens"));
  EXPECT_THAT(Access({"issue", "bob"}), EndsWith(2, "line 3"));
  Must(WriteFile(file, sound));
  Must(Invoke<v1::SessionList>(ann, "ListSessions"));
}

TEST_F(Host, ACertificateOfOnesOwnIsCheckedAndUsed) {
  const TempDir own;
  const std::string cert = own.path() / "cert.pem";
  const std::string key = own.path() / "key.pem";
  fs::copy(Data() / "access/certificate.pem", cert);
  fs::copy(Data() / "access/key.pem", key);
  ASSERT_EQ(Access({"certificate", "new.example", "--force"}).exit_code, 0);
  const auto serve = [&](const std::string& its_cert,
                         const std::string& its_key) {
    return Process({BuiltProgram("retake-server"), "--data", Data(), "--cert",
                    its_cert, "--key", its_key, "--listen", "127.0.0.1:0"})
        .Wait();
  };
  EXPECT_THAT(serve(cert, Data() / "access/key.pem"),
              EndsWith(2, "is not the key of"));
  EXPECT_THAT(serve(key, key), EndsWith(2, "no PEM certificate"));

  Start({"--cert", cert, "--key", key});
  Route ann = Issue("ann", "designer");
  EXPECT_TRUE(absl::IsUnavailable(Invoke(ann, "ListSessions").status()));
  ann.trusted = Must(ReadFile(cert));
  OpenExample(ann);
}

TEST(Exposure, AnAddressForOthersIsRefusedWithoutACertificate) {
  const TempDir folder;
  // An address for documentation, which no machine has and so cannot listen on.
  EXPECT_THAT(Process({BuiltProgram("retake-server"), "--data",
                       folder.path() / "data", "--listen", "192.0.2.1:7400"})
                  .Wait(),
              EndsWith(2, "needs TLS and tokens"));
  EXPECT_FALSE(fs::exists(folder.path() / "data"));
}

}  // namespace
}  // namespace retake
