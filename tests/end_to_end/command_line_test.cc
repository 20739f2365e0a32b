#include <filesystem>

#include "common/files.h"
#include "common/limits.h"
#include "editor_client/cli/output/status_view.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Refusal {
  Words command;
  int exit_code;
  std::string message;
};

class CommandLine : public Studio {
 protected:
  void ExpectRefusedAndHarmless(const std::vector<Refusal>& refusals) const {
    const auto everything = [&] {
      return nlohmann::json{Json({"status"}), Json({"get"}),
                            Json({"take", "list"}), Json({"sessions"})};
    };
    const auto before = everything();
    for (const Refusal& refusal : refusals) {
      EXPECT_THAT(Retake(refusal.command),
                  ExitsWith(refusal.exit_code, refusal.message))
          << testing::PrintToString(refusal.command);
    }
    EXPECT_EQ(nlohmann::json::diff(before, everything()).dump(), "[]");
  }

  std::string Written(const std::string& name, std::string_view content) const {
    Must(WriteFile(File(name), content));
    return File(name);
  }
};

TEST_F(CommandLine, BadFilesAreRefusedAndChangeNothing) {
  StartDuel();
  Json({"mode", "paused"});
  Json({"run", "20"});
  Json({"save", File("good.json")});
  Json({"export", File("good.retake")});
  const std::string scenario = Must(ReadFile(File("good.json")));
  std::string replay = Must(ReadFile(File("good.retake")));
  replay[replay.size() / 2] ^= 1;
  const std::string huge = Written("huge.json", "");
  std::filesystem::resize_file(huge, kMaxFileBytes + 1);

  ExpectRefusedAndHarmless({
      {{"open", "--force", File("missing.json")}, 2, "missing.json"},
      {{"open", "--force", Written("empty.json", "")}, 2, "empty"},
      {{"open", "--force",
        Written("malformed.json", "{\n\"retake_scenario\": 1,\n\"seed\": ]}")},
       2,
       "line 3"},
      {{"open", "--force",
        Written("cut.json", scenario.substr(0, scenario.size() / 2))},
       2,
       "cut.json"},
      {{"open", "--force", huge}, 2, "512 MiB"},
      {{"open", "--force", Written("damaged.retake", replay)},
       2,
       "damaged.retake"},
      {{"open", "--force", Written("cut.retake", replay.substr(0, 30))},
       2,
       "cut short"},
      {{"open", "--force", "--example", "river-crosing"}, 2, "river-crossing"},
      {{"--session", "other", "open", File("cut.json")}, 2, "cut.json"},
      {{"import-0ad", Written("map.xml", "<Scenario version=\"7\"><Enti"),
        File("map.json")},
       2,
       "map.xml"},
      {{"import-0ad", File("missing.xml"), File("map.json")}, 2, "missing.xml"},
      {{"export", File("good.json")}, 2, ".retake"},
      {{"save", File("no-folder/a.json")}, 2, "no-folder"},
  });
  EXPECT_FALSE(std::filesystem::exists(File("map.json")));
  EXPECT_TRUE(Must(ReadFile(File("good.json"))) == scenario);
}

TEST_F(CommandLine, BadEditsAndWrongModesAreRefusedAndChangeNothing) {
  StartDuel();
  ExpectRefusedAndHarmless({
      {{"entity", "add", "spearmen", "--at", "9,9", "--player", "1"},
       2,
       "did you mean 'spearman'"},
      {{"entity", "add", "tree", "--at", "-5,9"}, 2, "off the map"},
      {{"entity", "add", "archer", "--at", "9,9", "--player", "7"}, 2, "7"},
      {{"entity", "move", "west", "--to", "9,257"}, 2, "off the map"},
      {{"entity", "remove", "0123456789abcdef"}, 2, "0123456789abcdef"},
      {{"terrain", "raise", "--by", "1", "--at", "999,9", "--radius", "8"},
       2,
       "off the map"},
      {{"set", "players.1.resources.food", "-5"},
       2,
       "players.1.resources.food"},
      {{"get", "playrs"}, 2, "players"},
      {{"new", "--tiles", "1025", "--force"}, 2, "1024"},
      {{"--session", "nobody", "status"}, 2, "nobody"},
      {{"new"}, 3, "--force"},
      {{"run", "10"}, 3, "design"},
      {{"seek", "0"}, 3, "design"},
      {{"step"}, 3, "design"},
      {{"order", "stop", "--player", "1", "--entities", "west"}, 3, "design"},
      {{"save", File("no-folder/a.json")}, 2, "no-folder"},
  });
  Json({"mode", "paused"});
  Json({"run", "20"});
  ExpectRefusedAndHarmless({
      {{"seek", "21"}, 2, "20"},
      {{"seek", "soon"}, 2, "not a time"},
      {{"run", "25:00:00"}, 2, "24 hours"},
      {{"order", "move", "--player", "1", "--entities", "nobody", "--to",
        "9,9"},
       2,
       "nobody"},
      {{"order", "move", "--player", "1", "--entities", "west", "--to",
        "9,999"},
       2,
       "off the map"},
      {{"take", "switch", "status"}, 2, "status"},
      {{"picture", File("a.png"), "--at", "9,9", "--width", "-1"},
       2,
       "m across"},
      {{"entity", "remove", "west"}, 3, "paused"},
      {{"undo"}, 3, "paused"},
  });
}

