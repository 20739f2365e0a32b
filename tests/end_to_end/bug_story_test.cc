#include <filesystem>

#include "common/files.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;

class BugStory : public Studio {
 protected:
  // A player's machine has nothing of the designer's session.
  nlohmann::json Player(Words words) const {
    words.insert(words.begin(), {"--session", "player"});
    return Json(std::move(words));
  }
  void Walk(const std::string& player, const std::string& unit,
            const std::string& place) const {
    Player({"order", "move", "--player", player, "--entities", unit, "--to",
            place});
  }
  static nlohmann::json BuildServer(int exit_code, Words words) {
    words.emplace_back("--json");
    const Finished finished = RunReplayProgram(std::move(words));
    EXPECT_EQ(finished.exit_code, exit_code) << finished;
    return nlohmann::json::parse(finished.out);
  }
};

TEST_F(BugStory, APlayersReplayBecomesARegressionTest) {
  const std::string report = File("report.retake");
  const std::string corpus = File("regressions");
  const std::string kept = corpus + "/lava.retake";
  std::filesystem::create_directory(corpus);

  // The map ships with lava on the road.
  StartDuel();
  Json({"terrain", "paint", "lava", "--at", "100,20", "--radius", "16"});
  Json({"save", File("shipped.json")});

  // A player loses a unit there, among other orders, and sends the replay.
  Player({"open", File("shipped.json")});
  Player({"mode", "paused"});
  for (int i = 0; i < 6; ++i) {
    Walk("2", "east", fmt::format("{},230", 200 + 5 * i));
    Walk("1", "west", i == 5 ? "100,20" : fmt::format("20,{}", 22 + i));
    Player({"run", "10"});
  }
  Player({"run", "1:30"});
  Player({"marker", "add", "gone", "--at", "1:00"});
  Player({"note", "My <b>spearman</b> vanished."});
  Player({"export", report});

  // The build server reproduces it and cuts it down.
  BuildServer(0, {"verify", report});
  BuildServer(0, {"expect", report, "never dead(west)"});
  EXPECT_EQ(BuildServer(1, {"verify", report}).at("replays")[0].at("outcome"),
            "expectation_broken");
  const auto shrunk = BuildServer(0, {"shrink", report, kept});
  EXPECT_EQ(shrunk.at("before").at("orders"), 12);
  EXPECT_EQ(shrunk.at("after").at("orders"), 1);

  // The designer's scenario has moved on. The replay joins it, and is fixed.
  Json({"entity", "add", "tree", "--at", "200,100", "--player", "0"});
  EXPECT_EQ(Json({"open", kept}).at("take"), "lava");
  EXPECT_THAT(Retake({"note"}).out, HasSubstr("My <b>spearman</b> vanished."));
  Json({"seek", "failure"});
  Json({"mode", "edit"});
  Json({"terrain", "paint", "road", "--at", "100,20", "--radius", "20"});
  EXPECT_THAT(Json({"impact"}).at("changes").dump(), HasSubstr("death"));
  EXPECT_EQ(StatusesOf(Json({"resimulate"})), "valid");
  Json({"save", File("fixed.json")});

  // The build server proves the fix on the player's whole game.
  const auto proof =
      BuildServer(0, {"test", report, "--scenario", File("fixed.json")});
  EXPECT_THAT(proof.at("replays")[0].at("impact").dump(), HasSubstr("death"));

  // The small replay stays, and catches the lava when it comes back.
  BuildServer(0, {"rebaseline", corpus, "--scenario", File("fixed.json")});
  BuildServer(0, {"verify", corpus});
  BuildServer(1, {"test", corpus, "--scenario", File("shipped.json"), "--junit",
                  File("junit.xml"), "--html", File("report.html")});
  EXPECT_THAT(Must(ReadFile(File("junit.xml"))), HasSubstr("<failure"));
  EXPECT_THAT(Must(ReadFile(File("report.html"))),
              testing::AllOf(HasSubstr("vanished"),
                             testing::Not(HasSubstr("<b>spearman"))));
}

}  // namespace
}  // namespace retake
