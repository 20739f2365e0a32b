#ifndef SIM_SERVER_REPLAY_SELFTEST_SPECIMEN_H_
#define SIM_SERVER_REPLAY_SELFTEST_SPECIMEN_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim_server/game/game.h"

namespace retake {

// What the command line asks to have played.
struct SpecimenChoice {
  // With no file or example, all of the game's, or else one that stands in.
  absl::StatusOr<std::vector<std::string>> ChosenExamples(
      const v1::GameInfo& info) const;
  absl::StatusOr<std::optional<Tick>> ChosenEnd(uint32_t tick_ms) const;

  std::vector<std::string> files;
  std::vector<std::string> examples;
  // A tick or a clock time.
  std::optional<std::string> ticks;
};

// Something to play, in order to test a game.
struct Specimen {
  RevisionPtr revision;
  std::vector<v1::Input> inputs;
  Tick end_tick = 0;
  // Whether it is a replay. A scenario has no inputs yet, and lasts a minute.
  bool recorded = false;
};

absl::StatusOr<Specimen> ExampleSpecimen(const std::string& name,
                                         const Game& game);
absl::StatusOr<Specimen> ReadSpecimen(const std::string& file,
                                      const Game& game);

// Plays a scenario, and makes up its inputs on the way. After an error, it has
// those that led to it.
absl::Status Improvise(const Game& game, uint64_t seed, Specimen& specimen,
                       const std::function<void(Tick)>& reached = nullptr);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_SPECIMEN_H_