TEST(Usage, MistakesAreNamedWithoutAServer) {
  const TempDir folder;
  const Environment nowhere = {
      {"RETAKE_SERVER", "unix:" + (folder.path() / "none.sock").string()}};
  for (const Refusal& refusal : std::vector<Refusal>{
           {{}, 2, "a command is needed"},
           {{"stauts"}, 2, "did you mean 'status'"},
           {{"entity"}, 2, "list, add, move"},
           {{"entity", "ad", "tree"}, 2, "did you mean 'add'"},
           {{"entity", "add", "tree"}, 2, "--at is required"},
           {{"entity", "add", "tree", "--at", "9"}, 2, "X,Z"},
           {{"entity", "add", "tree", "--at", "nan,9"}, 2, "X,Z"},
           {{"entity", "add", "\xff", "--at", "9,9"}, 2, "UTF-8"},
           {{"entity", "set", "west"}, 2, "nothing to change"},
           {{"status", "--verbose"}, 2, "--verbose"},
           {{"mode", "unspecified"}, 2, "unknown mode"},
           {{"new", "--tiles", "-1"}, 2, "whole number"},
           {{"open"}, 2, "--example"},
           {{"picture", "a.png", "--size", "1"}, 2, "--size"},
           {{"--server", "nowhere", "status"}, 2, "HOST:PORT"},
           {{"server", "stop"}, 2, "only your local server"},
           {{"status"}, 4, "no server answers at unix:"},
       }) {
    EXPECT_THAT(RunRetake(refusal.command, nowhere),
                ExitsWith(refusal.exit_code, refusal.message))
        << testing::PrintToString(refusal.command);
  }
  const Finished help = RunRetake({"terrain", "flatten", "--help"}, nowhere);
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_THAT(help.out, HasSubstr("--height"));
}

TEST_F(CommandLine, JsonHasTheKeysOfTheContractEvenWhenTheyAreEmpty) {
  const auto status = Json({"new", "--tiles", "16", "--players", "2"});
  EXPECT_EQ(status.at("mode"), "design");
  EXPECT_EQ(status.at("hash"), "0000000000000000");
  EXPECT_EQ(status.at("take"), "");
  EXPECT_EQ(status.at("ranges").dump(), "[]");
  for (const char* key : {"tick", "end_tick", "revision", "epoch"})
    EXPECT_TRUE(status.at(key).is_number()) << key;
  EXPECT_EQ(Json({"entity", "list"}).dump(), R"({"entities":[]})");
  EXPECT_EQ(Json({"take", "list"}).dump(), R"({"takes":[]})");
  EXPECT_EQ(Json({"sessions"}).dump(), R"({"sessions":["default"]})");
  EXPECT_THAT(Json({"examples"}).dump(),
              HasSubstr(R"("name":"river-crossing")"));
  EXPECT_EQ(Json({"mode", "Paused"}).at("ranges").dump(),
            R"([{"from":0,"reasons":[],"status":"valid","to":0}])");
  EXPECT_EQ(Json({"picture", File("a.png"), "--size", "64", "--at", "32,32",
                  "--width", "20"})
                .at("size"),
            64);
  EXPECT_TRUE(Must(ReadFile(File("a.png"))).starts_with("\x89PNG"));
}

TEST_F(CommandLine, EntitiesAreFoundByIdPrefixOrName) {
  Json({"new"});
  const std::string id =
      Json({"entity", "add", "archer", "--at", "10.5,20", "--player", "1",
            "--name", "Zoë", "--angle", "-90"})
          .at("id");
  Json({"entity", "move", id.substr(0, 6), "--to", "30.25,40"});
  Json({"entity", "set", "Zoë", "--player", "2", "--health", "12.5"});
  const nlohmann::json expected = {{"id", id},       {"template", "archer"},
                                   {"kind", "unit"}, {"player", 2},
                                   {"x", 30.25},     {"z", 40},
                                   {"health", 12.5}};
  EXPECT_EQ(Json({"entity", "list", "--player", "2", "--template", "archer"})
                .at("entities")[0],
            expected);
  EXPECT_TRUE(Json({"entity", "list", "--player", "1"}).at("entities").empty());
  EXPECT_TRUE(
      Json({"entity", "list", "--template", "tree"}).at("entities").empty());
  Json({"entity", "remove", id});
  EXPECT_TRUE(Json({"entity", "list"}).at("entities").empty());
  Json({"undo"});
  EXPECT_EQ(Json({"entity", "list"}).at("entities")[0], expected);
}

