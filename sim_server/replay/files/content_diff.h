#ifndef SIM_SERVER_REPLAY_FILES_CONTENT_DIFF_H_
#define SIM_SERVER_REPLAY_FILES_CONTENT_DIFF_H_

#include <optional>
#include <vector>

#include "common/replay_file.h"
#include "sim_server/game/field_diff.h"

namespace retake {

// How what two replays hold differs. Nothing is played.
struct ContentDiff {
  bool empty() const {
    return header.empty() && only_left.empty() && only_right.empty() &&
           !first_difference && same_ending;
  }

  // By dotted path: "scenario.players.1.resources.food". Values are JSON.
  std::vector<FieldDifference> header;
  // Orders and interventions that the other lacks at that tick and in that
  // order. Ids and authors do not count.
  std::vector<v1::Input> only_left;
  std::vector<v1::Input> only_right;
  // The first tick that both have, with different hashes.
  std::optional<Tick> first_difference;
  // Whether they are equally long, and both whole or both cut short.
  bool same_ending = true;
};

ContentDiff DiffContents(const Replay& left, const Replay& right);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_CONTENT_DIFF_H_
