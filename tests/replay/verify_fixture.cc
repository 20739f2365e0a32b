#include "tests/replay/verify_fixture.h"

#include <utility>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/ids.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

namespace retake::verifying {
namespace {

std::vector<v1::Input> SampleInputs(EntityId spearman, double x) {
  std::vector<v1::Input> inputs;
  const auto add = [&inputs](Tick tick) -> v1::Input& {
    v1::Input& input = inputs.emplace_back();
    input.set_id(inputs.size());
    input.set_tick(tick);
    return input;
  };
  for (const Tick tick : {0U, 130U, 131U, kEndTick}) {
    v1::Order& order = *add(tick).mutable_order();
    order.set_player(1);
    order.add_entities(spearman);
    order.mutable_move()->set_x(tick == 131 ? x : 120);
    order.mutable_move()->set_z(120);
    auto& update = *add(tick).mutable_intervention()->mutable_update();
    update.set_id(spearman);
    update.mutable_to()->set_x(10 + tick % 7);
    update.mutable_to()->set_z(20);
  }
  return inputs;
}

}  // namespace

const Game& TheGame() {
  static const std::unique_ptr<Game> game = rts::MakeGame();
  return *game;
}

// Hashed one tick at a time by the definition, without the code under test.
Replay SampleReplay(const std::set<Tick>& checkpoints, double x) {
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  const std::string uuid = UuidFromName("spearman");
  v1::Entity& spearman = (*scenario.mutable_entities())[uuid];
  spearman.set_template_("spearman");
  spearman.set_name("hero");
  spearman.set_player(1);
  spearman.set_x(5);
  spearman.set_z(5);
  const RevisionPtr revision = Must(Admit(scenario, TheGame()));

  Replay replay;
  *replay.header.mutable_rules() = TheGame().info().rules();
  *replay.header.mutable_scenario() = revision->ToScenario();
  replay.inputs = SampleInputs(EntityIdOf(uuid), x);
  const std::unique_ptr<World> world = Must(TheGame().Init(revision, {}));
  for (Tick tick = 0; tick <= kEndTick; ++tick) {
    const auto inputs = InputsBetween(replay.inputs, tick, tick + 1);
    if (checkpoints.contains(tick)) {
      v1::ReplayCheckpoint& checkpoint = replay.checkpoints.emplace_back();
      checkpoint.set_tick(tick);
      checkpoint.set_state(Must(world->Save()));
    }
    Must(ApplyInterventions(*world, inputs));
    replay.hashes.push_back(Must(world->Hash()));
    Must(world->Step(1, inputs.first(inputs.size() / 2), {}));
  }
  return replay;
}

Replay WithMismatchAt(Tick tick, Replay replay) {
  replay.hashes[tick] ^= 1;
  return replay;
}

std::string ReplayFolderTest::WriteBytes(const std::string& name,
                                         const std::string& bytes) {
  const std::filesystem::path path = folder / name;
  std::filesystem::create_directories(path.parent_path());
  Must(WriteFile(path, bytes));
  return path;
}

std::string ReplayFolderTest::Write(const std::string& name,
                                    const Replay& replay) {
  return WriteBytes(name, Must(SerializeReplay(replay)));
}

Finished ReplayFolderTest::Tool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), BuiltProgram(program));
  return Process(std::move(arguments), environment).Wait();
}

nlohmann::json ReplayFolderTest::Entries(std::vector<std::string> arguments,
                                         int exit_code) const {
  arguments.emplace_back("--json");
  const Finished run = Tool(std::move(arguments));
  EXPECT_EQ(run.exit_code, exit_code) << run;
  const nlohmann::json report = nlohmann::json::parse(run.out);
  EXPECT_EQ(report.at("ok"), exit_code == 0);
  return report.at("replays");
}

nlohmann::json ReplayFolderTest::EntryFor(const Replay& replay, int exit_code,
                                          std::vector<std::string> options) {
  options.insert(options.begin(), {"verify", Write("one.retake", replay)});
  nlohmann::json entry = Entries(std::move(options), exit_code).at(0);
  EXPECT_EQ(entry.at("ok"), exit_code == 0);
  return entry;
}

void ReplayFolderTest::ExpectRefusal(const std::vector<std::string>& arguments,
                                     const std::string& message) const {
  const Finished run = Tool(arguments);
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, testing::HasSubstr(message));
}

}  // namespace retake::verifying
