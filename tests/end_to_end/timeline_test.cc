#include <memory>
#include <string>
#include <utility>

#include "common/files.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;

// The last tick of the valid range that starts the take, or -1.
int ValidUntil(const nlohmann::json& status) {
  const auto& first = status.at("ranges")[0];
  return first.at("status") == "valid" ? first.at("to").get<int>() : -1;
}

std::string SpawnEffects(int count) {
  return fmt::format(
      R"([{{"spawn":{{"template":"spearman","player":1,"count":{},"x":100,"z":100}}}}])",
      count);
}

std::string SpawnTrigger(Tick tick) {
  return fmt::format(
      R"({{"conditions":[{{"time":{{"tick":{}}}}}],"effects":{}}})", tick,
      SpawnEffects(2));
}

Words CornerHill() {
  return {"terrain", "raise", "--by", "3", "--at", "10,10", "--radius", "8"};
}

// The cases share one recording, since making it is most of their cost.
class TenMinuteTake : public Studio {
 protected:
  void Record() {
    RecordBattle("1");
    Json({"mode", "edit"});
    Json({"set", "triggers.relief", SpawnTrigger(3000)});
    Json({"resimulate"});
    recorded_ = Json({"run", "5999"});
    ASSERT_EQ(recorded_.at("end_tick"), 6000);
    ASSERT_EQ(StatusesOf(recorded_), "valid");
    Json({"mode", "edit"});
  }

  void ExpectUndoRestores() const {
    const auto status = Json({"undo"});
    EXPECT_EQ(status.at("ranges"), recorded_.at("ranges"));
    EXPECT_EQ(status.at("hash"), recorded_.at("hash"));
  }

  void InstructionsInvalidateNothing() const {
    EXPECT_EQ(StatusesOf(Json({"set", "info.instructions", "\"Hold on.\""})),
              "valid");
    ExpectUndoRestores();
  }

  void EffectsInvalidateWhatFollowsTheirTrigger() const {
    const auto status =
        Json({"set", "triggers.relief.effects", SpawnEffects(5)});
    EXPECT_EQ(StatusesOf(status), "valid invalid");
    EXPECT_EQ(ValidUntil(status), 3000);
    EXPECT_EQ(status.at("ranges")[1].at("reasons")[0].at("author"), "ann");
    ExpectUndoRestores();
  }

  void StartingResourcesInvalidateEverything() const {
    EXPECT_EQ(StatusesOf(Json({"set", "players.1.resources.food", "4321"})),
              "invalid");
    ExpectUndoRestores();
  }

  void ANewTriggerIsGreenOnlyUntilItFires() const {
    EXPECT_LE(ValidUntil(Json({"set", "triggers.late", SpawnTrigger(2000)})),
              0);
    const auto report = Json({"impact"});
    EXPECT_EQ(report.at("first_difference"), 2001);
    EXPECT_THAT(report.at("changes").dump(), HasSubstr("'late'"));
    const auto status = Json({"status"});
    EXPECT_EQ(StatusesOf(status), "valid invalid");
    EXPECT_EQ(ValidUntil(status), 2000);
    ExpectUndoRestores();
  }

  void AHillInAnUnvisitedCornerClears() const {
    const auto edited = Json(CornerHill());
    EXPECT_EQ(StatusesOf(edited), "invalid");
    const auto report = Json({"impact"});
    EXPECT_FALSE(report.contains("first_difference")) << report;
    EXPECT_EQ(report.at("changes").dump(), "[]");
    const auto status = Json({"status"});
    EXPECT_EQ(StatusesOf(status), "valid");
    EXPECT_EQ(status.at("hash"), edited.at("hash"));
    ExpectUndoRestores();
  }

