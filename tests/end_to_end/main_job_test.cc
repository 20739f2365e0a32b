#include <filesystem>
#include <random>

#include "common/files.h"
#include "common/replay_file.h"
#include "google/protobuf/util/message_differencer.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;
using MainJob = Studio;

TEST_F(MainJob, RecordsSeeksEditsResimulatesExportsAndVerifies) {
  RecordBattle("1:30");
  const auto recorded = Json({"status"});
  EXPECT_EQ(recorded.at("end_tick"), 900);
  EXPECT_EQ(StatusesOf(recorded), "valid");
  EXPECT_EQ(recorded.at("dirty"), false);

  EXPECT_EQ(Json({"seek", "0:05"}).at("tick"), 50);
  Json({"mode", "edit"});
  const auto edited =
      Json({"terrain", "paint", "lava", "--at", "192,192", "--radius", "20"});
  EXPECT_EQ(StatusesOf(edited), "invalid");
  EXPECT_EQ(edited.at("ranges")[0].at("reasons")[0].at("author"), "ann");
  EXPECT_THAT(Retake({"export", File("battle.retake")}),
              ExitsWith(3, "resimulate"));
  EXPECT_FALSE(std::filesystem::exists(File("battle.retake")));

  EXPECT_EQ(StatusesOf(Json({"resimulate"})), "valid");
  const auto hash = Json({"seek", "900"}).at("hash");
  EXPECT_NE(hash, recorded.at("hash"));
  Json({"export", File("battle.retake")});
  const Finished verified = Process({BuiltProgram("retake-replay"), "--json",
                                     "verify", File("battle.retake")})
                                .Wait();
  ASSERT_EQ(verified.exit_code, 0) << verified;
  EXPECT_EQ(
      nlohmann::json::parse(verified.out).at("replays")[0].at("final_hash"),
      hash);

  EXPECT_EQ(
      Json({"--session", "report", "open", File("battle.retake")}).at("tick"),
      0);
  EXPECT_EQ(Json({"--session", "report", "seek", "900"}).at("hash"), hash);

  Json({"mode", "edit"});
  const auto undone = Json({"undo"});
  EXPECT_EQ(StatusesOf(undone), "valid");
  EXPECT_EQ(undone.at("hash"), recorded.at("hash"));
}

TEST_F(MainJob, AnyOrderOfSeeksGivesTheHashesOfTheStraightRun) {
  constexpr Tick kEnd = 600;
  RecordBattle("1");
  std::vector<uint64_t> straight = {0, Must(Connect().GetStatus()).hash()};
  for (const auto server = Connect(); straight.size() <= kEnd;)
    straight.push_back(Must(server.Step()).hash());

  std::mt19937 random(7);
  const auto expect_straight = [&](const char* when) {
    const auto server = Connect();
    for (int i = 0; i < 60; ++i) {
      const Tick tick = i == 0 ? kEnd : 1 + random() % kEnd;
      ASSERT_EQ(Must(server.Seek(tick)).status().hash(), straight[tick])
          << "tick " << tick << ", " << when;
    }
  };
  expect_straight("at first");
  StopServer(SIGKILL);
  StartServer();
  expect_straight("after a restart");
  StopServer(SIGTERM);
  ASSERT_GT(std::filesystem::remove_all(File("data/checkpoints")), 1U);
  StartServer();
  expect_straight("with no checkpoints");
}

TEST_F(MainJob, AKilledServerKeepsAllThatItAcknowledged) {
  const auto survives = [&](const Words& change) {
    SCOPED_TRACE(testing::PrintToString(change));
    Json(change);
    const auto everything = [&] {
      auto status = Json({"status"});
      status.erase("epoch");
      return nlohmann::json{status, Json({"entity", "list"}),
                            Json({"take", "list"}), Json({"get"})};
    };
    const auto before = everything();
    StopServer(SIGKILL);
    StartServer();
    EXPECT_EQ(nlohmann::json::diff(before, everything()).dump(), "[]");
  };
  StartDuel();
  survives({"set", "info.instructions", "\"Hold the ford.\""});
  survives({"mode", "paused"});
  survives({"order", "move", "--player", "1", "--entities", "west", "--to",
            "60,20"});
  survives({"run", "0:30"});
  EXPECT_NEAR(
      Json({"entity", "list", "--player", "1"}).at("entities")[0].at("x"), 60,
      2);
  survives({"seek", "40"});
  survives({"order", "stop", "--player", "1", "--entities", "west"});
  EXPECT_EQ(Json({"take", "list"}).at("takes").size(), 2U);
  survives(
      {"take", "switch", Json({"take", "list"}).at("takes")[0].at("name")});
  survives({"mode", "edit"});
  survives({"entity", "add", "tree", "--at", "90,90", "--now"});
  survives(
      {"terrain", "raise", "--by", "3", "--at", "40,20", "--radius", "12"});
  survives({"accept"});
  survives({"undo"});
  survives({"mode", "design"});
}

