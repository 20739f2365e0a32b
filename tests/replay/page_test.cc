#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/scenario_file.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/replay/page/course.h"
#include "sim_server/replay/page/film.h"
#include "sim_server/replay/page/happenings.h"
#include "sim_server/replay/page/tally.h"
#include "tests/replay/walk_replay.h"
#include "tests/support/process.h"

namespace retake {
namespace {

// Each tick costs a picture.
Replay ShortWalk(double turn_x = walk::kSafe) {
  return walk::Record(turn_x, 4);
}

class PageTest : public testing::Test {
 protected:
  std::string Add(const Replay& replay, const std::string& name) {
    return walk::Save(replay, folder.path() / (name + ".retake"));
  }

  // Runs a command over the folder, and gives its page's entries.
  nlohmann::json Entries(std::vector<std::string> command) {
    const std::string file = folder.path() / "report.html";
    command.insert(command.begin(), walk::FaultyTool());
    command.insert(command.end(), {"--html", file, folder.path()});
    Process(command).Wait();
    page = Must(ReadFile(file));
    const size_t start = page.find("{\"run\":");
    return nlohmann::json::parse(
        page.substr(start, page.find("</script>", start) - start))["entries"];
  }

  TempDir folder;
  std::string page;
};

TEST_F(PageTest, PutsFailuresFirstWithPicturesAroundThem) {
  Replay replay = ShortWalk();
  Add(replay, "a");
  replay.hashes[3] ^= 1;
  const std::string diverging = Add(replay, "b");
  Must(WriteFile(folder.path() / "c.retake", "rubbish"));
  nlohmann::json entries = Entries({"verify"});
  ASSERT_EQ(entries.size(), 3);
  EXPECT_EQ(entries[0]["verdict"]["file"], diverging);
  EXPECT_EQ(entries[1]["excuse"], "it cannot be read");
  EXPECT_EQ(entries[2]["verdict"]["outcome"], "verified");

  nlohmann::json& course = entries[0]["course"];
  const std::vector<Tick> ticks = course["film"]["ticks"];
  EXPECT_THAT(ticks, testing::ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(course["film"]["close_up"]["frames"].size(), ticks.size());
  EXPECT_EQ(course["film"]["map"]["backdrops"].size(), 1);
  EXPECT_NE(course["film"]["map"]["frames"].back()["sheet"], "");
  EXPECT_EQ(course["happenings"]["rows"][1]["tick"], 2);
  nlohmann::json& charts = course["tally"]["charts"];
  EXPECT_EQ(charts[0]["title"], "Army");
  EXPECT_EQ(charts[0]["lines"][0].back(), 1);
  EXPECT_EQ(charts[0]["lines"][1].back(), 0);
  EXPECT_EQ(charts[1]["lines"][1].back(), 77);
}

TEST_F(PageTest, ShowsTheWayUpToWhereTheGameStops) {
  Add(ShortWalk(walk::kCrash), "crash");
  Add(ShortWalk(walk::kFail), "fail");
  // Its verdict knows nothing of the crash that follows.
  Replay diverging = ShortWalk(walk::kCrash);
  diverging.hashes[0] ^= 1;
  Add(diverging, "diverge");
  nlohmann::json entries = Entries({"verify"});
  ASSERT_EQ(entries.size(), 3);
  for (nlohmann::json& entry : entries) {
    EXPECT_EQ(entry["course"]["film"]["ticks"].back(), 2) << entry["verdict"];
  }
}

TEST_F(PageTest, PlaysTheScenarioUnderTest) {
  const Replay replay = ShortWalk();
  Add(replay, "walk");
  v1::Scenario scenario = replay.header.scenario();
  (*scenario.mutable_players())[2].mutable_resources()->set_food(78);
  const std::string file = folder.path() / "edited.json";
  Must(WriteFile(file, SerializeScenario(scenario)));
  nlohmann::json entry = Entries({"test", "--scenario", file})[0];
  EXPECT_EQ(entry["course"]["tally"]["charts"][1]["lines"][1][0], 78);
  EXPECT_EQ(entry["verdict"]["impact"]["first_difference"], 0);
}

TEST_F(PageTest, KeepsMarkupAsText) {
  const std::string markup = "</script><!--<marquee>{{script}}";
  Replay replay = ShortWalk();
  replay.header.set_note(markup);
  replay.header.add_markers()->set_name(markup);
  Add(replay, "<marquee>");
  nlohmann::json course = Entries({"verify"})[0]["course"];
  EXPECT_EQ(course["note"], markup);
  EXPECT_EQ(course["markers"][0]["name"], markup);
  EXPECT_THAT(page, testing::Not(testing::HasSubstr("<marquee")));
  EXPECT_THAT(page, testing::HasSubstr("&lt;marquee&gt;"));
}

class SightlessWorld : public ForwardingWorld {
 public:
  using ForwardingWorld::ForwardingWorld;
  absl::StatusOr<v1::Scene> Render() const override {
    return absl::UnimplementedError("nothing to see");
  }
  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return real().Clone();
  }
};

class SightlessGame : public ForwardingGame {
 public:
  SightlessGame() : ForwardingGame(rts::MakeGame()) {}
  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    return std::make_unique<SightlessWorld>(
        Must(real().Init(revision, report)));
  }
  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    return real().Load(state, revision);
  }
};

