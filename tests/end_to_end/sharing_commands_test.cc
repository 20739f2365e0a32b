
#include "common/error_detail.h"
#include "common/exit_code.h"
#include "common/files.h"
#include "editor_client/cli/output/status_view.h"
#include "tests/end_to_end/designer.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::HasSubstr;

// Runs `command` with a shell's `redirection`, in which $0 is `file`.
Words Redirected(const std::string& redirection, const std::string& file,
                 Words command) {
  command.insert(command.begin(),
                 {"/bin/sh", "-c", "exec \"$@\" " + redirection, file});
  return command;
}

class SharingCommands : public Studio {
 protected:
  SharingCommands() { StartDuel(); }

  std::string Edits(std::string_view json) const {
    Must(WriteFile(File("edits.json"), json));
    return File("edits.json");
  }
  size_t Count() const {
    return Json({"entity", "list"}).at("entities").size();
  }
};

TEST_F(SharingCommands, ApplyMakesAFileOneUndoStepAndOnlyOnce) {
  const auto before = Json({"get"});
  const std::string file = Edits(
      "\xef\xbb\xbf"
      R"({"Label": "camp", "requestId": "r1", "edits": [
      {"set": "info.instructions", "value": "Hold the ford."},
      {"value": {"food": 7}, "SET": "players.1.resources"},
      {"add": "archer", "at": [10, 10], "player": 1, "name": "guard"},
      {"move": "guard", "to": {"x": 30, "z": 40.5}},
      {"change": "guard", "player": 2, "health": 12},
      {"remove": "east"},
      {"remove": "@20,20"},
      {"terrain": "Raise", "at": "100,100", "radius": 12, "by": 2},
      {"terrain": "paint", "ground": "lava", "at": [2, 2], "radius": 3}]})"
      "\r\n");
  const auto applied = Json({"apply", file});
  const nlohmann::json guard = {{"id", applied.at("added").at(0)},
                                {"template", "archer"},
                                {"kind", "unit"},
                                {"player", 2},
                                {"x", 30},
                                {"z", 40.5},
                                {"health", 12}};
  EXPECT_EQ(Json({"entity", "list"}).at("entities"),
            nlohmann::json::array({guard}));
  EXPECT_EQ(Json({"get", "info.instructions"}).at("value"), "Hold the ford.");
  EXPECT_EQ(Json({"get", "players.1.resources.food"}).at("value"), 7);
  const v1::Terrain terrain = Must(Connect().GetSnapshot()).scene().terrain();
  EXPECT_EQ(terrain.heights(25 * 65 + 25) - terrain.heights(0), 2000);
  EXPECT_EQ(terrain.ground(0), v1::GROUND_LAVA);
  EXPECT_EQ(Json({"apply", file}).at("revision"), applied.at("revision"));
  EXPECT_EQ(Json({"undo"}).at("reverted"), "camp");
  EXPECT_TRUE(Json({"get"}) == before);

  const Words piped = Redirected("< \"$0\"", Edits(R"([{"remove": "west"}])"),
                                 RetakeCommand({"apply", "-"}));
  EXPECT_THAT(Process(piped).Wait().out, HasSubstr("Made 1 edit."));
  EXPECT_EQ(Count(), 1U);
}

TEST_F(SharingCommands, ApplyNamesThePlaceOfAMistakeAndChangesNothing) {
  const std::string good = "[{\"remove\": \"east\"},\n\n";
  for (const auto& [content, message] :
       std::vector<std::pair<std::string, std::string>>{
           {"", "edits.json: it is empty"},
           {"[]", "no edits"},
           {R"({"edit": []})", "did you mean 'edits'"},
           {std::string(99, '['), "nested deeper"},
           {good, "cut off"},
           {good + "]", "line 3: not valid JSON"},
           {good + "7]", "line 3: edit 2: expected an object"},
           {good + R"({"mov": "west"}])", "line 3: edit 2: an edit needs"},
           {good + R"({"move": "west", "too": [1, 1]}])", "did you mean 'to'"},
           {good + R"({"move": "west", "to": [1]}])", "'to' needs a place"},
           {good + R"({"remove": "a", "remove": "b"}])",
            "line 3: 'remove' is given twice"},
           {good + R"({"set": "seed"}])", "'value' is missing"},
           {good + R"({"change": "west", "player": -1}])", "whole number"},
           {good +
                R"({"terrain": "smooth", "at": [9, 9], "radius": 4, "by": 1}])",
            "unknown key 'by'"},
           {good + R"({"remove": "nobody"}])", "edits.json: line 3: edit 2: "},
           {good + R"({"add": "tre", "at": [1, 1]}])",
            "edits.json: line 3: edit 2: "},
       }) {
    EXPECT_THAT(Retake({"apply", Edits(content)}), ExitsWith(2, message))
        << content;
  }
  EXPECT_EQ(Count(), 2U);
}

