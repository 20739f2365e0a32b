#include <map>
#include <random>
#include <thread>

#include "common/json/writer.h"
#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "sim_server/game/dice.h"
#include "sim_server/session/transport.h"
#include "tests/session/watcher.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

// One letter for each mode that allows it: design, play, playback, paused,
// edit.
TEST(Modes, EachAllowsWhatTheDesignSays) {
  Rig rig;
  Must(rig.Edit(Hill(0)));
  std::map<v1::Action, std::string> allowed;
  for (const auto& [mode, letter] : {std::pair(v1::MODE_DESIGN, 'd'),
                                     {v1::MODE_PLAY, 'p'},
                                     {v1::MODE_PLAYBACK, 'b'},
                                     {v1::MODE_PAUSED, 'u'},
                                     {v1::MODE_EDIT, 'e'}}) {
    const v1::SessionStatus status = rig.Mode(mode);
    for (const v1::Availability& entry : status.actions()) {
      if (entry.available()) allowed[entry.action()] += letter;
    }
  }
  EXPECT_EQ(allowed[v1::ACTION_EDIT], "de");
  EXPECT_EQ(allowed[v1::ACTION_UNDO], "de");
  EXPECT_EQ(allowed[v1::ACTION_EDIT_NOW], "e");
  EXPECT_EQ(allowed[v1::ACTION_ORDER], "pu");
  EXPECT_EQ(allowed[v1::ACTION_SEEK], "pbue");
  EXPECT_EQ(allowed[v1::ACTION_REPAIR], "pbue");
  EXPECT_EQ(allowed[v1::ACTION_STEP], "u");
  EXPECT_EQ(allowed[v1::ACTION_STOP], "pbue");
  EXPECT_EQ(allowed[v1::ACTION_PLAY], "dbue");
}

TEST(Modes, PlayFollowsTheClockAndComesBackPaused) {
  Rig rig;
  Watcher watcher(rig);
  rig.Mode(v1::MODE_PLAY);
  watcher.Await([](const auto& now) { return now.tick() >= 2; });
  rig.Restart();
  const v1::SessionStatus status = rig.Status();
  EXPECT_EQ(status.mode(), v1::MODE_PAUSED);
  EXPECT_GE(status.tick(), 2);
  EXPECT_EQ(status.tick(), status.end_tick());
}

TEST(Modes, PlaybackPausesAtTheEndAndRecordsNothing) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Run(10);
  rig.Seek(8);
  Watcher watcher(rig);
  rig.Mode(v1::MODE_PLAYBACK);
  watcher.Await([](const auto& now) { return now.tick() == 10; });
  const v1::SessionStatus& end = watcher.status;
  EXPECT_EQ(end.mode(), v1::MODE_PAUSED);
  EXPECT_EQ(end.take(), "take-1");
}

TEST(Modes, StopKeepsTakesAndHistoryAndVoidsTheEpoch) {
  Rig rig;
  const std::string opened = rig.Get("");
  Must(rig.Edit(Hill(0)));
  const std::string edited = rig.Get("");
  rig.caller.set_epoch(rig.Mode(v1::MODE_PAUSED).epoch());
  rig.Run(20);
  rig.Mode(v1::MODE_DESIGN);
  EXPECT_THAT(api::Undo(rig.session(), rig.Ask()), IsRefusal("epoch 2, not 1"));
  rig.caller.clear_epoch();
  EXPECT_EQ(rig.Get(""), edited);
  EXPECT_FALSE(rig.Undo().dirty());
  EXPECT_EQ(rig.Get(""), opened);
  EXPECT_EQ(rig.Ranges(), "invalid 0-20");
  Must(api::Redo(rig.session(), rig.Ask()));
  EXPECT_EQ(rig.Get(""), edited);
  EXPECT_EQ(rig.Mode(v1::MODE_PAUSED).take(), "take-2");
}

TEST(Transactions, AreAllOrNothingInBothScopes) {
  Rig rig;
  const std::string before = ToJson(rig.Mode(v1::MODE_EDIT));
  for (const v1::Scope scope : {v1::SCOPE_SCENARIO, v1::SCOPE_NOW}) {
    auto request =
        rig.Ask<v1::Transaction>(R"({"edits": [{"world": )" + Hill(0) +
                                 R"(}, {"world": )" + Hill(999) + "}]}");
    request.set_scope(scope);
    EXPECT_THAT(api::Transact(rig.session(), request),
                IsBadInput("edit 2: 999,0 is off the map"));
    EXPECT_EQ(ToJson(rig.Status()), before);
  }
}

