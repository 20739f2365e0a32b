#include "common/blank_scenario.h"
#include "common/json/reader.h"
#include "sim_server/document/draft.h"
#include "sim_server/game/references.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

constexpr std::string_view kOak = "3f2b8c1e-5a47-4d09-9c63-7e1d2a4b6f80";

class RevisionTest : public ::testing::Test {
 protected:
  RevisionTest() {
    v1::Scenario scenario = Must(BlankScenario(8, 2));
    Must(FromJson(R"({"template": "tree", "x": 4, "z": 4, "name": "oak"})",
                  (*scenario.mutable_entities())[std::string(kOak)]));
    base_ = Must(Admit(scenario, *game_));
  }

  RevisionPtr With(std::string_view path, std::string_view json) const {
    Draft draft(base_);
    Must(draft.Set(path, json));
    return draft.Current();
  }

  absl::Status Check(std::string_view path, std::string_view json) const {
    const RevisionPtr edited = With(path, json);
    absl::Status incremental = Validate(*edited, base_.get(), *game_);
    EXPECT_EQ(incremental, Validate(*edited, nullptr, *game_));
    return incremental;
  }

  std::unique_ptr<Game> game_ = rts::MakeGame();
  RevisionPtr base_;
};

TEST_F(RevisionTest, AReadSeesOnlyWhatItsKeyStandsFor) {
  StaticData data(base_);
  EXPECT_EQ(ToJson(data.Read("players.1.resources.food")),
            R"({"players":{"1":{"resources":{"food":300}}}})");
  EXPECT_EQ(ToJson(data.Read("players.*")), R"({"players":{"1":{},"2":{}}})");
  EXPECT_EQ(ToJson(data.Read("players.2!colour!resources")),
            R"({"players":{"2":{"name":"Player 2"}}})");
  EXPECT_EQ(ToJson(data.Read("templates.dragon")), "{}");
}

TEST_F(RevisionTest, AKeyChangesExactlyWhenAnEditCoversIt) {
  const std::vector<std::pair<std::string, std::string>> edits = {
      {"templates.tree.look.name", "\"Oak\""},
      {"templates.tree.radius", "3"},
      {"templates.dragon", "{}"},
      {"players.3", "{}"},
      {"players.1.name", "\"Ada\""}};
  int changed = 0;
  for (const auto& [path, json] : edits) {
    const RevisionPtr edited = With(path, json);
    EXPECT_EQ(edited->dynamic_digest(), base_->dynamic_digest());
    for (const char* key : {"templates.tree!look", "templates.dragon",
                            "players.*", "players.1.resources"}) {
      const bool differs = edited->DigestOf(key) != base_->DigestOf(key);
      EXPECT_EQ(differs, KeyCoversPath(key, path)) << key << " " << path;
      changed += differs ? 1 : 0;
    }
  }
  EXPECT_EQ(changed, 3);
}

TEST_F(RevisionTest, EveryCallLogsItsFirstReadsAgain) {
  StaticData data(base_);
  const StaticData::Handle cached = data.Find("seed");
  for (const Tick first : {5, 9}) {
    ReadLog log;
    StaticData::Logging logging(data, &log, first);
    data.Read(cached);
    logging.Affect(first + 1);
    data.Read(cached);
    data.Read("templates.dragon");
    EXPECT_THAT(log, ElementsAre(Pair("seed", first),
                                 Pair("templates.dragon", first + 1)));
  }
}

TEST_F(RevisionTest, InverseChangesRestoreTheExactRevision) {
  Draft draft(base_);
  Must(draft.Set("templates.ram.attack.damage", "4"));
  Must(draft.Set("entities.oak.x", "9.5"));
  Must(draft.Set("lighting", "null"));
  v1::WorldEdit brush;
  Must(FromJson(R"({"brush": {"tool": "raise", "radius": 9, "amount": 2}})",
                brush));
  Must(draft.Brush(brush.brush()));
  Must(draft.Set("terrain.water_level", "1"));
  Must(draft.Set("entities", "{}"));
  const RevisionPtr edited = draft.Current();
  EXPECT_EQ(edited->digest(), Revision::From(edited->ToScenario())->digest());
  EXPECT_NE(edited->dynamic_digest(), base_->dynamic_digest());

  Draft back(edited);
  for (const v1::Change& change : Inverse(draft.changes())) {
    EXPECT_TRUE(back.Fits(change)) << change.path();
    Must(back.Apply(change));
  }
  EXPECT_EQ(ToJson(back.Current()->ToScenario()), ToJson(base_->ToScenario()));
  EXPECT_EQ(back.Current()->digest(), base_->digest());
}

