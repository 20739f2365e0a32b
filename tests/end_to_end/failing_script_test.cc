#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;

class FailingScript : public Studio {
 protected:
  // Sets the trigger "ambush", which runs `source` in the step from tick 20.
  static Words SetAmbush(const std::string& source) {
    nlohmann::json trigger;
    trigger["conditions"][0]["time"]["tick"] = 20;
    trigger["effects"][0]["script"]["source"] = source;
    return {"set", "triggers.ambush", trigger.dump()};
  }
};

TEST_F(FailingScript, IsRefusedAtTheEditIfItDoesNotCompile) {
  StartDuel();
  const auto before = Json({"status"});
  EXPECT_THAT(
      Retake(SetAmbush("let a = 1;\nlet b = ;\na")),
      ExitsWith(
          2, "triggers.ambush.effects.0.script.source: line 2: SyntaxError"));
  EXPECT_EQ(Json({"status"}).at("revision"), before.at("revision"));
}

TEST_F(FailingScript, PausesOnlyItsOwnTestUntilTheDesignerMendsIt) {
  Json({"--session", "other", "new"});
  Json(
      {"--session", "other", "set", "triggers.clock",
       R"({"repeat": true, "effects": [{"script": {"source": "state.tick = world.tick"}}]})"});
  Json({"--session", "other", "mode", "paused"});
  StartDuel();
  Json({"mode", "paused"});

  const std::string spawn =
      "world.spawn({template: 'archer', player: 1, x: 99, z: 99});\n";
  int other_tick = 0;
  for (const auto& [line, error] :
       std::vector<std::pair<std::string, std::string>>{
           {"throw new Error('no bridge')", "Error: no bridge"},
           {"for (;;) {}", "the script took more than 2000000 steps"},
           {"(function f() { f() })()", "too much recursion"},
           {"for (const a = []; ;) a.push('x'.repeat(1e6).toUpperCase())",
            "the script needs more than 64 MiB"}}) {
    Json({"mode", "edit"});
    Json(SetAmbush(spawn + line + ";\nstate.done = true"));
    const std::string place = "trigger 'ambush', effect 1, line 2: " + error;
    const Finished run = Retake({"run", "50"});
    EXPECT_NE(run.exit_code, 0);
    EXPECT_THAT(run.err, HasSubstr(place));
    const auto status = Json({"status"});
    EXPECT_EQ(status.at("mode"), "paused");
    EXPECT_EQ(status.at("tick"), 20);
    EXPECT_THAT(status.at("notice").get<std::string>(), HasSubstr(place));
    EXPECT_EQ(Json({"entity", "list"}).at("entities").size(), 2)
        << "half a step is not shown";
    EXPECT_EQ(Json({"--session", "other", "run", "10"}).at("tick"),
              other_tick += 10);
  }

  Json({"mode", "edit"});
  Json(SetAmbush(spawn));
  const auto mended = Json({"run", "30"});
  EXPECT_EQ(mended.at("tick"), 50);
  EXPECT_EQ(Json({"entity", "list"}).at("entities").size(), 3);
  EXPECT_EQ(Json({"resimulate"}).at("hash"), mended.at("hash"));
  EXPECT_EQ(StopServer(SIGTERM).exit_code, 0);
}

}  // namespace
}  // namespace retake