TEST_F(PageTest, KeepsTheEventsOfAGameWithoutPicturesOrArmies) {
  v1::Verdict verdict;
  verdict.set_file(Add(ShortWalk(), "walk"));
  const PageSources sources = {[] { return std::make_unique<SightlessGame>(); },
                               {}};
  const CoursePlan plan = {{4, 64, 10}, true, std::nullopt};
  nlohmann::json course = nlohmann::json::parse(
      Must(RecordCourse(verdict, plan, sources, [](Tick) {})));
  EXPECT_EQ(course["no_film"], "nothing to see");
  EXPECT_EQ(course["happenings"]["total"], 2);

  v1::Scene bare;
  (*bare.mutable_overlay()->mutable_players())[1].set_name("Ball");
  Tally tally(v1::Scenario::default_instance());
  tally.Count(0, bare);
  EXPECT_EQ(tally.ToValue()["charts"], JsonValue::array());

  verdict.set_end_tick(5);
  EXPECT_THAT(RecordCourse(verdict, plan, sources, [](Tick) {}),
              IsBadInput("has changed"));
}

TEST(FilmTicksTest, KeepsToItsCountAndAlwaysHoldsTheFailure) {
  for (const Tick last : {0U, 1U, 50U, 864'000U}) {
    for (const Tick failure : {0U, last / 3, last}) {
      for (const size_t count : {6, 48}) {
        const std::set<Tick> ticks = FilmTicks(last, failure, count);
        EXPECT_THAT(ticks,
                    testing::IsSupersetOf(std::set{
                        0U, failure, failure - (failure > 0 ? 1 : 0), last}));
        EXPECT_LE(ticks.size(), count);
        EXPECT_EQ(*ticks.rbegin(), last);
      }
    }
  }
}

TEST(HappeningsTest, KeepsTheStoryAndWhatIsNearestButCountsAll) {
  std::vector<v1::Event> events(1000);
  for (Tick tick = 0; tick < events.size(); ++tick) {
    events[tick].set_tick(tick);
    events[tick].set_type(tick == 5 ? v1::Event::TYPE_TRIGGER
                                    : v1::Event::TYPE_DEATH);
  }
  const JsonValue happenings = Happenings({}, events, {999, 700, 4});
  std::vector<Tick> ticks;
  for (const JsonValue& row : happenings["rows"]) ticks.push_back(row["tick"]);
  EXPECT_THAT(ticks, testing::ElementsAre(5, 699, 700, 701));
  EXPECT_EQ(happenings["total"], 1000);
  EXPECT_EQ(happenings["lanes"][3]["bins"][0], 6);
}

}  // namespace
}  // namespace retake