TEST_F(SharingCommands, AConflictSaysWhoAndWhatAlsoInJson) {
  const std::string base = Json({"status"}).at("revision").dump();
  Json({"set", "info.author", "\"Bob\"", "--user", "bob"});
  Json({"entity", "move", "west", "--to", "9,9", "--user", "bob"});
  EXPECT_THAT(Retake({"entity", "move", "west", "--to", "8,8", "--base", base}),
              ExitsWith(3, "bob"));
  const std::string file =
      Edits(R"({"base_revision": )" + base +
            R"(, "edits": [{"set": "info.author", "value": "Ann"}]})");
  const Finished refused = Retake({"apply", file, "--json"});
  ASSERT_THAT(refused, ExitsWith(3, "bob"));
  const auto error = nlohmann::json::parse(refused.err).at("error");
  EXPECT_EQ(error.at("code"), "aborted");
  EXPECT_EQ(error.at("detail").at("collision").at("path"), "info.author");
  Json({"set", "info.description", "\"Apart\"", "--base", base});
}

TEST_F(SharingCommands, HistoryAndLogSayWhoDidWhat) {
  Json({"apply", Edits(R"([{"remove": "west"}])"), "--label", "cull\x1b[2J",
        "--user", "bob"});
  Json({"undo", "--user", "bob"});
  const auto step = Json({"history"}).at("entries").back();
  EXPECT_EQ(step.at("author"), "bob");
  EXPECT_EQ(step.at("undone"), true);
  const auto log = Json({"log", "--limit", "2"}).at("entries");
  ASSERT_EQ(log.size(), 2U);
  EXPECT_EQ(Json({"log", "--after", log[0].at("number").dump()}).at("entries"),
            nlohmann::json::array({log[1]}));
  for (const char* command : {"history", "log"}) {
    EXPECT_THAT(Retake({command}).out,
                testing::AllOf(HasSubstr("bob  cull"),
                               testing::Not(HasSubstr("\x1b"))));
  }
}

TEST_F(SharingCommands, APrivatePlayheadAndASelectionLastFromCommandToCommand) {
  Json({"mode", "paused"});
  Json({"run", "50"});
  Json({"seek", "20", "--private"});
  EXPECT_EQ(Json({"select", "@20,20,east"}).at("selection").size(), 2U);
  EXPECT_THAT(Retake({"status"}).out, HasSubstr("the others are at 0:05"));
  EXPECT_EQ(Json({"status", "--user", "bob"}).at("tick"), 50);
  const auto ann = Json({"who", "--user", "bob"}).at("members").at(0);
  EXPECT_EQ(ann.at("tick"), 20);
  EXPECT_EQ(ann.at("selection").size(), 2U);
  EXPECT_THAT(Retake({"who"}).out, HasSubstr("0:02 (private)"));
  EXPECT_THAT(Retake({"step"}), ExitsWith(3, "`retake follow`"));
  EXPECT_EQ(Json({"follow"}).at("tick"), 50);
  EXPECT_TRUE(Json({"select", "--none"}).at("selection").empty());
}

TEST_F(SharingCommands, AnInteractionSpansCommands) {
  const std::string tree = Edits(R"([{"add": "tree", "at": [50, 50]}])");
  EXPECT_THAT(Retake({"interaction", "update", tree}),
              ExitsWith(3, "interaction begin"));
  Json({"interaction", "begin"});
  Json({"interaction", "update", tree});
  Json({"interaction", "cancel"});
  EXPECT_THAT(Retake({"interaction", "commit"}), ExitsWith(3, "no open"));
  Json({"interaction", "begin", "--label", "plant"});
  Json({"interaction", "update", tree});
  Json({"interaction", "update", tree});
  Json({"interaction", "update", tree, "--keep", "1"});
  EXPECT_THAT(Retake({"who"}).out, HasSubstr("plant"));
  EXPECT_EQ(Json({"interaction", "commit"}).at("added").size(), 2U);
  EXPECT_EQ(Count(), 4U);
}