TEST(Transactions, OfManyEditsGiveWhatTheSameEditsGiveOneByOne) {
  std::mt19937 random(7);
  const auto someone = [&random] {
    return UuidFromName(fmt::format("a{}", random() % 8));
  };
  for (int round = 0; round < 6; ++round) {
    Rig singly;
    Rig together;
    auto all = together.Ask<v1::Transaction>();
    while (all.edits_size() < 40) {
      const std::string id = Hex(EntityIdOf(someone()));
      const std::array edits = {
          fmt::format(R"({{"remove": {{"id": "{}"}}}})", id),
          fmt::format(
              R"({{"add": {{"uuid": "{}", "entity": {{"template": "tree", "x": 60, "z": 60}}}}}})",
              someone()),
          fmt::format(R"({{"update": {{"id": "{}", "parent": "{}"}}}})", id,
                      Hex(EntityIdOf(someone()))),
          fmt::format(
              R"({{"update": {{"id": "{}", "to": {{"x": {}, "z": 60}}}}}})", id,
              50 + random() % 20),
          fmt::format(R"({{"update": {{"id": "{}", "angle": {}}}}})", id,
                      random() % 90)};
      const std::string& edit = edits[random() % edits.size()];
      if (!singly.Edit(edit).ok()) continue;
      *all.add_edits()->mutable_world() = Parsed<v1::WorldEdit>(edit);
    }
    Must(api::Transact(together.session(), all));
    EXPECT_EQ(together.Get("entities"), singly.Get("entities"));
  }
}

TEST(Transactions, ARetryAppliesOnceAlsoAfterARestart) {
  Rig rig;
  rig.caller.set_request_id("once");
  const auto request = rig.Ask<v1::Transaction>(
      R"({"edits": [{"world": {"add": {"entity": {"template": "tree"}}}}]})");
  const std::string first = ToJson(Must(api::Transact(rig.session(), request)));
  rig.Restart();
  v1::TransactionResult again = Must(api::Transact(rig.session(), request));
  EXPECT_TRUE(again.done_before());
  again.clear_done_before();
  EXPECT_EQ(ToJson(again), first);
  EXPECT_EQ(rig.Status().revision(), 2);
}

TEST(Transactions, ConflictOnlyOverTheSamePropertyOrCells) {
  Rig rig;
  Must(rig.Set("players.1.resources.food", "1"));
  Must(rig.Edit(Hill(0)));
  rig.caller.set_user("bo");
  const auto from_first = [&rig](const std::string& edit) {
    return api::Transact(
        rig.session(), rig.Ask<v1::Transaction>(
                           R"({"base_revision": 1, "edits": [)" + edit + "]}"));
  };
  EXPECT_THAT(from_first(R"({"set": {"path": "players.1", "json": "{}"}})"),
              IsConflict("'ann' has changed players.1.resources.food"));
  EXPECT_THAT(from_first(R"({"world": )" + Hill(4) + "}"),
              IsConflict("the same terrain"));
  Must(from_first(
      R"({"set": {"path": "players.1.resources.wood", "json": "2"}})"));
  Must(from_first(R"({"world": )" + Hill(40) + "}"));
}

TEST(Undo, KeepsAnotherDesignersWorkOrReportsTheConflict) {
  Rig rig;
  Must(rig.Set("info.name", "\"Ann's\""));
  Must(rig.Set("info.author", "\"Ann\""));
  rig.caller.set_user("bo");
  Must(rig.Set("info.name", "\"Bo's\""));
  rig.Restart();
  rig.caller.set_user("ann");
  rig.Undo();
  EXPECT_EQ(rig.Get("info.author"), "\"\"");
  EXPECT_THAT(api::Undo(rig.session(), rig.Ask()),
              IsConflict("'bo' has changed info.name"));
  EXPECT_EQ(rig.Get("info.name"), "\"Bo's\"");
  Must(rig.Set("seed", "4"));
  EXPECT_THAT(api::Redo(rig.session(), rig.Ask()),
              IsRefusal("nothing to redo"));
}

TEST(Durability, OldRevisionsSurviveManyEditsAndARestart) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  rig.Run(60);
  rig.Mode(v1::MODE_EDIT);
  for (int i = 0; i < 300; ++i) Must(rig.Edit(Hill(i % 100)));
  const std::string before = ToJson(rig.Status()) + rig.Get("");
  rig.Restart(/*drop_checkpoints=*/true);
  EXPECT_EQ(ToJson(rig.Status()) + rig.Get(""), before);
}