  void LavaIsReportedWithTheUnitsLost() const {
    Json({"terrain", "paint", "lava", "--at", "130,192", "--radius", "30"});
    const auto report = Json({"impact", "--picture", File("trails.png")});
    EXPECT_LE(report.at("first_difference"), 1);
    size_t lost = 0;
    for (const auto& change : report.at("changes")) {
      if (change.at("kind") == "death" && change.at("player") == 1 &&
          change.at("tick") < 300)
        lost += change.at("entities").size();
    }
    EXPECT_EQ(lost, 40U) << report;
    EXPECT_TRUE(Must(ReadFile(File("trails.png"))).starts_with("\x89PNG"));
    EXPECT_THAT(Retake({"impact"}).out, HasSubstr("lava"));
    EXPECT_THAT(Retake({"status"}).out, HasSubstr("`retake impact` says how"));
    ExpectUndoRestores();
  }

 private:
  nlohmann::json recorded_;
};

TEST_F(TenMinuteTake, EachEditInvalidatesWhatItShouldAndUndoRestoresIt) {
  ASSERT_NO_FATAL_FAILURE(Record());
  InstructionsInvalidateNothing();
  EffectsInvalidateWhatFollowsTheirTrigger();
  StartingResourcesInvalidateEverything();
  ANewTriggerIsGreenOnlyUntilItFires();
  AHillInAnUnvisitedCornerClears();
  LavaIsReportedWithTheUnitsLost();
}

// "west" walks east for 30 seconds, in the take "walk".
class ShortWalk : public Studio {
 protected:
  void SetUp() override {
    StartDuel();
    const std::string take = Json({"mode", "paused"}).at("take");
    Json({"take", "rename", take, "walk"});
    Json({"order", "move", "--player", "1", "--entities", "west", "--to",
          "60,20"});
    Json({"run", "0:30"});
  }

  // Runs a command on a second server, which checks edits by itself.
  nlohmann::json Elsewhere(Words words) {
    if (second_ == nullptr) {
      second_ = std::make_unique<ServerProcess>(Words{
          "--data", File("second"), "--listen", "unix:" + File("second.sock")});
    }
    words.insert(words.end(), {"--server", second_->address()});
    return Json(std::move(words));
  }

  std::string InputId(size_t row) const {
    return Json({"input", "list"}).at("inputs").at(row).at("id").dump();
  }

 private:
  std::unique_ptr<ServerProcess> second_;
};

TEST_F(ShortWalk, TheBackgroundCheckClearsAHillByItself) {
  Json({"export", File("walk.retake")});
  Elsewhere({"open", File("walk.retake")});
  Elsewhere({"mode", "edit"});
  EXPECT_EQ(StatusesOf(Elsewhere(CornerHill())), "invalid");
  WaitUntil("the check to clear the hill",
            [&] { return StatusesOf(Elsewhere({"status"})) == "valid"; });
}

TEST_F(ShortWalk, TakesAreForkedComparedCheckedAndDeleted) {
  EXPECT_EQ(Json({"take", "fork", "halt", "--at", "0:02"}).at("end_tick"), 20);
  Json({"order", "stop", "--player", "1", "--entities", "west"});
  Json({"run", "0:28"});
  EXPECT_THAT(Retake({"take", "list"}).out, HasSubstr("walk at 0:02"));
  const auto compared = Json({"take", "compare", "walk", "halt"});
  EXPECT_EQ(compared.at("first_difference"), 21);
  EXPECT_EQ(compared.at("changes")[0].at("kind"), "path");

  Json({"mode", "edit"});
  Json({"terrain", "paint", "lava", "--at", "60,20", "--radius", "8"});
  const auto all = Json({"impact", "--all-takes"});
  EXPECT_EQ(all.at("takes").size(), 2U);
  EXPECT_EQ(all.at("changed").dump(), R"(["walk"])");

  EXPECT_THAT(Retake({"take", "delete", "walk"}), ExitsWith(3, "force"));
  Json({"take", "delete", "walk", "--force"});
  EXPECT_EQ(Json({"take", "list"}).at("takes").size(), 1U);
  EXPECT_GE(Json({"storage"}).at("chains"), 1);
  const auto audit = Json({"audit"});
  EXPECT_EQ(audit.at("ticks_checked"), 301);
  EXPECT_EQ(audit.at("faults").dump(), "[]");
}

