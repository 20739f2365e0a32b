#include <malloc.h>

#include <filesystem>

#include <algorithm>
#include <thread>
#include <vector>

#include "common/error_detail.h"
#include "common/json/writer.h"
#include "tests/session/watcher.h"

#if defined(__SANITIZE_ADDRESS__)
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace retake {
namespace {

constexpr std::array kWorkingModes = {v1::MODE_DESIGN, v1::MODE_PLAY,
                                      v1::MODE_PLAYBACK, v1::MODE_PAUSED,
                                      v1::MODE_EDIT};

// Makes the request that `action` stands for.
absl::Status Attempt(Rig& rig, v1::Action action) {
  const auto call = [&rig]<typename Reply, typename Request>(
                        Reply (*method)(Session&, const Request&),
                        std::string_view json = "{}") {
    return method(rig.session(), rig.Ask<Request>(json)).status();
  };
  switch (action) {
    case v1::ACTION_PLAY:
      return call(api::SetMode, R"({"mode": "play"})");
    case v1::ACTION_PLAYBACK:
      return call(api::SetMode, R"({"mode": "playback"})");
    case v1::ACTION_PAUSE:
      return call(api::SetMode, R"({"mode": "paused"})");
    case v1::ACTION_ENTER_EDIT:
      return call(api::SetMode, R"({"mode": "edit"})");
    case v1::ACTION_STOP:
      return call(api::SetMode, R"({"mode": "design"})");
    case v1::ACTION_STEP:
      return call(api::Step);
    case v1::ACTION_SEEK:
      return call(api::Seek);
    case v1::ACTION_SEEK_PRIVATELY:
      return call(api::SeekPrivately, R"({"tick": 0})");
    case v1::ACTION_RUN:
      return api::Run(rig.session(), rig.Ask<v1::RunRequest>(), {}).status();
    case v1::ACTION_ORDER:
      return call(api::GiveOrder);
    case v1::ACTION_EDIT:
      return call(api::Transact);
    case v1::ACTION_EDIT_NOW:
      return call(api::Transact, R"({"scope": "now"})");
    case v1::ACTION_UNDO:
      return call(api::Undo);
    case v1::ACTION_REDO:
      return call(api::Redo);
    case v1::ACTION_REVISE:
      return call(api::ReviseInputs);
    case v1::ACTION_REPAIR:
      return call(api::Accept);
    case v1::ACTION_FORK:
      return call(api::ForkTake);
    case v1::ACTION_SWITCH_TAKE:
      return call(api::SwitchTake);
    case v1::ACTION_ORGANISE:
      return call(api::SetMarker);
    case v1::ACTION_SAVE_GAME:
      return api::Export(rig.session(),
                         rig.Ask<v1::ExportRequest>(R"({"saved_game": true})"),
                         {})
          .status();
    case v1::ACTION_RECOVER:
      return call(api::Recover);
    default:
      throw std::runtime_error("the test does not know this action");
  }
}

// With a long take ahead, playback stays playback.
void EnterWithRoom(Rig& rig, v1::Mode mode) {
  Must(api::SeekPrivately(rig.session(), rig.Ask<v1::PrivateSeekRequest>()));
  Must(api::SwitchTake(rig.session(),
                       rig.Ask<v1::TakeRequest>(R"({"name": "long"})")));
  rig.Seek(0);
  rig.Mode(mode);
}

void RecordLongTake(Rig& rig) {
  rig.Mode(v1::MODE_PAUSED);
  Must(api::ForkTake(rig.session(),
                     rig.Ask<v1::ForkRequest>(R"({"name": "long"})")));
  rig.Run(3000);
}

TEST(Actions, WhatTheStatusSaysIsWhatARequestGets) {
  Rig rig;
  Must(rig.Set("info.name", R"("One")"));
  RecordLongTake(rig);
  for (const std::string_view who : {"designer", "detached", "viewer"}) {
    for (const v1::Mode mode : kWorkingModes) {
      for (int number = 1; number <= v1::Action_MAX; ++number) {
        const auto action = static_cast<v1::Action>(number);
        rig.caller.set_role(v1::ROLE_DESIGNER);
        EnterWithRoom(rig, mode);
        if (who == "detached")
          Attempt(rig, v1::ACTION_SEEK_PRIVATELY).IgnoreError();
        if (who == "viewer") rig.caller.set_role(v1::ROLE_VIEWER);
        const v1::Availability told = rig.Status().actions(number - 1);
        SCOPED_TRACE(
            fmt::format("{} in {}: {}", who, EnumName(mode), ToJson(told)));
        ASSERT_EQ(told.action(), action);
        ASSERT_EQ(told.available(), told.why_not().empty());
        const absl::Status got = Attempt(rig, action);
        // Asking for the mode that the session is in does nothing.
        if (got.ok() && !told.available()) {
          EXPECT_LE(action, v1::ACTION_STOP);
          EXPECT_EQ(rig.Status().mode(), mode);
        } else {
          EXPECT_EQ(DetailOf(got).unavailable().why_not(), told.why_not())
              << got;
        }
      }
    }
  }
}

TEST(Actions, PlayPlaybackPausedAndAStepNeitherAuthorNorUndo) {
  Rig rig;
  Must(rig.Set("info.name", R"("One")"));
  Must(rig.Set("info.name", R"("Two")"));
  rig.Undo();
  RecordLongTake(rig);
  const std::string document = rig.Get("");
  for (const v1::Mode mode :
       {v1::MODE_PLAY, v1::MODE_PLAYBACK, v1::MODE_PAUSED}) {
    EnterWithRoom(rig, mode);
    if (mode == v1::MODE_PAUSED) Must(Attempt(rig, v1::ACTION_STEP));
    const auto refused = IsRefusal("enter edit mode first");
    EXPECT_THAT(rig.Edit(Hill(0)), refused);
    EXPECT_THAT(rig.Edit(Hill(0), v1::SCOPE_NOW), refused);
    EXPECT_THAT(Attempt(rig, v1::ACTION_UNDO), refused);
    EXPECT_THAT(Attempt(rig, v1::ACTION_REDO), refused);
    EXPECT_THAT(api::BeginInteraction(rig.session(),
                                      rig.Ask<v1::BeginInteractionRequest>(
                                          R"({"interaction": "drag"})")),
                refused);
    EXPECT_EQ(rig.Get(""), document);
  }
}

TEST(Actions, AStepIsExactlyOneTickWhileEditsRaceIt) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  std::atomic<int> edits = 0;
  Tick steps = 0;
  {
    const std::jthread editor([&](const std::stop_token& stop) {
      auto edit = rig.Ask<v1::Transaction>(R"({"edits": [{"world": )" +
                                           Hill(60) + "}]}");
      edit.mutable_caller()->set_user("bo");
      const auto enter = rig.Ask<v1::SetModeRequest>(R"({"mode": "edit"})");
      for (int round = 0; !stop.stop_requested(); ++round) {
        edit.mutable_edits(0)->mutable_world()->mutable_brush()->set_tool(
            edits % 2 == 0 ? v1::Brush::TOOL_RAISE : v1::Brush::TOOL_LOWER);
        if (round % 2 == 0) Must(api::SetMode(rig.session(), enter));
        const auto made = api::Transact(rig.session(), edit);
        if (!made.ok()) continue;
        EXPECT_EQ(made->status().mode(), v1::MODE_EDIT);
        ++edits;
      }
    });
    while (steps < 60 || edits < 20) {
      rig.Mode(v1::MODE_PAUSED);
      // The second has a chance wherever the two threads fall into step.
      for (int i = 0; i < 2; ++i) {
        const auto stepped = api::Step(rig.session(), rig.Ask());
        if (!stepped.ok()) continue;
        EXPECT_EQ(stepped->tick(), ++steps);
        EXPECT_EQ(stepped->mode(), v1::MODE_PAUSED);
      }
    }
  }
  EXPECT_EQ(rig.Status().end_tick(), steps);
  EXPECT_EQ(rig.Status().revision(), 1 + edits);
}

int64_t HeapBytes() {
#if defined(__SANITIZE_ADDRESS__)
  return __sanitizer_get_current_allocated_bytes();
#else
  return static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd);
#endif
}

