#ifndef SIM_SERVER_DOCUMENT_LINT_H_
#define SIM_SERVER_DOCUMENT_LINT_H_

#include <string>
#include <vector>

#include "retake/v1/game_info.pb.h"
#include "sim_server/game/game.h"

namespace retake {

// Likely mistakes in a valid scenario: the general ones, and the game's own.
absl::StatusOr<v1::Findings> Lint(const RevisionPtr& revision,
                                  const Game& game);

// One line for each reference that dangles in `after` but did not in `before`.
std::vector<std::string> NewlyDangling(const Revision& before,
                                       const Revision& after);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_LINT_H_
