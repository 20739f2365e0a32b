// A server whose game runs in another process, and dies or is rebuilt.
#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "common/files.h"
#include "common/replay_file.h"
#include "sim_server/game/dice.h"
#include "tests/end_to_end/studio.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using testing::HasSubstr;

class GameProcess : public Studio {
 protected:
  GameProcess() : Studio(kNoServerYet) {}

  // The script stands for the game's build, and leaves the process id behind.
  void Build(const std::string& program) const {
    std::ofstream(File("game.sh")) << fmt::format(
        "echo $$ > {0}.new; mv {0}.new {0}; exec {1}\n", File("pid"), program);
  }
  void BuildUnruly(const std::string& fault) const {
    Build(fmt::format("{} '{}' {}", UNRULY_GAME, fault, File("game.sh")));
  }
  void BuildUndeclared(const std::string& fault) const {
    Build(UNRULY_GAME " " + fault);
  }
  void Serve() {
    StartServer(
        {"--game", "exec sh " + File("game.sh"), "--game-timeout", "20"});
  }

  pid_t GameId() const { return std::stoi(Must(ReadFile(File("pid")))); }
  std::string Notice() const { return Json({"status"}).value("notice", ""); }
  void MarchEast() const {
    Json({"order", "attack-move", "--player", "1", "--to", "230,230",
          "--entities", "west"});
  }
  // Gives the last hash.
  nlohmann::json RecordMarch() {
    StartDuel();
    Json({"mode", "paused"});
    MarchEast();
    return Json({"run", "60"}).at("hash");
  }
  void KillGame() const {
    const pid_t game = GameId();
    kill(game, SIGKILL);
    WaitUntil("its death", [game] {
      return !std::filesystem::exists(fmt::format("/proc/{}/cwd", game));
    });
  }
};

TEST_F(GameProcess, ThatCannotStartKeepsTheServerFromStarting) {
  const Finished finished =
      Process({BuiltProgram("retake-server"), "--data", File("data"),
               "--listen", Address(), "--game", "echo no licence; exit 3"})
          .Wait();
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("no licence"));
}

TEST_F(GameProcess, ThatCrashesPausesItsSessionAndLeavesTheInputToExport) {
  BuildUnruly("crash-on-order");
  Serve();
  Json({"--session", "other", "new"});
  Json({"--session", "other", "mode", "play"});
  StartDuel();
  Json({"mode", "paused"});
  Json({"run", "30"});
  MarchEast();

  EXPECT_THAT(Retake({"run", "30"}).err, HasSubstr("stopped at tick 30"));
  const auto status = Json({"status"});
  EXPECT_EQ(status.at("mode"), "paused");
  EXPECT_EQ(status.at("tick"), 30);
  EXPECT_THAT(Notice(), HasSubstr("SIGSEGV"));
  EXPECT_EQ(Json({"--session", "other", "status"}).at("mode"), "play");

  // A rebuilt game cannot stand in for the dead one, which gives no states.
  EXPECT_NE(Retake({"step"}).exit_code, 0);
  BuildUnruly("");
  kill(GameId(), SIGKILL);
  EXPECT_THAT(Retake({"step"}).err, HasSubstr("retake game reload"));
  Json({"export", File("crash.retake")});
  const Finished verified =
      RunReplayProgram({"verify", File("crash.retake"), "--game",
                        UNRULY_GAME " crash-on-order"});
  EXPECT_EQ(verified.exit_code, 1) << verified;
  EXPECT_THAT(verified.out, HasSubstr("SIGSEGV"));

  EXPECT_EQ(Json({"game", "reload"}).at("changed").size(), 0);
  EXPECT_EQ(Json({"run", "30"}).at("tick"), 60);
}

TEST_F(GameProcess, ThatDrawsNonsensePausesItsSession) {
  BuildUnruly("column-later");
  Serve();
  StartDuel();
  const client::Client client = Connect();
  Json({"mode", "play"});
  WaitUntil("the pause", [&] {
    client.GetSnapshot().IgnoreError();
    return Must(client.GetStatus()).mode() == v1::MODE_PAUSED;
  });
  EXPECT_THAT(Notice(), HasSubstr("Render"));
}

