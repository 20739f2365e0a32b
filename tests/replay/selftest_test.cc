#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "editor_client/zero_ad/import.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/selftest/selftest_command.h"
#include "sim_server/replay/selftest/selftest_result.h"
#include "sim_server/replay/selftest/stock_orders.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/zero_ad_maps.h"

namespace retake {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// How a grudge, which is never saved or hashed, makes itself known.
enum class Symptom {
  kListed,
  kListedBriefly,
  kMovesUnit,
  kListedAndMovesUnit,
  kEvent,
  kRead,
  kHash,
  kBytes,
  kStepError
};

constexpr Tick kGrudgeTick = 60;
constexpr Tick kRevengeTick = 70;

EntityId Duellist() { return EntityIdOf(UuidFromName("duellist 1")); }

v1::Scenario Duel() {
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  for (const int player : {1, 2}) {
    v1::Entity& unit = (*scenario.mutable_entities())[UuidFromName(
        fmt::format("duellist {}", player))];
    unit.set_template_("spearman");
    unit.set_player(player);
    unit.set_x(player == 1 ? 5 : 120);
    unit.set_z(20);
  }
  return scenario;
}

// Takes a grudge on reaching kGrudgeTick, and acts on it at kRevengeTick.
class GrudgingWorld : public ForwardingWorld {
 public:
  GrudgingWorld(std::unique_ptr<World> real, Symptom symptom,
                bool& grudge_of_game, bool in_game)
      : ForwardingWorld(std::move(real)),
        symptom_(symptom),
        grudge_(in_game ? grudge_of_game : own_grudge_) {}

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    for (Tick done = 0; done < ticks; ++done) {
      if (grudge_ && tick() == kRevengeTick) RETURN_IF_ERROR(Avenge(report));
      RETURN_IF_ERROR(real().Step(1, orders, report));
      grudge_ = tick() == kGrudgeTick ||
                (grudge_ && symptom_ != Symptom::kListedBriefly);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    std::vector<v1::Field> fields = Must(real().Fields());
    if (symptom_ == Symptom::kListed || symptom_ == Symptom::kListedBriefly ||
        symptom_ == Symptom::kListedAndMovesUnit) {
      fields.emplace_back().set_name("zeal");
      fields.back().set_value(grudge_ ? "grudge" : "calm");
    }
    return fields;
  }
  absl::StatusOr<uint64_t> Hash() const override {
    return Must(real().Hash()) +
           (grudge_ && symptom_ == Symptom::kHash ? 1 : 0);
  }
  absl::StatusOr<std::string> Save() const override {
    return (grudge_ && symptom_ == Symptom::kBytes ? "!" : ".") +
           Must(real().Save());
  }
  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return Internal("the selftest must restore, and never clone");
  }

 private:
  absl::Status Avenge(const Report& report) {
    if (symptom_ == Symptom::kStepError) return Internal("revenge");
    if (symptom_ == Symptom::kEvent)
      report.events->emplace_back().set_text("revenge");
    if (symptom_ == Symptom::kRead)
      report.reads->emplace("info.author", tick() + 1);
    if (symptom_ != Symptom::kMovesUnit &&
        symptom_ != Symptom::kListedAndMovesUnit)
      return {};
    v1::WorldEdit edit;
    edit.mutable_update()->set_id(Duellist());
    edit.mutable_update()->mutable_to()->set_x(60);
    return real().Intervene(edit, {});
  }

  Symptom symptom_;
  bool own_grudge_ = false;
  bool& grudge_;
};

class GrudgingGame : public ForwardingGame {
 public:
  // With `in_game`, all of the game's worlds share the grudge, like a cache.
  GrudgingGame(Symptom symptom, bool in_game)
      : ForwardingGame(rts::MakeGame()), symptom_(symptom), in_game_(in_game) {}

  absl::StatusOr<v1::Scenario> Example(
      std::string_view /*name*/) const override {
    return Duel();
  }
  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    return Wrap(Must(real().Init(revision, report)));
  }
  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    return Wrap(Must(real().Load(state.substr(1), revision)));
  }

 private:
  std::unique_ptr<World> Wrap(std::unique_ptr<World> world) const {
    return std::make_unique<GrudgingWorld>(std::move(world), symptom_, grudge_,
                                           in_game_);
  }

  Symptom symptom_;
  bool in_game_;
  mutable bool grudge_ = false;
};