auto EntriesOf(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST(Cycles, AThousandOfPlayPauseAndStopLeaveNothingBehind) {
  Rig rig;
  Watcher watcher(rig);
  const auto cycle = [&](int times) {
    for (int i = 0; i < times; ++i) {
      auto old_take = rig.Ask<v1::DeleteTakeRequest>(R"({"force": true})");
      old_take.set_name(rig.Mode(v1::MODE_PLAY).take());
      rig.Charge();
      rig.Mode(v1::MODE_PAUSED);
      Must(api::Step(rig.session(), rig.Ask()));
      watcher.CatchUp(rig);
      rig.Mode(v1::MODE_DESIGN);
      ASSERT_EQ(rig.game().live_worlds, 0);
      // Stop keeps every take on purpose, which is not what is measured here.
      Must(api::DeleteTake(rig.session(), old_take));
    }
    Must(api::Prune(rig.session(), rig.Ask()));
  };
  constexpr int kWindow = 20;
  cycle(kWindow);
  const auto threads = EntriesOf("/proc/self/task");
  const auto descriptors = EntriesOf("/proc/self/fd");
  const int64_t first_heap = HeapBytes();
  std::vector<int64_t> growth;
  for (int done = kWindow; done < 1000; done += kWindow) {
    const int64_t heap = HeapBytes();
    cycle(kWindow);
    growth.push_back(HeapBytes() - heap);
  }
  // The write buffers fill in rare, large steps, up to 4 MiB each, and each of
  // the two databases has two while it flushes. A leak would show in every
  // window.
  std::ranges::sort(growth);
  EXPECT_LT(growth[growth.size() / 2], 64 * kWindow);
  EXPECT_LT(HeapBytes() - first_heap, 18 << 20);
  EXPECT_EQ(EntriesOf("/proc/self/task"), threads);
  // A flush leaves a table file open.
  EXPECT_LE(EntriesOf("/proc/self/fd"), descriptors + 4);
}

}  // namespace
}  // namespace retake
