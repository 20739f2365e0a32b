#ifndef TESTS_BENCHMARKS_PEER_H_
#define TESTS_BENCHMARKS_PEER_H_

#include <filesystem>
#include <optional>

#include "sim_server/game/game.h"
#include "tests/benchmarks/scoreboard.h"

namespace retake::benchmarks {

// The rows that are held against 0 A.D. `folder` has its times and its maps,
// as scripts/bench leaves them. Without it, there is only a stand-in battle.
void MeasureBesidePeer(const Game& game,
                       const std::optional<std::filesystem::path>& folder,
                       Scoreboard& board);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_PEER_H_
