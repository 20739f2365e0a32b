#include "common/limits.h"

#include <csignal>

#include "common/error_detail.h"
#include "retake/v1/sharing.pb.h"
#include "tests/access/host.h"

namespace retake {
namespace {

MATCHER_P2(IsOverLimit, name, value, "") {
  *result_listener << "which is " << arg.status();
  const auto limit = DetailOf(arg.status()).limit();
  return absl::IsResourceExhausted(arg.status()) && limit.name() == name &&
         limit.value() == static_cast<uint64_t>(value);
}

std::unique_ptr<RawCall> StartWatching(const Route& route) {
  auto watch = std::make_unique<RawCall>(route, "Watch",
                                         RequestOf().SerializeAsString());
  EXPECT_TRUE(watch->Read());
  return watch;
}

TEST_F(Host, StreamsAreLimitedForEachUserAndInAll) {
  Start({"--max-streams", "3", "--max-user-streams", "2"});
  const Route ann = Issue("ann", "designer");
  const Route bob = Issue("bob", "viewer");
  OpenExample(ann);
  auto first = StartWatching(ann);
  const auto second = StartWatching(ann);
  EXPECT_THAT(Invoke(ann, "Watch"), IsOverLimit("max-user-streams", 2));
  const auto third = StartWatching(bob);
  EXPECT_THAT(Invoke(bob, "Watch"), IsOverLimit("max-streams", 3));
  Must(Invoke(bob, "GetStatus"));
  first.reset();
  WaitUntil("a free stream",
            [&] { return Invoke<v1::FileChunk>(bob, "Save").ok(); });
}

TEST_F(Host, SessionsAreLimited) {
  Start({"--max-sessions", "2"});
  const Route ann = Issue("ann", "admin");
  OpenExample(ann);
  OpenExample(ann, "second");
  const auto copy = RequestOf<v1::CopySessionRequest>(R"({"to": "third"})");
  auto open = RequestOf<v1::OpenRequest>(R"({"example": "river-crossing"})");
  Must(Invoke(ann, "Open", open));
  open.mutable_caller()->set_session("third");
  EXPECT_THAT(Invoke(ann, "Open", open), IsOverLimit("max-sessions", 2));
  EXPECT_THAT(Invoke(ann, "CopySession", copy), IsOverLimit("max-sessions", 2));
  Must(Invoke<v1::SessionList>(
      ann, "DeleteSession", RequestOf(R"({"caller": {"session": "second"}})")));
  EXPECT_EQ(
      Must(Invoke<v1::SessionList>(ann, "CopySession", copy)).sessions_size(),
      2);
}

TEST_F(Host, RequestsAreLimitedAndChecked) {
  Start({"--max-message-mib", "2"});
  const Route ann = Issue("ann", "designer");
  OpenExample(ann);
  EXPECT_THAT(Invoke(ann, "Transact", Renaming(std::string(3 << 20, 'x'))),
              IsOverLimit("max-message-mib", 2));
  EXPECT_THAT(
      Invoke(ann, "Transact", Renaming(std::string(5 << 20, 'x'))),
      FailsWith(absl::StatusCode::kResourceExhausted, "larger than max"));

  v1::PlainRequest odd = RequestOf();
  odd.mutable_caller()->set_client(std::string(129, 'c'));
  EXPECT_THAT(Invoke(ann, "GetStatus", odd), IsBadInput("128 bytes"));
  odd.mutable_caller()->set_role(static_cast<v1::Role>(-1));
  EXPECT_THAT(Invoke(ann, "GetStatus", odd), IsBadInput("not a role"));

  auto upload = RequestOf<v1::OpenRequest>(R"({"file_name": "a.retake"})");
  upload.set_content("abc");
  upload.set_content_size(kMaxFileBytes + 1);
  EXPECT_THAT(Invoke(ann, "Open", upload), IsBadInput("512 MiB"));
  upload.set_content_size(10);
  EXPECT_THAT(Invoke(ann, "Open", upload),
              IsBadInput("3 bytes arrived of a file of 10"));
}

TEST_F(Host, AReaderThatStopsBlocksNeitherEditsNorShutdown) {
  Start();
  const Route ann = Issue("ann", "designer");
  Must(Invoke(ann, "Open",
              RequestOf<v1::OpenRequest>(
                  R"({"blank": {"tiles": 512, "players": 2}})")));
  // The first frame alone is more than the connection holds.
  RawCall stalled(ann, "Watch", RequestOf().SerializeAsString());
  WaitUntil("the watcher", [&] {
    return std::ranges::any_of(Must(Invoke(ann, "GetStatus")).members(),
                               &v1::Member::watching);
  });
  for (int i = 0; i < 20; ++i) {
    Must(Invoke<v1::TransactionResult>(ann, "Transact",
                                       Renaming(std::to_string(i))));
  }
  EXPECT_EQ(Stop().exit_code, 0);
}

TEST(Peers, TheStreamOfOneThatFallsSilentEnds) {
  const ServerProcess server({"--peer-timeout", "3"});
  const Route route{server.address()};
  OpenExample(route);
  const auto watched = [&] {
    return std::ranges::any_of(Must(Invoke(route, "GetStatus")).members(),
                               &v1::Member::watching);
  };
  Process watcher({BuiltProgram("retake"), "--server", server.address(),
                   "--session", "main", "watch"});
  WaitUntil("the watcher to join", watched);
  watcher.Signal(SIGSTOP);
  WaitUntil("the watcher to be dropped", [&] { return !watched(); });

  // Without tokens, health and reflection are open too.
  EXPECT_EQ(Must(RawCall(route, kHealthCheck, "").Finish()), "\x08\x01");
  EXPECT_THAT(Must(RawCall(route, kReflection, kListServices).Finish()),
              testing::HasSubstr("retake.v1.SessionService"));
}

}  // namespace
}  // namespace retake
