#ifndef TESTS_REPLAY_WALK_REPLAY_H_
#define TESTS_REPLAY_WALK_REPLAY_H_

#include <filesystem>
#include <string>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/ids.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/playthrough.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

// A small replay to take pictures of.
namespace retake::walk {

inline constexpr double kSafe = 100;
// faulty-replay's game crashes or fails when the walker is sent there.
inline constexpr double kCrash = 101.25;
inline constexpr double kFail = 104.25;

inline std::string FaultyTool() {
  return BuiltProgram("../tests/bin/faulty-replay");
}

// Player 1's spearman sets off from 20,30 for the east. Halfway to `end`, he is
// sent to `turn_x`.
inline Replay Record(double turn_x = kSafe, Tick end = 60) {
  const std::unique_ptr<Game> game = rts::MakeGame();
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  (*scenario.mutable_players())[2].mutable_resources()->set_food(77);
  const std::string uuid = UuidFromName("walker");
  v1::Entity& walker = (*scenario.mutable_entities())[uuid];
  walker.set_template_("spearman");
  walker.set_player(1);
  walker.set_x(20);
  walker.set_z(30);
  const RevisionPtr revision = Must(Admit(scenario, *game));

  Replay replay;
  *replay.header.mutable_rules() = game->info().rules();
  *replay.header.mutable_scenario() = revision->ToScenario();
  for (const Tick tick : {Tick{0}, end / 2}) {
    v1::Input& input = replay.inputs.emplace_back();
    input.set_id(tick + 1);
    input.set_tick(tick);
    v1::Order& order = *input.mutable_order();
    order.set_player(1);
    order.add_entities(EntityIdOf(uuid));
    order.mutable_move()->set_x(tick == 0 ? 120 : turn_x);
    order.mutable_move()->set_z(30);
  }
  Playthrough run = Must(Playthrough::Start(*game, revision, replay.inputs));
  for (Tick tick = 0; tick <= end; ++tick) {
    Must(run.PlayTo(tick));
    replay.hashes.push_back(Must(run.world().Hash()));
  }
  return replay;
}

inline std::string Save(const Replay& replay,
                        const std::filesystem::path& file) {
  Must(WriteFile(file, Must(SerializeReplay(replay))));
  return file.string();
}

}  // namespace retake::walk

#endif  // TESTS_REPLAY_WALK_REPLAY_H_