TEST_F(ShortWalk, AMarkerStandsForAMomentButNotForADuration) {
  Json({"marker", "add", "bend", "--at", "0:10", "--note", "Too slow"});
  EXPECT_EQ(Json({"marker", "list"}).at("markers").dump(),
            R"([{"author":"ann","name":"bend","note":"Too slow","tick":100}])");
  EXPECT_THAT(Retake({"status"}).out, HasSubstr("bend at 0:10"));
  EXPECT_EQ(Json({"seek", "bend"}).at("tick"), 100);
  EXPECT_THAT(Retake({"seek", "bent"}), ExitsWith(2, "did you mean 'bend'"));
  EXPECT_THAT(Retake({"run", "bend"}), ExitsWith(2, "is not a time"));
  EXPECT_EQ(Json({"marker", "remove", "bend"}).at("markers").dump(), "[]");
}

TEST_F(ShortWalk, InputsAreMovedRemovedAndPromoted) {
  Json({"mode", "edit"});
  EXPECT_EQ(ValidUntil(Json({"input", "move", InputId(0), "--to", "0:05"})), 0);
  EXPECT_EQ(Json({"input", "list"}).at("inputs")[0].at("tick"), 50);
  Json({"input", "remove", InputId(0)});
  EXPECT_EQ(Json({"input", "list"}).dump(), R"({"inputs":[]})");
  Json({"undo"});
  EXPECT_EQ(StatusesOf(Json({"undo"})), "valid");

  Json({"entity", "add", "tree", "--at", "90,90", "--now"});
  Json({"input", "promote", InputId(1)});
  EXPECT_EQ(Json({"input", "list"}).at("inputs").size(), 1U);
  EXPECT_THAT(Json({"get", "entities"}).dump(), HasSubstr("tree"));
  EXPECT_THAT(Retake({"input", "remove", "first"}), ExitsWith(2, "'first'"));
}

TEST_F(ShortWalk, PlaybackGoesAtAnyPaceAndFollowsTheRecordedView) {
  EXPECT_THAT(Retake({"picture", File("a.png"), "--follow"}),
              ExitsWith(3, "no camera"));
  Json({"view", "record", "--at", "60,20", "--select", "west"});
  EXPECT_EQ(Json({"view", "show"}).at("camera").at("target").at("x"), 60);
  Json({"picture", File("a.png"), "--follow", "--size", "128"});
  EXPECT_EQ(Json({"step", "--back"}).at("tick"), 299);
  EXPECT_FALSE(Json({"view", "show"}).contains("camera"));
  EXPECT_THAT(Retake({"view", "record", "--at", "9,9"}), ExitsWith(3, "end"));

  EXPECT_THAT(Retake({"mode", "playback", "--speed", "1/8", "--backwards"}).out,
              HasSubstr("playback backwards at 0.125x speed"));
  EXPECT_THAT(Retake({"mode", "playback", "--speed", "0"}),
              ExitsWith(2, "--speed"));
  Json({"mode", "playback", "--speed", "max", "--backwards"});
  WaitUntil("playback to reach the start",
            [&] { return Json({"status"}).at("tick") == 0; });
  EXPECT_THAT(Retake({"step", "--back"}), ExitsWith(3, "start"));
}

TEST_F(ShortWalk, ASavedGameGoesOnWithEqualHashesOnAnotherServer) {
  const auto end = Json({"status"}).at("hash");
  const auto saved = Json({"seek", "0:05"}).at("hash");
  Json({"save-game", File("game.retake")});
  const auto resumed = Elsewhere({"open", File("game.retake")});
  EXPECT_EQ(resumed.at("tick"), 50);
  EXPECT_EQ(resumed.at("hash"), saved);
  EXPECT_EQ(Elsewhere({"run", "0:25"}).at("hash"), end);
}

}  // namespace
}  // namespace retake