TEST_F(GameProcess, IsReloadedWithAReportOnEachTake) {
  BuildUnruly("");
  Serve();
  StartDuel();
  Json({"mode", "paused"});
  Json({"run", "20"});
  Json({"mode", "design"});
  Json({"mode", "paused"});
  Json({"run", "10"});
  MarchEast();
  const auto before = Json({"run", "100"});
  // Leaves the take in doubt; the report must not blame the code for that.
  Json({"mode", "edit"});
  Json({"entity", "add", "tree", "--at", "200,20"});

  Build("false");
  EXPECT_NE(Retake({"game", "reload"}).exit_code, 0);
  EXPECT_EQ(StatusesOf(Json({"status"})), "invalid");

  BuildUnruly("deaf");
  const auto report = Json({"game", "reload"});
  EXPECT_EQ(report.at("changed"), nlohmann::json({"take-2"}));
  EXPECT_EQ(report.at("takes").at(1).at("first_difference"), 11);
  EXPECT_EQ(report.at("takes").at(1).at("changes").at(0).at("kind"), "path");
  const auto after = Json({"status"});
  EXPECT_EQ(StatusesOf(after), "valid");
  EXPECT_EQ(after.at("tick"), before.at("tick"));
  EXPECT_EQ(Json({"audit"}).value("faults", nlohmann::json::array()).size(), 0);

  // A build that changes while the server is down leaves nothing green either.
  StopServer(SIGTERM);
  BuildUnruly("");
  Serve();
  EXPECT_THAT(Notice(), HasSubstr("another build of the game"));
  Json({"undo"});
  Json({"resimulate"});
  EXPECT_EQ(Json({"status"}).at("hash"), before.at("hash"));
}

TEST_F(GameProcess, ThatDeclaresNoBuildProvesItsStatesAtEveryStart) {
  BuildUndeclared("");
  Serve();
  const auto marched = RecordMarch();
  KillGame();
  WaitUntil("the news", [&] { return !Notice().empty(); });
  EXPECT_THAT(Notice(), HasSubstr("SIGKILL"));
  EXPECT_EQ(Json({"status"}).at("hash"), marched);

  BuildUndeclared("deaf");
  KillGame();
  WaitUntil("other states",
            [&] { return Json({"status"}).value("hash", marched) != marched; });
  EXPECT_THAT(Notice(), HasSubstr("another build of the game"));

  StopServer(SIGTERM);
  BuildUndeclared("");
  Serve();
  EXPECT_EQ(Json({"status"}).at("hash"), marched);

  // The same states, but new code may have read what the log lacks.
  Json({"seek", "0"});
  StopServer(SIGTERM);
  BuildUndeclared("misspelt-read");
  Serve();
  Json({"mode", "edit"});
  Json({"set", "info.name", R"("Another")"});
  EXPECT_EQ(Json({"status"}).at("ranges").back().at("status"), "invalid");
}

TEST_F(GameProcess, KeepsAcceptancesThroughABuildThatPlaysTheSame) {
  BuildUnruly("");
  Serve();
  RecordMarch();
  Json({"mode", "edit"});
  Json({"set", "templates.spearman.speed", "2"});
  Json({"mode", "paused"});
  Json({"run", "20"});
  const auto accepted = Json({"accept"});
  ASSERT_EQ(accepted.at("ranges").back().at("status"), "acceptable");

  BuildUnruly("tidied");
  Json({"game", "reload"});
  EXPECT_EQ(Json({"status"}).at("ranges"), accepted.at("ranges"));
  EXPECT_EQ(Json({"status"}).at("hash"), accepted.at("hash"));

  BuildUnruly("deaf");
  EXPECT_THAT(Retake({"game", "reload"}).out,
              HasSubstr("what was accepted no longer holds"));
  EXPECT_EQ(StatusesOf(Json({"status"})), "valid");
}

TEST_F(GameProcess, ThatTakesANameKeepsItsSessions) {
  BuildUnruly("unnamed");
  Serve();
  const auto marched = RecordMarch();
  StopServer(SIGTERM);
  BuildUnruly("");
  Serve();
  EXPECT_EQ(Json({"status"}).at("hash"), marched);
}

TEST_F(GameProcess, KilledOnceDuringAReloadChangesNoTake) {
  BuildUnruly("");
  Serve();
  RecordMarch();
  BuildUnruly(File("died"));
  EXPECT_EQ(Json({"game", "reload"}).at("changed").size(), 0);
  EXPECT_TRUE(std::filesystem::exists(File("died")));
}

