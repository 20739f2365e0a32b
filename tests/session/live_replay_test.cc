// Replays that are written while their take is played.
#include <chrono>
#include <filesystem>
#include <functional>
#include <set>

#include "common/files.h"
#include "common/replay_file.h"
#include "tests/session/rig.h"
#include "tests/session/true_replay.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class LiveReplay : public ::testing::Test, protected Rig {
 protected:
  void Follow(std::string_view json = "{}") {
    stream_ =
        Must(api::FollowTake(session(), Ask<v1::ExportRequest>(json), nullptr));
    file_.clear();
  }
  // Reads all that has come. Fails once the replay has ended.
  absl::Status Drain() {
    while (true) {
      ASSIGN_OR_RETURN(const OutgoingFile piece, stream_->Next({}));
      if (piece.content.empty()) return absl::OkStatus();
      file_ += piece.content;
    }
  }
  Replay SoFar() {
    Drain().IgnoreError();
    return Must(ParseReplay(file_));
  }
  void Look(int x) {
    auto request = Ask<v1::ViewRequest>();
    request.mutable_view()->add_selection(x);
    Must(api::RecordView(session(), request));
  }
  void RecordInto(const std::filesystem::path& folder) {
    options.record_folder = folder;
    options.order_head_start = std::chrono::minutes(1);
    Restart();
  }
  // Oldest first.
  std::vector<Replay> Recorded() const {
    const std::set<std::filesystem::path> files(
        std::filesystem::directory_iterator(options.record_folder), {});
    std::vector<Replay> replays;
    replays.reserve(files.size());
    for (const auto& file : files)
      replays.push_back(Must(ParseReplay(Must(ReadFile(file)))));
    return replays;
  }

  TempDir outside_;
  std::unique_ptr<ReplayStream> stream_;
  std::string file_;
};

TEST_F(LiveReplay, OpensAtEveryMomentAndEndsAsAnExportWould) {
  Follow(R"({"checkpoint_interval": 25})");
  Must(Drain());
  EXPECT_EQ(file_, "");
  Mode(v1::MODE_PAUSED);
  for (Tick round = 0; round < 3; ++round) {
    Look(round);
    Charge();
    Replay replay = SoFar();
    EXPECT_TRUE(replay.cut_short);
    EXPECT_EQ(replay.end_tick(), round * 30);
    EXPECT_EQ(replay.inputs.size(), 2 * (round + 1));
    Rig::Run(30);
  }
  Must(api::SetNotes(session(), Ask<v1::NotesRequest>(R"({"note": "odd"})")));
  Must(api::SetMarker(session(), Ask<v1::MarkerRequest>(R"({"name": "m"})")));
  Seek(10);
  Mode(v1::MODE_DESIGN);
  EXPECT_THAT(Drain(), IsRefusal("the test was stopped"));
  Replay replay = SoFar();
  EXPECT_GE(replay.checkpoints.size(), 3);
  ExpectTrue(replay);
  replay.checkpoints.clear();
  EXPECT_TRUE(
      Must(SerializeReplay(replay)) ==
      Must(api::Export(session(),
                       Ask<v1::ExportRequest>(R"({"checkpoint_interval": 0})"),
                       nullptr))
          .content);
}

TEST_F(LiveReplay, EndsWholeAndTrueAndSaysWhy) {
  const std::vector<std::pair<std::string, std::function<void()>>> endings = {
      {"forked at tick 5",
       [this] {
         Seek(5);
         Rig::Run(1);
       }},
      {"left for 'take-1'",
       [this] {
         Must(api::SwitchTake(session(),
                              Ask<v1::TakeRequest>(R"({"name": "take-1"})")));
       }},
      {"recording was edited",
       [this] {
         Mode(v1::MODE_EDIT);
         Must(Edit(Hill(0), v1::SCOPE_NOW));
       }},
      {"recording was edited",
       [this] {
         Mode(v1::MODE_EDIT);
         Seek(3);
         Must(Edit(Hill(0), v1::SCOPE_NOW));
       }},
      {"scenario was edited",
       [this] {
         Mode(v1::MODE_EDIT);
         Must(Set("info.name", R"("Renamed")"));
       }},
      {"shutting down", [this] { Restart(); }}};
  for (const auto& [why, end_it] : endings) {
    SCOPED_TRACE(why);
    Mode(v1::MODE_DESIGN);
    Mode(v1::MODE_PAUSED);
    Follow();
    // Nobody reads meanwhile, and nobody waits for that.
    Charge();
    Rig::Run(20);
    end_it();
    Rig::Run(5);
    EXPECT_THAT(MessageOf(Drain()), HasSubstr(why));
    const Replay replay = SoFar();
    EXPECT_FALSE(replay.cut_short);
    EXPECT_EQ(replay.end_tick(), 20);
    ExpectTrue(replay);
  }
}

TEST_F(LiveReplay, BeginsOnlyForAValidTake) {
  Mode(v1::MODE_PAUSED);
  Rig::Run(20);
  Mode(v1::MODE_EDIT);
  Must(Edit(Hill(0)));
  Follow();
  EXPECT_THAT(Drain(), IsRefusal("not valid from tick 0"));
  EXPECT_EQ(file_, "");
  Follow(R"({"resimulate": true})");
  ExpectTrue(SoFar());
}

TEST_F(LiveReplay, AFolderHasAnOrderBeforeTheGameSeesIt) {
  RecordInto(outside_.path() / "new");
  Mode(v1::MODE_PAUSED);
  Rig::Run(13);
  game().crash_tick = 13;
  Charge();
  const Replay replay = Recorded().at(0);
  EXPECT_EQ(replay.end_tick(), 13);
  EXPECT_EQ(replay.inputs.at(0).tick(), 13);
}

TEST_F(LiveReplay, AFolderGetsEveryPlayedTakeOnceItIsTrue) {
  RecordInto(outside_.path());
  Mode(v1::MODE_PAUSED);
  Mode(v1::MODE_DESIGN);
  Mode(v1::MODE_PAUSED);
  Must(api::RenameTake(session(),
                       Ask<v1::RenameTakeRequest>(
                           R"({"name": "take-2", "new_name": "a/../../b"})")));
  Charge();
  Rig::Run(30);
  Seek(10);
  Rig::Run(5);
  Mode(v1::MODE_EDIT);
  Must(Edit(Hill(0)));
  Rig::Run(25);
  Resimulate();
  Restart();
  std::vector<Tick> ends;
  for (const Replay& replay : Recorded()) {
    ends.push_back(replay.end_tick());
    EXPECT_FALSE(replay.cut_short);
    ExpectTrue(replay);
  }
  EXPECT_THAT(ends, ElementsAre(30, 15, 40));
}

TEST_F(LiveReplay, AFolderThatCannotBeWrittenStopsNoPlay) {
  Must(WriteFile(outside_.path() / "file", ""));
  RecordInto(outside_.path() / "file" / "folder");
  Mode(v1::MODE_PAUSED);
  Charge();
  EXPECT_EQ(Rig::Run(10).end_tick(), 10);
}

}  // namespace
}  // namespace retake
