#include "sim_server/replay/child/child_pool.h"

#include <gmock/gmock.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/file_descriptor.h"
#include "tests/support/status_matchers.h"

namespace retake::pooling {
namespace {

using Output = absl::StatusOr<std::string>;

// Tells when all processes that were forked since its making have ended.
class DescendantWatch {
 public:
  DescendantWatch() {
    std::array<int, 2> ends = {};
    EXPECT_EQ(pipe(ends.data()), 0);
    read_end_ = FileDescriptor(ends[0]);
    write_end_ = FileDescriptor(ends[1]);
  }

  bool AllEnd() {
    write_end_ = FileDescriptor(-1);
    pollfd hang_up = {read_end_.get(), POLLIN, 0};
    return poll(&hang_up, 1, 30'000) == 1;
  }

 private:
  FileDescriptor read_end_{-1};
  FileDescriptor write_end_{-1};
};

// The alarm ends it even if the test fails.
[[noreturn]] void Linger() {
  alarm(60);
  while (true) pause();
}

TEST(ChildPoolTest, BringsBackALargeOutputOrAnError) {
  std::string large(5 << 20, 'x');
  EXPECT_TRUE(Must(Must(RunInChild({}, [&](const auto&) {
                     return large;
                   })).output) == large);
  EXPECT_THAT(
      Must(RunInChild({}, [](const auto&) { return BadInput("no"); })).output,
      IsBadInput("no"));
}

TEST(ChildPoolTest, TheLimitOnATickStopsAHang) {
  const ChildResult result =
      Must(RunInChild({.timeout_seconds = 0.1, .timeout_per_tick = true},
                      [](const auto&) -> Output { Linger(); }));
  EXPECT_EQ(result.ending, ChildResult::Ending::kTimedOut);
}

TEST(ChildPoolTest, AGrandchildDiesWithItsChild) {
  DescendantWatch watch;
  const ChildResult result =
      Must(RunInChild({}, [](const TickReporter& reporter) -> Output {
        if (fork() == 0) Linger();
        reporter(7);
        _exit(3);
      }));
  EXPECT_EQ(result.ending, ChildResult::Ending::kCrashed);
  EXPECT_EQ(result.reached, 7);
  EXPECT_TRUE(watch.AllEnd());
}

TEST(ChildPoolTest, AllDieWithAParentThatIsKilled) {
  DescendantWatch watch;
  const ChildWork lingering = [](const TickReporter& reporter) -> Output {
    if (fork() != 0) reporter(1);
    Linger();
  };
  const ChildResult parent = Must(RunInChild({}, [&](const auto&) {
    return RunInChild({}, lingering,
                      [](Tick tick) {
                        if (tick == 1) raise(SIGKILL);
                      })
        .status();
  }));
  EXPECT_THAT(MessageOf(parent.output.status()), testing::HasSubstr("SIGKILL"));
  EXPECT_TRUE(watch.AllEnd());
}

}  // namespace
}  // namespace retake::pooling
