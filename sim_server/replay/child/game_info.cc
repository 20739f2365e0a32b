#include "sim_server/replay/child/game_info.h"

#include <limits>
#include <string>

#include "common/status.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

absl::StatusOr<v1::GameInfo> AskGameInfo(const GameMaker& make_game) {
  const auto ask = [&](const TickReporter&) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const auto game, make_game());
    return game->info().SerializeAsString();
  };
  // A game in another process has a time limit of its own.
  const ChildOptions patient = {.timeout_seconds =
                                    std::numeric_limits<double>::infinity()};
  ASSIGN_OR_RETURN(const ChildResult child, RunInChild(patient, ask));
  if (!child.output.ok())
    return BadInput("{}", MessageOf(child.output.status()));
  v1::GameInfo info;
  info.ParseFromString(*child.output);
  return info;
}

}  // namespace retake
