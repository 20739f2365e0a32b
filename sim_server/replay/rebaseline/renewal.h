#ifndef SIM_SERVER_REPLAY_REBASELINE_RENEWAL_H_
#define SIM_SERVER_REPLAY_REBASELINE_RENEWAL_H_

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct RenewalPlan {
  // Takes the place of each replay's own.
  std::optional<v1::Scenario> scenario;
  // Whether to give the impact report of that scenario.
  bool compare = true;
  // Whether a file that is cut short may end where it stops.
  bool finish = false;
};

// One replay, made afresh under today's rules.
struct Renewal {
  // To pass from a child to its parent.
  std::string Encode() const;
  static absl::StatusOr<Renewal> Decode(std::string_view bytes);

  // Of playing its inputs. `first_divergence` and the fields compare the old
  // recording with the new.
  v1::Verdict verdict;
  // What differs from the old file, for people. Empty if nothing does.
  std::vector<std::string> changes;
  // Of the old file.
  uint64_t digest = 0;
  // The new file. Empty if the game failed.
  std::string file;
  // Whether the new scenario is no revision of the old, by their UUIDs.
  bool other_scenario = false;
};

// Writes nothing.
absl::StatusOr<Renewal> Renew(const std::filesystem::path& file,
                              const Game& game, const RenewalPlan& plan,
                              const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REBASELINE_RENEWAL_H_
