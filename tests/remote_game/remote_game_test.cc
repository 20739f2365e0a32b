#include "sim_server/game/remote/remote_game.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "common/files.h"
#include "common/json/writer.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Key;
using testing::Pair;

auto IsInternal(const std::string& text) {
  return FailsWith(absl::StatusCode::kInternal, text);
}
auto IsLost(const std::string& text) {
  return AllOf(IsInternal(text), testing::Truly([](const auto& result) {
                 return IsGameLost(StatusOf(result));
               }));
}

// A zombie counts as gone.
bool IsGone(pid_t process) {
  return !std::filesystem::exists(fmt::format("/proc/{}/cwd", process));
}

v1::WorldEdit Crater() {
  v1::WorldEdit edit;
  v1::Brush& brush = *edit.mutable_brush();
  brush.set_tool(v1::Brush::TOOL_LOWER);
  brush.mutable_at()->set_x(100);
  brush.mutable_at()->set_z(100);
  brush.set_radius(20);
  brush.set_amount(3);
  return edit;
}

RevisionPtr WithoutAnEntity(const Revision& revision) {
  v1::Scenario scenario = revision.ToScenario();
  scenario.mutable_entities()->erase(revision.entities().rows().front()->uuid);
  return Revision::From(std::move(scenario));
}

// All that a game lets Retake see of one course of calls, as text.
std::string CourseOf(const Game& game, const std::string& example) {
  const RevisionPtr revision = Must(Admit(Must(game.Example(example)), game));
  ReadLog reads;
  std::vector<v1::Event> events;
  std::vector<uint64_t> hashes;
  const Report report = {&reads, &events, &hashes};
  auto world = Must(game.Init(revision, report));
  Must(world->Step(120, {}, report));
  Must(world->Intervene(Crater(), report));
  world = Must(Must(game.Load(Must(world->Save()), revision))->Clone());
  Must(world->Patch(WithoutAnEntity(*revision)));
  Must(world->Step(3, {}, report));

  std::string course = fmt::format("{} {} {}", world->tick(),
                                   Must(world->Hash()), fmt::join(hashes, " "));
  for (const auto& [key, tick] : reads)
    course += fmt::format("{}@{}", key, tick);
  for (const v1::Event& event : events) course += ToJson(event);
  for (const v1::Field& field : Must(world->FieldsUnder("players")))
    course += ToJson(field);
  return course + ToJson(Must(world->Render())) + Must(world->Save());
}

class RemoteGameTest : public testing::Test {
 protected:
  std::string Path(const std::string& name) const {
    return folder_.path() / name;
  }
  std::string Command(const std::string& words) const {
    return fmt::format("echo $$ $RETAKE_GAME_ADDRESS > {0}; exec {1} {2}",
                       Path("started"), UNRULY_GAME, words);
  }
  void Start(const std::string& words, GameCommand command = {}) {
    world_.reset();
    command.text = Command(words);
    game_ = Must(StartGame(command));
    world_ = Must(game_->Init(revision_, {}));
  }
  pid_t GameProcessId() const {
    return std::stoi(Must(ReadFile(Path("started"))));
  }
  void KillGame() const {
    const pid_t process = GameProcessId();
    kill(process, SIGKILL);
    WaitUntil("the game's death", [process] {
      siginfo_t news = {};
      waitid(P_PID, process, &news, WEXITED | WNOHANG | WNOWAIT);
      return news.si_pid != 0;
    });
  }
  absl::Status Step(Tick ticks) {
    return world_->Step(ticks, {}, {.reads = &reads_, .hashes = &hashes_});
  }

  TempDir folder_;
  std::unique_ptr<Game> local_ = rts::MakeGame();
  RevisionPtr revision_ =
      Must(Admit(Must(local_->Example("river-crossing")), *local_));
  std::unique_ptr<Game> game_;
  std::unique_ptr<World> world_;
  ReadLog reads_;
  std::vector<uint64_t> hashes_;
};

TEST_F(RemoteGameTest, TheBuiltInGameIsTheSameInAnotherProcess) {
  const auto remote = Must(StartGame({BuiltProgram("retake-game")}));
  EXPECT_EQ(ToJson(remote->info()), ToJson(local_->info()));
  for (const v1::Example& example : local_->info().examples()) {
    EXPECT_TRUE(CourseOf(*remote, example.name()) ==
                CourseOf(*local_, example.name()))
        << example.name();
  }
  EXPECT_EQ(remote->Load("junk", revision_).status(),
            local_->Load("junk", revision_).status());
}

