#ifndef SIM_SERVER_REPLAY_PAGE_PAGE_H_
#define SIM_SERVER_REPLAY_PAGE_PAGE_H_

#include <string>

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"
#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct PageSources {
  GameMaker make_game;
  ChildOptions children;
  // Played in place of the replays' own, as by `test --scenario`.
  const v1::Scenario* scenario = nullptr;
};

// A report as one HTML file that needs no other. It plays the replays again, in
// children, for their events, charts and pictures. One that cannot be played
// keeps its verdict, with a line that says why it has no more.
absl::StatusOr<std::string> ReportPage(const v1::Verdicts& verdicts,
                                       const PageSources& sources);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_PAGE_H_
