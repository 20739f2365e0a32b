#include <filesystem>

#include "common/files.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The example tower defence, on a local server that `retake` starts for it.
class DeclaredGame : public testing::Test {
 protected:
  ~DeclaredGame() override { Try({"server", "stop"}); }

  Finished Try(Words words) const { return RunRetake(std::move(words), user_); }
  std::string Do(const Words& words) const {
    const Finished finished = Try(words);
    EXPECT_EQ(finished.exit_code, 0) << finished;
    return finished.out;
  }
  // What a shell is told when Tab follows these words.
  std::string Complete(Words typed) const {
    typed.insert(typed.begin(),
                 {"/bin/bash", "-c",
                  R"(printf '%s\0' "$@" | "$0" completion bash --suggest)",
                  BuiltProgram("retake")});
    return Process(std::move(typed), user_).Wait().out;
  }

  TempDir home_;
  Environment user_ = {{"XDG_RUNTIME_DIR", home_.path()},
                       {"XDG_DATA_HOME", home_.path() / "share"},
                       {"RETAKE_GAME", "'" RETAKE_SOURCE_DIR
                                       "/docs/examples/tower_defence/run'"}};
};

TEST_F(DeclaredGame, ItsOrdersAreListedCompletedCheckedAndGiven) {
  Complete({"order", ""});
  EXPECT_FALSE(std::filesystem::exists(home_.path() / "share"))
      << "Tab starts no server";
  EXPECT_THAT(Do({"game"}),
              AllOf(HasSubstr("two-fords"), HasSubstr("frost_hut"),
                    HasSubstr("first_wave_seconds"), HasSubstr("--at X,Z")));
  const auto just_its_own =
      AllOf(HasSubstr("build_tower"), Not(HasSubstr("gather")));
  EXPECT_THAT(Do({"order", "--help"}), just_its_own);
  EXPECT_THAT(Complete({"order", ""}), just_its_own);
  EXPECT_THAT(Complete({"order", "build_tower", "--tower", "c"}),
              HasSubstr("catapult"));

  Do({"open", "--example", "two-fords"});
  Do({"set", "properties.gold", "500"});
  Do({"mode", "paused"});
  for (auto [words, error] : std::vector<std::pair<Words, std::string>>{
           {{"build_towr"}, "'build_tower'"},
           {{"build_tower", "--at", "114,90", "--tower", "tree"}, "'tree'"},
           {{"upgrade", "--entities", "Keep"}, "does not take the order"},
           {{"stop", "--entities", "Keep"}, "has no order 'stop'"}}) {
    words.insert(words.begin(), "order");
    words.insert(words.end(), {"--player", "1"});
    EXPECT_THAT(Try(words), ExitsWith(2, error));
  }
  Do({"order", "build_tower", "--player", "1", "--at", "114,90", "--tower",
      "catapult"});
  Do({"order", "aim", "--player", "1", "--entities", "Watchtower", "--aim",
      "nearest"});
  Do({"step"});
  EXPECT_THAT(Do({"input", "list"}),
              HasSubstr("build_tower order (tower 'catapult')"));
  EXPECT_THAT(Do({"entity", "list", "--player", "1"}), HasSubstr("catapult"));
  EXPECT_THAT(Do({"inspect", "Watchtower"}), HasSubstr("nearest"));
  EXPECT_THAT(Do({"world"}),
              AllOf(HasSubstr("Gold: 390"), Not(HasSubstr("Wood"))));
}

TEST_F(DeclaredGame, ItsPropertiesAreSetShownAndOutliveTheirDeclaration) {
  Do({"open", "--example", "two-fords"});
  Do({"entity", "add", "catapult", "--at", "114,90", "--player", "1", "--name",
      "gun", "--property", "level=2", "--property", "aim=strongest"});
  Do({"entity", "set", "gun", "--property", "aim="});
  EXPECT_THAT(Do({"entity", "properties", "gun", "--json"}),
              AllOf(HasSubstr(R"("level","value":2,"set":true)"),
                    HasSubstr(R"("aim","value":"first","set":false)")));
  EXPECT_THAT(Try({"entity", "set", "gun", "--property", "level=9"}),
              ExitsWith(2, "level: must be a whole number from 1 to 3"));
  const std::string file = home_.path() / "file.json";
  Must(WriteFile(file, R"([{"change": "gun", "properties": {"level": 3}}])"));
  Do({"apply", file});
  EXPECT_EQ(Do({"get", "entities.gun.properties.level"}), "3\n");

  Do({"mode", "edit"});
  EXPECT_THAT(Try({"entity", "set", "gun", "--now", "--property", "creeps=1"}),
              ExitsWith(2, "no property 'creeps'"));
  Do({"entity", "set", "gun", "--now", "--property", "aim=nearest"});
  EXPECT_THAT(Do({"inspect", "gun"}), HasSubstr("nearest"));

  Do({"save", file});
  auto scenario = nlohmann::json::parse(Must(ReadFile(file)));
  scenario["properties"]["mana"] = 7;
  Must(WriteFile(file, scenario.dump()));
  Do({"open", file, "--force"});
  EXPECT_THAT(Try({"lint"}).out, HasSubstr("properties.mana"));
}

}  // namespace
}  // namespace retake