TEST_F(RemoteGameTest, AWorldOutlivesTheProcessAndTheNextStepTellsOfTheDeath) {
  Start("");
  const auto twin = Must(local_->Init(revision_, {}));
  for (World* world : {world_.get(), twin.get()}) {
    Must(world->Step(3, {}, {}));
    Must(world->Save());
    Must(world->Intervene(Crater(), {}));
    Must(world->Patch(WithoutAnEntity(*revision_)));
    Must(world->Step(60, {}, {}));
  }
  KillGame();
  EXPECT_EQ(Must(world_->Hash()), Must(twin->Hash()));
  EXPECT_THAT(Step(1), IsLost("the game was killed by SIGKILL"));
  Must(Must(game_->Init(revision_, {}))->Step(1, {}, {}));
}

TEST_F(RemoteGameTest, ACrashKeepsTheTicksBeforeTheFatalOne) {
  Start("crash");
  EXPECT_THAT(
      Step(20),
      IsLost(
          R"(crashed with SIGSEGV; its last output: the end is \x1b[2Jnear)"));
  EXPECT_EQ(hashes_.size(), 6);
}

TEST_F(RemoteGameTest, AnExceptionKeepsTheTicksBeforeTheFatalOne) {
  Start("throw-in-step");
  EXPECT_THAT(Step(20), IsInternal("no legs"));
  EXPECT_EQ(hashes_.size(), 6);
}

TEST_F(RemoteGameTest, AHangOrAHoardEndsAtItsLimit) {
  Start("hang", {.text = "", .timeout_seconds = 3});
  const pid_t hung = GameProcessId();
  EXPECT_THAT(world_->Step(20, {}, {}),
              IsLost("did not answer Step within 3 s"));
  EXPECT_TRUE(IsGone(hung));
  Start("hoard", {.text = "", .memory_mib = 400});
  EXPECT_THAT(Step(20), IsInternal("bad_alloc"));
}

TEST_F(RemoteGameTest, NonsenseIsAnErrorThatNamesIt) {
  for (const auto& [fault, complaint] :
       {std::pair("hashes", "Step with nonsense: it gave 4 hashes for 3 ticks"),
        {"event", "an event has tick 4"},
        {"late-read", "it read 'seed' for tick 4"},
        {"column", "Render with nonsense: entities: a column has"},
        {"terrain", "terrain.heights"},
        {"ids", "repeated or out of order"},
        {"throw", "no canvas"}}) {
    Start(fault);
    absl::Status status = Step(3);
    if (status.ok()) status = world_->Render().status();
    EXPECT_THAT(status, IsInternal(complaint));
  }
  EXPECT_THAT(StartGame({Command("no-tick")}),
              IsInternal("rules.tick_ms must be"));
}

// A segment that goes on from a patched state has only its steps' reads.
TEST_F(RemoteGameTest, ReadsThatAreNotKnownCountAsReadsOfEverything) {
  Start("");
  Must(Step(2));
  EXPECT_THAT(reads_, testing::Not(Contains(Key("*"))));
  for (const char* fault : {"no-reads", "misspelt-read"}) {
    Start(fault);
    Must(Step(2));
    reads_.clear();
    Must(Step(2));
    EXPECT_THAT(reads_, Contains(Pair("*", 3))) << fault;
  }
  v1::Scenario retitled = revision_->ToScenario();
  retitled.mutable_info()->set_name("Another");
  EXPECT_NE(Revision::From(retitled)->DigestOf("*"), revision_->DigestOf("*"));
}

TEST_F(RemoteGameTest, ARebuiltGameDoesNotGoOnFromOldStates) {
  Must(WriteFile(Path("balance sheet"), "old"));
  Start("none '" + Path("balance sheet") + "'");
  Must(WriteFile(Path("balance sheet"), "new"));
  KillGame();
  EXPECT_THAT(world_->Hash(), IsLost("retake game reload"));
}

TEST_F(RemoteGameTest, SaysWhyAGameDoesNotStart) {
  EXPECT_THAT(StartGame({Path("absent")}),
              AllOf(IsLost("exited with code 127"), IsLost("not found")));
  EXPECT_THAT(StartGame({"sleep 60", 1}),
              IsLost("did not listen at $RETAKE_GAME_ADDRESS within 1 s"));
  EXPECT_THAT(Process({BuiltProgram("retake-game")}).Wait().err,
              testing::HasSubstr("retake-server --game"));
}

TEST_F(RemoteGameTest, NothingIsLeftWhenItsOwnerIsKilled) {
  Process tool(
      {BuiltProgram("retake-replay"), "selftest", "--game", Command("hang")});
  std::string started;
  WaitUntil("the game's start", [&] {
    started = ReadFile(Path("started")).value_or("");
    return started.ends_with('\n');
  });
  const auto folder =
      std::filesystem::path(started.substr(started.find('/'))).parent_path();
  EXPECT_EQ(std::filesystem::status(folder).permissions(),
            std::filesystem::perms::owner_all);
  tool.Signal(SIGKILL);
  WaitUntil("the game's end", [&] { return IsGone(std::stoi(started)); });
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace retake