TEST(Durability, AcknowledgedWorkIsSyncedAndAPauseStoresNothing) {
  Rig rig;
  const std::vector<std::function<void()>> work = {
      [&] { Must(rig.Edit(Hill(0))); },
      [&] { rig.Undo(); },
      [&] { rig.Mode(v1::MODE_PAUSED); },
      [&] { rig.Charge(); },
      [&] { rig.Run(500); },
      [&] { Must(api::Step(rig.session(), rig.Ask())); }};
  for (const auto& command : work) {
    rig.store().unsynced = true;
    command();
    EXPECT_FALSE(rig.store().unsynced) << &command - work.data();
  }
  rig.store().writes = 0;
  rig.Status();
  Must(api::GetSnapshot(rig.session(), rig.Ask()));
  EXPECT_EQ(rig.store().writes, 0);
}

TEST(Durability, AFullDiskRefusesWorkAndLosesNone) {
  Rig rig;
  const std::string before = ToJson(rig.Mode(v1::MODE_EDIT));
  rig.store().full = true;
  const auto is_full = FailsWith(absl::StatusCode::kResourceExhausted, "full");
  EXPECT_THAT(rig.Edit(Hill(0)), is_full);
  EXPECT_THAT(rig.OpenFile(SerializeScenario(Skirmish()), true), is_full);
  EXPECT_EQ(ToJson(rig.Status()), before);
  rig.store().full = false;
  Must(rig.Edit(Hill(0)));
  EXPECT_EQ(rig.Status().revision(), 2);
}

TEST(Durability, TheOrderThatCrashesTheGameIsInTheExport) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Run(13);
  rig.Charge();
  rig.game().crash_tick = 13;
  EXPECT_THAT(
      api::Run(rig.session(), rig.Ask<v1::RunRequest>(R"({"ticks": 50})"),
               nullptr),
      FailsWith(absl::StatusCode::kInternal, "tick 13 (0:01.3): planted"));
  rig.Restart();
  EXPECT_EQ(rig.Status().mode(), v1::MODE_PAUSED);
  EXPECT_EQ(rig.Status().tick(), 13);
  EXPECT_THAT(rig.Status().notice(), HasSubstr("planted crash"));
  const Replay replay = Must(ParseReplay(
      Must(api::Export(rig.session(), rig.Ask<v1::ExportRequest>(), nullptr))
          .content));
  EXPECT_EQ(replay.end_tick(), 13);
  EXPECT_EQ(replay.inputs.at(0).tick(), 13);
  rig.game().crash_tick = 22;
  EXPECT_FALSE(api::Run(rig.session(),
                        rig.Ask<v1::RunRequest>(R"({"ticks": 50})"), nullptr)
                   .ok());
  EXPECT_EQ(rig.Ranges(), "valid 0-22");
}

TEST(Opening, ReadsAndSimulatesNoMoreOfALongTakeThanOfAShortOne) {
  const auto cost = [](Tick length) {
    Rig rig;
    rig.Mode(v1::MODE_PAUSED);
    rig.Charge();
    const uint64_t hash = rig.Run(length).hash();
    rig.game().ticks_stepped = 0;
    rig.Restart();
    EXPECT_EQ(rig.Status().hash(), hash);
    EXPECT_LT(rig.game().ticks_stepped, 1000) << length;
    return rig.store().records_read.load();
  };
  EXPECT_EQ(cost(36'000), cost(3'600));
}

std::vector<uint64_t> RecordHundredTicks(Rig& rig) {
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  std::vector<uint64_t> hashes = {rig.Status().hash()};
  while (hashes.size() <= 100) hashes.push_back(rig.Run(1).hash());
  return hashes;
}

TEST(Seeking, BackwardsTickByTickFindsItsStatesReady) {
  Rig rig;
  const std::vector<uint64_t> hashes = RecordHundredTicks(rig);
  for (Tick tick = 100; tick-- > 0;) {
    Must(rig.session().Do(rig.caller, [&](Workspace& space) {
      const uint64_t before = rig.game().ticks_stepped;
      absl::Status sought = Seek(space, tick);
      // The first step is a seek, whose cost depends on where checkpoints fell.
      EXPECT_TRUE(tick == 99 || rig.game().ticks_stepped == before) << tick;
      return sought;
    }));
    // Between any two commands, the session prefetches a state.
    for (int i = 0; i < 5; ++i)
      ASSERT_EQ(rig.Status().hash(), hashes[tick]) << tick;
    ASSERT_LT(rig.game().live_worlds, 20);
  }
}