TEST_F(RevisionTest, ValidationNamesThePathAndTheCause) {
  EXPECT_THAT(Check("entities.oak.x", "32.5"),
              IsBadInput("6f80: 32.5,4 is off the map, which spans 0 to 32 m"));
  EXPECT_THAT(Check("entities.oak.template", "\"tre\""),
              IsBadInput("unknown template 'tre'; did you mean 'tree'?"));
  EXPECT_THAT(Check("entities.oak.template", "\"bush\""),
              IsBadInput("belongs under nonentities"));
  EXPECT_THAT(Check("entities.oak.player", "3"), IsBadInput("no player 3"));
  EXPECT_THAT(Check("templates.tree", "null"), IsBadInput("unknown template"));
  EXPECT_THAT(Check("templates.archer.speed", "101"),
              IsBadInput("templates.archer.speed: must be from 0 to 100"));
  EXPECT_THAT(Check("templates.a!b.kind", "\"feature\""), IsBadInput("a name"));
  EXPECT_THAT(Check("players.17", "{}"), IsBadInput("limit of 16"));
  EXPECT_THAT(Check("terrain.tiles", "1025"), IsBadInput("limit of 1024"));
  EXPECT_THAT(Check("terrain.tiles", "9"),
              IsBadInput("need 100 values, not 81"));
  EXPECT_THAT(Check("terrain.heights.7", "1000001"),
              IsBadInput("terrain.heights.7"));
  EXPECT_THAT(Check("lighting.sun.r", "256"), IsBadInput("lighting.sun.r"));
  EXPECT_THAT(Check("entities", R"({"oak": {"template": "tree"}})"),
              IsBadInput("entities.oak: the key must be a UUID"));
}

TEST_F(RevisionTest, ObjectsAreFoundByNameUuidIdOrItsStart) {
  const EntityId id = EntityIdOf(kOak);
  for (const std::string& reference :
       {std::string("oak"), std::string(kOak), Hex(id), Hex(id).substr(0, 5)}) {
    EXPECT_EQ(Must(Resolve(reference, *base_, {})), id);
  }
  const std::vector<EntityId> live = {id ^ 1};
  EXPECT_EQ(Must(Resolve(Hex(id ^ 1), *base_, live)), id ^ 1);
  EXPECT_THAT(Resolve(Hex(id).substr(0, 5), *base_, live),
              IsBadInput("could mean 2 objects"));
  EXPECT_THAT(Resolve("elm", *base_, live),
              FailsWith(absl::StatusCode::kNotFound, "unknown entity 'elm'"));
}

TEST_F(RevisionTest, ADraftFindsObjectsAsTheyHaveBeenEdited) {
  constexpr std::string_view kElm = "11111111-5a47-4d09-9c63-7e1d2a4b6f80";
  const auto start = [](std::string_view uuid) {
    return Hex(EntityIdOf(uuid)).substr(0, 5);
  };
  Draft draft(base_);
  EXPECT_EQ(Must(draft.objects().Resolve(start(kOak))), EntityIdOf(kOak));
  Must(draft.Set(fmt::format("entities.{}", kElm),
                 R"({"template": "tree", "name": "oak"})"));
  EXPECT_EQ(Must(draft.objects().Resolve(start(kElm))), EntityIdOf(kElm));
  EXPECT_THAT(draft.objects().Resolve("oak"),
              IsBadInput("could mean 2 objects"));
  Must(draft.Set("entities." + start(kOak), "null"));
  EXPECT_EQ(Must(draft.objects().Resolve("oak")), EntityIdOf(kElm));
  EXPECT_THAT(draft.objects().Resolve(start(kOak)),
              FailsWith(absl::StatusCode::kNotFound, "unknown entity"));
  Must(draft.Set(fmt::format("nonentities.{}", kElm),
                 R"({"template": "bush", "name": "oak"})"));
  Must(draft.Set(fmt::format("entities.{}", kElm), "null"));
  EXPECT_EQ(Must(draft.objects().Resolve("oak")), EntityIdOf(kElm));
}

TEST_F(RevisionTest, AnInterventionThatCannotBeMadeIsReported) {
  v1::WorldEdit edit;
  edit.mutable_add()->mutable_entity()->set_template_("dragon");
  std::vector<v1::Event> events;
  Must(Must(game_->Init(base_, {}))->Intervene(edit, {.events = &events}));
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].text(), "the template is gone");
}

}  // namespace
}  // namespace retake
