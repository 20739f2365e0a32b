#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim_server/rts/rts_game.h"
#include "sim_server/rts/state/codec.h"
#include "tests/rts/play.h"

namespace retake::rts {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Key;
using testing::Pair;

// A small fight with paths, missiles and a tower.
Play Skirmish() {
  v1::Scenario scenario = EmptyMap("Skirmish", 12);
  std::vector<EntityId> squad = PutSquad(scenario, 1, 2, 2, 4);
  squad.push_back(Put(scenario, "archer", 1, 6, 6));
  Put(scenario, "archer", 2, 40, 30);
  Put(scenario, "tower", 2, 40, 40);
  Put(scenario, "house", 0, 16, 14);
  Put(scenario, "bush", 0, 5, 5);
  Play play(scenario);
  play.Give(AttackMove(squad, 46, 46));
  return play;
}

TEST(DeterminismTest, AWorldRestoredAtAnyTickStepsLikeTheOriginal) {
  Play play(AssaultOnTheFord().scenario);
  play.Give(AssaultOnTheFord().order);
  const std::unique_ptr<World> at_once = Must(play.world->Clone());
  std::vector<uint64_t> hashes;
  ReadLog reads = play.reads;
  Must(at_once->Step(900, play.orders, {.reads = &reads, .hashes = &hashes}));
  ASSERT_EQ(hashes.size(), 900);
  for (const uint64_t hash : hashes) {
    const std::unique_ptr<World> restored =
        Must(TheGame().Load(Must(play.world->Save()), play.revision));
    ReadLog cold_reads;
    Must(restored->Step(1, play.orders, {.reads = &cold_reads}));
    ReadLog warm_reads;
    Must(play.world->Step(1, play.orders, {.reads = &warm_reads}));
    ASSERT_EQ(play.Hash(), hash) << play.world->tick();
    ASSERT_TRUE(Must(restored->Save()) == Must(play.world->Save()));
    ASSERT_EQ(warm_reads, cold_reads);
    play.reads.merge(warm_reads);
  }
  EXPECT_EQ(play.reads, reads);
}

// Gives a random order or makes a random intervention.
void Meddle(Play& play, int round) {
  const auto draw = [&](int slot, int count) {
    return Draw(round, {slot, 0}, count);
  };
  const State state = play.Snapshot();
  std::vector<EntityId> ids = state.units.id;
  ids.insert(ids.end(), state.sites.id.values().begin(),
             state.sites.id.values().end());
  const EntityId anyone = ids.empty() ? 1 : ids[draw(0, ids.size())];
  const int x = draw(1, 49);
  const int z = draw(2, 49);
  const std::array names = {"archer", "cavalry", "worker", "tower", "tree"};
  const std::array edits = {
      fmt::format("add {{uuid: '{}' entity {{template: '{}' player: {} x: {} "
                  "z: {}}}}}",
                  UuidFromName(std::to_string(round)), names[draw(3, 5)],
                  draw(4, 3), x, z),
      fmt::format("update {{id: {} to {{x: {} z: {}}} player: {}}}", anyone, x,
                  z, draw(4, 3)),
      fmt::format("brush {{tool: TOOL_FLATTEN at {{x: {} z: {}}} radius: 9 "
                  "height: {}}}",
                  x, z, draw(3, 4) == 0 ? -6 : 0)};
  const std::array orders = {Move(ids, x, z), AttackMove(ids, x, z),
                             Attack(ids, anyone)};
  if (draw(5, 3) > 0) return play.Intervene(edits[draw(6, 3)]);
  play.Give(orders[draw(6, 3)]);
}

TEST(DeterminismTest, CachesFollowEveryOrderAndIntervention) {
  Play play = Skirmish();
  for (int round = 0; round < 400; ++round) {
    Meddle(play, round);
    const std::unique_ptr<Game> cold_game = MakeGame();
    const std::unique_ptr<World> restored =
        Must(cold_game->Load(Must(play.world->Save()), play.revision));
    ReadLog cold_reads;
    Must(restored->Step(11, play.orders, {.reads = &cold_reads}));
    play.reads.clear();
    play.Run(11);
    ASSERT_EQ(Must(restored->Hash()), play.Hash()) << round;
    ASSERT_EQ(play.reads, cold_reads) << round;
  }
}

TEST(DeterminismTest, TheSeedDecidesTheLuckOfBlows) {
  Play first = Skirmish();
  Play second = Skirmish();
  v1::Scenario reseeded = second.revision->ToScenario();
  reseeded.set_seed(2);
  second.Patch(reseeded);
  first.Run(100);
  second.Run(100);
  EXPECT_NE(first.Hash(), second.Hash());
  EXPECT_THAT(first.reads, Contains(Key("seed")));
}

TEST(ReadsTest, EachCallLogsWhatItUsesAndNothingElse) {
  v1::Scenario scenario = Meadow();
  Put(scenario, "archer", 1, 10, 10);
  Put(scenario, "tree", 0, 50, 50);
  Put(scenario, "bush", 0, 60, 50);
  Play play(scenario);
  EXPECT_THAT(play.reads,
              ElementsAre(Pair("players.*", 0), Pair("players.1.resources", 0),
                          Pair("players.1.technologies", 0),
                          Pair("players.2.resources", 0),
                          Pair("players.2.technologies", 0),
                          Pair("templates.archer!look", 0),
                          Pair("templates.tree!look", 0)));
  for (const Tick first : {1, 21}) {
    play.reads.clear();
    play.Run(20);
    EXPECT_THAT(
        play.reads,
        ElementsAre(Key("diplomacy.1"), Key("players.*"), Key("players.1.ai"),
                    Key("players.2.ai"), Pair("templates.archer!look", first),
                    Pair("templates.tree!look", first), Key("triggers.*"),
                    Key("victory")));
  }
}

TEST(LoadTest, RefusesOtherFormatsTruncationsAndImpossibleValues) {
  Play play = Skirmish();
  play.Run(40);
  const std::string bytes = Must(play.world->Save());
  const auto damaged = [](const std::string& text) {
    return FailsWith(absl::StatusCode::kDataLoss, text);
  };
  for (size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_THAT(LoadState(bytes.substr(0, size)), damaged("state")) << size;
  }
  EXPECT_THAT(LoadState(bytes + "x"), damaged("after its end"));
  EXPECT_THAT(LoadState("RTS\x09" + bytes.substr(4)), damaged("format 9"));
  State state = play.Snapshot();
  state.units.position[0].x = -1;
  EXPECT_THAT(LoadState(SaveState(state)), damaged("impossible position"));
  state.units.id[0] = state.units.id[1];
  EXPECT_THAT(LoadState(SaveState(state)), damaged("order of id"));
}

TEST(LoadTest, AnyDamageIsRefusedOrChangesTheHashAndIsSafeToPlay) {
  Play play = Skirmish();
  while (play.Snapshot().projectiles.id.empty()) play.Run(1);
  const std::string bytes = Must(play.world->Save());
  int accepted = 0;
  for (size_t i = 0; i < bytes.size() * 2; ++i) {
    std::string hostile = bytes;
    hostile[i / 2] ^= i % 2 == 0 ? '\x01' : '\xff';
    const auto world = TheGame().Load(hostile, play.revision);
    if (!world.ok()) continue;
    ++accepted;
    ASSERT_NE(Must((*world)->Hash()), play.Hash()) << i;
    Must((*world)->Render());
    Must((*world)->Step(12, {}, {}));
    ASSERT_TRUE(LoadState(Must((*world)->Save())).ok()) << i;
  }
  EXPECT_GT(accepted, 1000);
}

TEST(InspectionTest, FieldsAndScenesAreSorted) {
  const Play play(AssaultOnTheFord().scenario);
  const std::vector<v1::Field> fields = Must(play.world->Fields());
  for (size_t i = 1; i < fields.size(); ++i) {
    ASSERT_LT(fields[i - 1].name(), fields[i].name());
  }
  const v1::Scene scene = Must(play.world->Render());
  const v1::Scenario& scenario = AssaultOnTheFord().scenario;
  const auto& ids = scene.entities().id();
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
  EXPECT_EQ(ids.size(), scenario.entities_size());
  EXPECT_EQ(scene.nonentities().id_size(), scenario.nonentities_size());
  EXPECT_TRUE(scene.terrain().SerializeAsString() ==
              scenario.terrain().SerializeAsString());
  EXPECT_EQ(scene.overlay().lighting().DebugString(),
            scenario.lighting().DebugString());
}

TEST(GameTest, AnUnknownExampleIsRefusedWithTheKnownOnes) {
  EXPECT_THAT(TheGame().Example("moon"),
              FailsWith(absl::StatusCode::kNotFound, "river-crossing"));
}

}  // namespace
}  // namespace retake::rts