TEST_F(SharingCommands, SessionsAreListedCopiedAndDeleted) {
  Json({"session", "copy", "one"});
  Json({"session", "copy", "one", "two"});
  EXPECT_TRUE(Json({"get", "--session", "two"}) == Json({"get"}));
  EXPECT_THAT(Retake({"session", "delete", "one"}), ExitsWith(3, "--force"));
  Json({"session", "delete", "one", "--force"});
  const auto sessions = Json({"session", "list"}).at("sessions");
  ASSERT_EQ(sessions.size(), 2U);
  EXPECT_EQ(sessions[1].at("name"), "two");
  EXPECT_EQ(sessions[1].at("dirty"), true);
}

TEST_F(SharingCommands, StatusSaysWhatIsAvailableAndWhyNot) {
  const std::string shown = Retake({"status", "--actions"}).out;
  EXPECT_THAT(shown, testing::ContainsRegex("\nstep +no +[^\n]*design"));
  EXPECT_THAT(shown, testing::ContainsRegex("\nplay +yes"));
  EXPECT_THAT(Retake({"recover", "retry"}), ExitsWith(3, "recover"));
  EXPECT_THAT(Retake({"recover", "reload"}), ExitsWith(3, "recover"));
  Json({"recover", "rescue", File("rescue.json")});
  EXPECT_EQ(Json({"status"}).at("dirty"), true);
  Json({"open", File("rescue.json"), "--session", "other"});
  EXPECT_TRUE(Json({"get", "--session", "other"}) == Json({"get"}));
}

TEST(RecoveryStatus, GivesTheCauseAndTheWaysOut) {
  v1::SessionStatus status;
  status.set_mode(v1::MODE_RECOVERY);
  status.mutable_failure()->set_to(v1::MODE_DESIGN);
  status.mutable_failure()->set_doing("binding looks");
  status.mutable_failure()->set_cause("out of memory");
  EXPECT_THAT(
      Must(cli::ShowStatus(status)).text,
      testing::AllOf(HasSubstr(" while binding looks: out of memory"),
                     HasSubstr("recover retry"), HasSubstr("recover reload"),
                     HasSubstr("recover rescue")));
}

TEST(ExitCodes, ALimitAndAFullDiskAreRefusals) {
  EXPECT_EQ(ExitCodeFor(OverLimit("max-streams", 1, "too many")), 3);
  EXPECT_EQ(ExitCodeFor(absl::ResourceExhaustedError("the disk is full")), 3);
}

TEST_F(SharingCommands, WatchFollowsASessionThroughARestartUntilCtrlC) {
  Process watch(Redirected("> \"$0\"", File("events"),
                           RetakeCommand({"watch", "--json"})));
  size_t read = 0;
  const auto await = [&](const std::string& event, const std::string& key = "",
                         const nlohmann::json& value = {}) {
    WaitUntil(event, [&] {
      const std::string text = ReadFile(File("events")).value_or("");
      const size_t end = text.find('\n', read);
      if (end == std::string::npos) return false;
      const auto line = nlohmann::json::parse(text.substr(read, end - read));
      read = end + 1;
      return line.at("event") == event &&
             (key.empty() || line.at(key) == value);
    });
  };
  await("status", "mode", "design");
  {
    const client::SnapshotMirror visit = Editor(Address(), "bob").Watch();
    await("joined", "user", "bob");
  }
  await("left", "user", "bob");
  Json({"interaction", "begin", "--label", "thinking"});
  await("doing", "doing", "thinking");
  Json({"entity", "remove", "east", "--user", "cy"});
  await("change", "author", "cy");
  Json({"mode", "paused"});
  await("mode", "mode", "paused");
  StopServer(SIGKILL);
  await("disconnected");
  StartServer();
  await("reconnected");
  Json({"run", "7"});
  Json({"seek", "3"});
  await("tick", "tick", 3);
  watch.Signal(SIGINT);
  const Finished finished = watch.Wait();
  EXPECT_EQ(finished.exit_code, 0);
  EXPECT_EQ(finished.err, "");
}

}  // namespace
}  // namespace retake