TEST_F(CommandLine, ANameGivenDuringATestServesQuestionsAndExpectations) {
  Json({"new", "--force"});
  Json({"mode", "edit"});
  Json({"entity", "add", "archer", "--at", "9,9", "--player", "1", "--name",
        "scout", "--now"});
  Json({"run", "5"});
  EXPECT_FALSE(Json({"inspect", "scout"}).at("fields").empty());
  Json({"expect", "never dead(scout)"});
  Json({"export", File("a.retake")});
  EXPECT_EQ(Process({BuiltProgram("retake-replay"), "verify", File("a.retake")})
                .Wait()
                .exit_code,
            0);

  Json({"seek", "0"});
  Json({"seek", "3", "--private"});
  const auto stepped = Json({"step", "--back"});
  EXPECT_EQ(stepped.at("tick"), 2);
  EXPECT_EQ(stepped.at("shared_tick"), 0);
}

TEST_F(CommandLine, EditsThatDefeatThemselvesAreToldSo) {
  Json({"new", "--force"});
  const auto apply = [this](const std::string& more) {
    Must(WriteFile(
        File("e.json"),
        R"([{"add": "tree", "at": [9, 9], "name": "elm"}, )" + more + "]"));
    return Retake({"apply", File("e.json")});
  };
  const Finished in_vain = apply(R"({"remove": "elm"})");
  EXPECT_THAT(in_vain.out + in_vain.err, HasSubstr("cancel out"));
  EXPECT_THAT(apply(R"({"remove": "elm"}, {"move": "elm", "to": [5, 5]})"),
              ExitsWith(2, "edit 3: an earlier edit removes 'elm'"));
  apply(R"({"add": "tree", "at": [19, 9], "name": "elm"})");
  EXPECT_THAT(Retake({"lint"}).out,
              HasSubstr("another object is called 'elm' too"));
}

TEST_F(CommandLine, BrushesAndValuesTakeNegativeNumbers) {
  Json({"new", "--tiles", "8"});
  const auto centre = [&] {
    return Must(Connect().GetSnapshot()).scene().terrain().heights(4 * 9 + 4);
  };
  Json({"terrain", "flatten", "--height", "-2.5", "--at", "16,16", "--radius",
        "12"});
  EXPECT_EQ(centre(), -2500);
  Json({"terrain", "lower", "--by", "1", "--at", "16,16", "--radius", "12"});
  EXPECT_EQ(centre(), -3500);
  Json({"set", "terrain.water_level", "-5"});
  EXPECT_EQ(Json({"get", "terrain.water_level"}).at("value"), -5);
  Json({"set", "info.author", "\"-x\""});
  EXPECT_EQ(Json({"get", "info"}).at("value").at("author"), "-x");
}

TEST_F(CommandLine, PeopleSeeTheTimelineWithItsReasonsAndNoEscapes) {
  StartDuel();
  Json({"set", "info.name", R"("Duel\u001b[2J")"});
  Json({"mode", "paused"});
  Json({"run", "0:20"});
  Json({"seek", "0:10"});
  Json({"mode", "edit"});
  Json({"entity", "move", "west", "--to", "30,30", "--now", "--user", "bob"});
  const std::string shown = Retake({"status"}).out;
  EXPECT_THAT(shown, HasSubstr("====xxxx"));
  EXPECT_THAT(shown, HasSubstr("at 0:10 (tick 100 of 200)"));
  EXPECT_THAT(shown, HasSubstr("bob: "));
  EXPECT_THAT(shown, Not(HasSubstr("\x1b")));
  EXPECT_THAT(Retake({"accept"}).out, HasSubstr("====~~~~"));
}

TEST(TimelineBar, ShowsOneDoubtfulTickInAnHour) {
  v1::SessionStatus status;
  const auto add = [&](Tick from, Tick to, v1::TickStatus shown) {
    v1::Range& range = *status.add_ranges();
    range.set_from(from);
    range.set_to(to);
    range.set_status(shown);
  };
  add(0, 19'999, v1::TICK_STATUS_VALID);
  add(20'000, 20'000, v1::TICK_STATUS_INVALID);
  add(20'001, 35'999, v1::TICK_STATUS_ACCEPTABLE);
  EXPECT_EQ(cli::TimelineCells(status.ranges(), 10), "=====x~~~~");
}

TEST_F(CommandLine, AScenarioGoesToZeroAdAndBack) {
  StartDuel();
  Json({"save", File("duel.json")});
  EXPECT_EQ(
      Json({"export-0ad", File("duel.json"), File("duel.xml")}).at("entities"),
      2);
  const auto back = Json({"import-0ad", File("duel.xml"), File("back.json")});
  EXPECT_EQ(back.at("entities"), 2);
  EXPECT_EQ(back.at("tiles"), 64);
  std::filesystem::rename(File("duel.json"), File("own.xml"));
  EXPECT_THAT(Retake({"export-0ad", File("own.xml"), File("own.xml")}).err,
              testing::HasSubstr("would replace its scenario"));
}

TEST_F(CommandLine, TheEnvironmentGivesDefaults) {
  const Environment environment = {{"RETAKE_SERVER", Address()},
                                   {"RETAKE_SESSION", "mine"}};
  EXPECT_EQ(RunRetake({"new"}, environment).exit_code, 0);
  EXPECT_EQ(RunRetake({"new", "--session", "yours"}, environment).exit_code, 0);
  EXPECT_EQ(Json({"sessions"}).at("sessions").dump(), R"(["mine","yours"])");
}

}  // namespace
}  // namespace retake
