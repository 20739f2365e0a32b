#include "tests/benchmarks/peer.h"

#include <nlohmann/json.hpp>

#include "common/files.h"
#include "common/scenario_file.h"
#include "tests/benchmarks/seeking.h"
#include "tests/benchmarks/stepping.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

v1::Scenario ScenarioIn(const std::filesystem::path& file) {
  return Must(ParseScenario(Must(ReadFile(file))));
}

}  // namespace

void MeasureBesidePeer(const Game& game,
                       const std::optional<std::filesystem::path>& folder,
                       Scoreboard& board) {
  if (!folder) {
    Scoreboard::Heading("0 A.D. is not installed, so two targets are left out");
    Scoreboard::Note("A stand-in battle of 1,264 units, a game second",
                     Must(BattleMsPerGameSecond(game, StandInBattle())), "ms");
    return;
  }
  const auto peer =
      nlohmann::json::parse(Must(ReadFile(*folder / "peer.json")));

  Scoreboard::Heading("Back to minute 10 on acropolis_bay_2p");
  const double replay = peer.at("minute_ten_seconds");
  const double seek =
      WorstSeekToMinuteTen(ScenarioIn(*folder / "acropolis.json"));
  Scoreboard::Note("Worst of them", seek, "ms");
  Scoreboard::Note("0 A.D.'s replay", replay, "s");
  Scoreboard::Note("Of which loading", peer.at("minute_ten_loading_seconds"),
                   "s");
  board.AtLeast("0 A.D. against Retake", 1000 * replay / seek, 5000);

  Scoreboard::Heading("A battle of 1,264 units, CPU a game second");
  const double theirs = peer.at("battle_ms_per_game_second");
  const double ours =
      Must(BattleMsPerGameSecond(game, ScenarioIn(*folder / "battle.json")));
  Scoreboard::Note("Retake", ours, "ms");
  Scoreboard::Note("0 A.D.", theirs, "ms");
  board.AtLeast("0 A.D. against Retake", theirs / ours, 100);
}

}  // namespace retake::benchmarks