// RETAKE_KILLS sets how often.
TEST_F(GameProcess, KilledAtRandomLosesNothing) {
  const char* given = std::getenv("RETAKE_KILLS");
  const int wanted = given != nullptr ? std::stoi(given) : 25;
  Build(BuiltProgram("retake-game"));
  StartServer({"--game", "exec sh " + File("game.sh")}, /*auto_check=*/true);
  RecordBattle("50");
  const client::Client client = Connect();
  const auto army = Json({"entity", "list", "--player", "1"}).at("entities");
  const EntityId unit =
      std::stoull(army.back().at("id").get<std::string>(), nullptr, 16);

  std::atomic<int> kills = 0;
  std::atomic<int> seeks = 0;
  std::jthread killer([&](const std::stop_token& stop) {
    Dice dice(1);
    for (pid_t killed = 0; kills < wanted && !stop.stop_requested();) {
      // Mostly the game gets back to work first, or no work would be at stake.
      const int before = dice.OneIn(10) ? -1 : seeks.load();
      while (seeks == before && !stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      std::this_thread::sleep_for(std::chrono::milliseconds(dice.Below(150)));
      if (const pid_t game = GameId(); std::exchange(killed, game) != game) {
        kills += kill(game, SIGKILL) == 0 ? 1 : 0;
      }
    }
  });

  Dice dice(2);
  int orders = 1;
  int edits = 0;
  int failures = 0;
  Tick end = 50;
  // By scenario and tick. Orders are only added at the end.
  std::map<std::pair<int, Tick>, uint64_t> valid_hashes;
  const auto note = [&](const client::Client::StatusResult& status) {
    if (!status.ok()) {
      ++failures;
      // A start that is killed is not tried again at once.
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      EXPECT_THAT(MessageOf(status.status()), HasSubstr("the game"));
      return false;
    }
    EXPECT_GE(status->end_tick(), end);
    end = status->end_tick();
    if (status->tick_status() == v1::TICK_STATUS_VALID && status->hash() != 0) {
      EXPECT_EQ(
          valid_hashes.try_emplace({edits, status->tick()}, status->hash())
              .first->second,
          status->hash());
    }
    return true;
  };
  const auto seek = [&](Tick tick) {
    const auto snapshot = client.Seek(tick, true);
    seeks += snapshot.ok() ? 1 : 0;
    return note(snapshot.ok() ? client::Client::StatusResult(snapshot->status())
                              : snapshot.status());
  };
  while (kills < wanted && !HasFailure()) {
    if (!note(client.SetMode(v1::MODE_PAUSED))) continue;
    const size_t choice = dice.Below(6);
    if (choice < 2) {
      seek(dice.Below(end / 10 + 1) * 10);
    } else if (choice == 2 && note(client.SetMode(v1::MODE_EDIT))) {
      v1::Transaction transaction;
      auto& set = *transaction.add_edits()->mutable_set();
      set.set_path("templates.spearman.speed");
      set.set_json(fmt::format("{}", 3 + 0.01 * (edits + 1)));
      edits += client.Transact(transaction).ok() ? 1 : 0;
    } else if (choice == 3) {
      note(client.Resimulate({}));
    } else if (seek(end) && Must(client.GetStatus()).tick() == end) {
      v1::Order order;
      order.set_player(1);
      order.add_entities(unit);
      order.mutable_stop();
      orders += client.GiveOrder(order).ok() ? 1 : 0;
      note(choice == 4 ? client.Run(30) : client.SetMode(v1::MODE_PLAY));
      std::this_thread::sleep_for(std::chrono::milliseconds(dice.Below(30)));
    }
  }
  killer = {};
  EXPECT_GT(failures, 0);
  WaitUntil("a game that lives", [&] {
    return note(client.Resimulate({})) && seek(end) && note(client.Run(1));
  });

  EXPECT_EQ(Must(client.ListTakes()).takes_size(), 1);
  EXPECT_EQ(Must(client.ListInputs()).inputs_size(), orders);
  EXPECT_EQ(Must(client.GetHistory()).entries_size(), std::min(edits, 1000));
  EXPECT_THAT(Must(client.Audit()).audit().faults(), testing::IsEmpty());
  Json({"export", File("take.retake")});
  // The game in the tool's own process must agree.
  EXPECT_EQ(RunReplayProgram({"verify", File("take.retake")}).exit_code, 0);
  const Replay replay = Must(ParseReplay(Must(ReadFile(File("take.retake")))));
  EXPECT_GE(replay.end_tick(), end);
  for (const auto& [place, hash] : valid_hashes) {
    if (place.first == edits) {
      EXPECT_EQ(replay.hashes.at(place.second), hash);
    }
  }
  fmt::print("{} kills, {} calls cut off, {} orders, {} edits, {} ticks\n",
             kills.load(), failures, orders, edits, end);
}

}  // namespace
}  // namespace retake