TEST(Seeking, BackwardsAtAnyPaceGivesTheRecordedStates) {
  Rig rig;
  const std::vector<uint64_t> hashes = RecordHundredTicks(rig);
  Dice dice(1);
  Tick tick = 100;
  for (int move = 0; move < 400; ++move) {
    tick = (tick + 102 - dice.Below(7)) % 101;
    ASSERT_EQ(rig.Seek(tick).hash(), hashes[tick]) << tick;
  }
}

TEST(Opening, RefusesToDiscardWorkThatNoFileHolds) {
  Rig rig;
  const std::string file = SerializeScenario(Skirmish());
  const auto confirm = [&rig](const OutgoingFile& written) {
    auto request = rig.Ask<v1::ConfirmSavedRequest>();
    request.set_receipt(written.receipt);
    Must(api::ConfirmSaved(rig.session(), request));
  };
  Must(rig.Edit(Hill(0)));
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  const OutgoingFile scenario = Must(api::Save(rig.session(), rig.Ask()));
  EXPECT_THAT(rig.OpenFile(file, false), IsRefusal("changes to the scenario"));
  confirm(scenario);
  EXPECT_THAT(rig.OpenFile(file, false), IsRefusal("work: the take 'take-1'"));
  confirm(
      Must(api::Export(rig.session(), rig.Ask<v1::ExportRequest>(), nullptr)));
  EXPECT_EQ(Must(rig.OpenFile(file, false)).take(), "");
}

TEST(LongWork, LetsOtherCommandsInAndCanBeEnded) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  const auto request = rig.Ask<v1::RunRequest>(R"({"ticks": 400000})");
  EXPECT_THAT(api::Run(rig.session(), request,
                       [&rig](const v1::Progress& progress) {
                         if (progress.done() > 0) rig.Seek(1);
                         return true;
                       }),
              IsConflict("another command ended the run"));
  EXPECT_EQ(rig.Status().tick(), 1);
  EXPECT_THAT(api::Run(rig.session(), request,
                       [](const v1::Progress& progress) {
                         return progress.done() == 0;
                       }),
              FailsWith(absl::StatusCode::kCancelled, "ticks are kept"));
  EXPECT_EQ(rig.Status().mode(), v1::MODE_PAUSED);
  EXPECT_GT(rig.Status().end_tick(), 1);
}

TEST(LongWork, ResimulationFollowsEditsThatRaceIt) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  rig.Run(3000);
  rig.Mode(v1::MODE_EDIT);
  std::jthread editor([&rig] {
    for (int i = 0; i < 10; ++i) {
      Must(rig.Edit(Hill(i)));
      rig.Seek(i * 300);
    }
  });
  for (int i = 0; i < 5; ++i) rig.Resimulate();
  editor.join();
  rig.Resimulate();
  const auto file =
      Must(api::Export(rig.session(), rig.Ask<v1::ExportRequest>(), nullptr));
  // Opening simulates from the start, and reports any hash that differs.
  EXPECT_EQ(Must(rig.OpenFile(file.content, true)).notice(), "");
}

TEST(Undo, OfAnInterventionShowsItsTakeAndRespectsOthersWork) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Run(5);
  rig.Mode(v1::MODE_EDIT);
  Must(rig.Edit(R"({"add": {"entity": {"template": "tree", "name": "oak"}}})",
                v1::SCOPE_NOW));
  const auto oak = Must(
      api::Resolve(rig.session(),
                   rig.Ask<v1::ResolveRequest>(R"({"references": ["oak"]})")));
  rig.caller.set_user("bo");
  Must(rig.Edit(R"({"remove": {"id": ")" + Hex(oak.ids(0)) + R"("}})",
                v1::SCOPE_NOW));
  rig.caller.set_user("ann");
  EXPECT_THAT(api::Undo(rig.session(), rig.Ask()),
              IsConflict("'bo' has built on it"));
  rig.Mode(v1::MODE_DESIGN);
  rig.Mode(v1::MODE_EDIT);
  rig.caller.set_user("bo");
  const v1::SessionStatus status = rig.Undo();
  EXPECT_EQ(status.take(), "take-1");
  EXPECT_EQ(status.tick(), 5);
  EXPECT_EQ(status.reverted(), "remove " + Hex(oak.ids(0)) + ", in take-1");
}

}  // namespace
}  // namespace retake