TEST_F(MainJob, PlayComesBackPausedAfterAKill) {
  StartDuel();
  Json({"mode", "play"});
  WaitUntil("play to advance",
            [&] { return Json({"status"}).at("tick") >= 2; });
  const auto ordered = Json({"order", "move", "--player", "1", "--entities",
                             "west", "--to", "60,20"});
  StopServer(SIGKILL);
  StartServer();
  const auto status = Json({"status"});
  EXPECT_EQ(status.at("mode"), "paused");
  EXPECT_GE(status.at("end_tick"), ordered.at("tick"));
  Json({"seek", status.at("end_tick").dump()});
  Json({"run", "0:30"});
  EXPECT_NEAR(
      Json({"entity", "list", "--player", "1"}).at("entities")[0].at("x"), 60,
      2);
}

TEST_F(MainJob, AMirrorEqualsAWholeSnapshotAfterEveryChange) {
  RecordBattle("0:10");
  const auto server = Connect();
  client::SnapshotMirror mirror = server.Watch();
  using google::protobuf::util::MessageDifferencer;
  for (const Words& change : std::vector<Words>{
           {"run", "0:40"},
           {"seek", "10"},
           {"mode", "edit"},
           {"terrain", "raise", "--by", "6", "--at", "60,60", "--radius", "20"},
           {"entity", "add", "house", "--at", "60,60", "--player", "1"},
           {"undo"},
           {"mode", "design"},
           {"new", "--tiles", "8", "--force"}}) {
    Json(change);
    const v1::Snapshot whole = Must(server.GetSnapshot());
    do {
      Must(mirror.Advance());
    } while (!MessageDifferencer::Equals(mirror.status(), whole.status()));
    EXPECT_TRUE(MessageDifferencer::Equivalent(mirror.scene(), whole.scene()))
        << change.front();
  }
  mirror.Cancel();
  absl::Status end;
  while (end.ok()) end = mirror.Advance();
  EXPECT_THAT(end, FailsWith(absl::StatusCode::kCancelled, ""));
}

TEST_F(MainJob, AScenarioLargerThanOneMessageTravelsBothWays) {
  Json({"new", "--tiles", "1024"});
  Json({"terrain", "raise", "--by", "500", "--at", "2048,2048", "--radius",
        "2000"});
  EXPECT_GT(Json({"save", File("big.json")}).at("bytes"), 4 << 20);
  EXPECT_EQ(Json({"status"}).at("dirty"), false);
  Json({"--session", "copy", "open", File("big.json")});
  Json({"--session", "copy", "save", File("copy.json")});
  EXPECT_TRUE(Must(ReadFile(File("big.json"))) ==
              Must(ReadFile(File("copy.json"))));
  EXPECT_EQ(Must(Connect().GetSnapshot()).scene().terrain().heights_size(),
            1025 * 1025);
}

TEST_F(MainJob, AChangeSentAgainIsMadeOnce) {
  StartDuel();
  v1::Transaction transaction;
  transaction.mutable_caller()->set_request_id("once");
  transaction.add_edits()
      ->mutable_world()
      ->mutable_add()
      ->mutable_entity()
      ->set_template_("tree");
  const auto first = Must(Connect().Transact(transaction));
  EXPECT_EQ(Must(Connect().Transact(transaction)).added(0), first.added(0));
  EXPECT_EQ(
      Json({"entity", "list", "--template", "tree"}).at("entities").size(), 1U);
}

TEST(Narration, TellsTheMainJobAndLeavesItsFiles) {
  const TempDir results;
  const TempDir scratch;
  const Finished told =
      Process({RETAKE_SOURCE_DIR "/scripts/helpers/narrate.sh", RETAKE_BIN_DIR,
               results.path()},
              {{"TMPDIR", scratch.path()}})
          .Wait();
  ASSERT_EQ(told.exit_code, 0) << told;
  EXPECT_THAT(told.out, HasSubstr("[xxxxxxxx"));
  EXPECT_LT(told.out.find("plays differently from"),
            told.out.find("$ retake resimulate"));
  EXPECT_THAT(told.out.substr(told.out.find("retake resimulate")),
              HasSubstr("[========"));
  EXPECT_THAT(told.out, HasSubstr("The edit changed the outcome"));
  EXPECT_TRUE(Must(ReadFile(results.path() / "before.png")) !=
              Must(ReadFile(results.path() / "after.png")));
  EXPECT_GT(Must(ParseReplay(Must(ReadFile(results.path() / "replay.retake"))))
                .end_tick(),
            0U);
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace retake