GameMaker Grudging(Symptom symptom, bool in_game = false) {
  return [=] { return std::make_unique<GrudgingGame>(symptom, in_game); };
}

std::string Finding(const GameMaker& make_game, Tick end_tick = 100,
                    Tick field_stride = kUsualFieldStride) {
  const RestorePlan plan = {
      Must(Admit(Duel(), *Must(make_game()))), {}, end_tick, field_stride};
  return JudgeRestores("", CheckRestores(plan, make_game), 100).message;
}

TEST(RestoreCheckTest, NamesAListedUnsavedFieldAtTheTickWhereItFirstDiffers) {
  const std::string expected =
      "on restoring tick 60 (0:06), field zeal is 'grudge' in the original and "
      "'calm' in the restored world";
  EXPECT_EQ(Finding(Grudging(Symptom::kListed)), expected);
  EXPECT_EQ(Finding(Grudging(Symptom::kListed), kGrudgeTick), expected);
  EXPECT_EQ(Finding(Grudging(Symptom::kListedAndMovesUnit)), expected);
  EXPECT_EQ(Finding(Grudging(Symptom::kListedBriefly), 100, 1), expected);
  EXPECT_EQ(Finding(Grudging(Symptom::kListed), kGrudgeTick - 1),
            "every state restores exactly, up to tick 59 (0:05.9)");
}

TEST(RestoreCheckTest, CatchesAnUnlistedFieldByItsEffectEvenInTheGamesCache) {
  for (const bool in_game : {false, true}) {
    EXPECT_THAT(
        Finding(Grudging(Symptom::kMovesUnit, in_game)),
        testing::AllOf(
            StartsWith("one step after restoring tick 70 (0:07), field "),
            HasSubstr(Hex(Duellist()))));
  }
}

TEST(RestoreCheckTest, CatchesWhatNoFieldShows) {
  const std::map<Symptom, std::string> findings = {
      {Symptom::kEvent,
       R"(70 (0:07), event 1 is '{"text":"revenge"}' in the original and absent)"},
      {Symptom::kRead,
       "70 (0:07), the read of info.author is 'tick 71' in the original and "
       "absent"},
      {Symptom::kHash, "60 (0:06), no field differs, but the state's hash is"},
      {Symptom::kBytes,
       "60 (0:06), no field differs, but saved byte 0 is '0x21' in the "
       "original and '0x2e'"},
      {Symptom::kStepError,
       "70 (0:07), the error in stepping is 'revenge' in the original and "
       "absent"}};
  for (const auto& [symptom, text] : findings) {
    EXPECT_THAT(Finding(Grudging(symptom)), HasSubstr(text));
  }
}

TEST(RestoreCheckTest, ADifferenceExitsWithOneAndIsInTheJson) {
  SelftestOptions options;
  options.examples = {"river-crossing"};
  options.thorough = options.json = true;
  testing::internal::CaptureStdout();
  const auto code = RunSelftest(options, Grudging(Symptom::kListedBriefly));
  const json report = json::parse(testing::internal::GetCapturedStdout());
  EXPECT_EQ(Must(code), 1);
  EXPECT_EQ(report["ok"], false);
  EXPECT_EQ(report["tests"][0]["first_difference"], json::parse(R"({
      "tick": 60, "after_step": false, "kind": "field", "name": "zeal",
      "original": "grudge", "restored": "calm"})"));
}

std::vector<v1::Field> FieldsFrom(
    const std::map<std::string, std::string>& values) {
  std::vector<v1::Field> fields;
  for (const auto& [name, value] : values) {
    fields.emplace_back().set_name(name);
    fields.back().set_value(value);
  }
  return fields;
}

TEST(FieldDiffTest, ListsChangedMissingAndAddedFieldsByName) {
  const auto left =
      FieldsFrom({{"a", "1"}, {"b", "2"}, {"c", "3"}, {"e", "5"}});
  const auto right = FieldsFrom({{"b", "2"}, {"c", "4"}, {"d", ""}});
  EXPECT_THAT(
      DiffFields(left, right),
      ElementsAre(FieldDifference{"a", "1", {}}, FieldDifference{"c", "3", "4"},
                  FieldDifference{"d", {}, ""}, FieldDifference{"e", "5", {}}));
  EXPECT_THAT(DiffFields(right, left, 1),
              ElementsAre(FieldDifference{"a", {}, "1"}));
}

TEST(FieldDiffTest, AbridgesLongValuesToWhereTheyPart) {
  const std::string same(500, '0');
  const FieldDifference shown =
      Abridged({"row", same + "1" + same, same + "2"});
  EXPECT_EQ(shown.left,
            "..." + same.substr(0, 20) + "1" + same.substr(0, 39) + "...");
  EXPECT_EQ(shown.right, "..." + same.substr(0, 20) + "2");
}

TEST(StockOrdersTest, SendTheFirstHumanPlayersSoldiersAtTheOthers) {
  v1::Scenario scenario = Duel();
  (*scenario.mutable_players())[1].set_ai(true);
  const auto orders = StockOrders(*Must(Admit(scenario, *rts::MakeGame())));
  ASSERT_EQ(orders.size(), 1);
  EXPECT_EQ(orders[0].order().player(), 2);
  EXPECT_EQ(orders[0].order().attack_move().x(), 5);
}

class SelftestCommandTest : public testing::Test {
 protected:
  static Finished Selftest(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {BuiltProgram("retake-replay"), "selftest"});
    return Process(arguments).Wait();
  }

  std::string Saved(const std::string& name, const std::string& bytes) const {
    Must(WriteFile(folder_.path() / name, bytes));
    return folder_.path() / name;
  }

 private:
  TempDir folder_;
};

TEST_F(SelftestCommandTest, PassesOnAllExamples) {
  const Finished run = Selftest({"--ticks", "0:10", "--json"});
  ASSERT_EQ(run.exit_code, 0) << run;
  const json tests = json::parse(run.out)["tests"];
  EXPECT_EQ(tests.size(), rts::MakeGame()->info().examples_size());
  for (const json& test : tests) EXPECT_EQ(test["ticks_checked"], 101);
}

TEST_F(SelftestCommandTest, PassesOnAnImportedMapWithTwoAis) {
  if (!std::filesystem::exists(ZeroAdMapsFolder()))
    GTEST_SKIP() << kZeroAdMapsHint;
  v1::Scenario scenario =
      Must(zero_ad::ImportMap({ZeroAdMapsFolder() / "arcadia", {}})).scenario;
  for (const int player : {1, 2})
    scenario.mutable_players()->at(player).set_ai(true);
  const Finished run = Selftest(
      {Saved("map.json", SerializeScenario(scenario)), "--ticks", "100"});
  EXPECT_EQ(run.exit_code, 0) << run;
}

TEST_F(SelftestCommandTest,
       PlaysAReplayOfAnyRulesVersionToItsEndAndAScenarioForAMinute) {
  const std::unique_ptr<Game> game = rts::MakeGame();
  const RevisionPtr revision = Must(Admit(Duel(), *game));
  Replay replay;
  *replay.header.mutable_rules() = game->info().rules();
  replay.header.mutable_rules()->set_version(999);
  *replay.header.mutable_scenario() = revision->ToScenario();
  replay.inputs = StockOrders(*revision);
  replay.hashes.resize(31);
  const Finished run = Selftest({Saved("a", Must(SerializeReplay(replay))),
                                 Saved("b", SerializeScenario(Duel()))});
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(
      run.out,
      HasSubstr("/a: every state restores exactly, up to tick 30 (0:03)\n"));
  EXPECT_THAT(
      run.out,
      EndsWith("/b: every state restores exactly, up to tick 600 (1:00)\n"));
  EXPECT_EQ(run.err, "");
}

TEST_F(SelftestCommandTest, BadInputExitsWithTwoAndNamesTheCause) {
  const std::map<std::string, std::vector<std::string>> cases = {
      {"did you mean 'river-crossing'", {"--example", "river-crosing"}},
      {"--ticks: ", {"--ticks", "soon"}},
      {"empty.json: the file is empty", {Saved("empty.json", "")}},
      {"missing.json", {"missing.json"}}};
  for (const auto& [text, arguments] : cases) {
    const Finished run = Selftest(arguments);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(text));
  }
}

}  // namespace
}  // namespace retake
