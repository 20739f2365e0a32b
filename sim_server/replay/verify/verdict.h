#ifndef SIM_SERVER_REPLAY_VERIFY_VERDICT_H_
#define SIM_SERVER_REPLAY_VERIFY_VERDICT_H_

#include <filesystem>
#include <functional>
#include <string>

#include "sim_server/game/game.h"
#include "sim_server/replay/verify/playback.h"

namespace retake {

enum class Outcome {
  kVerified,
  kDiverged,
  kCutShort,
  kGameFailed,
  kOtherRules,
  kUnreadable,
};

// The result of verifying one file.
struct Verdict {
  bool ok() const { return outcome == Outcome::kVerified; }

  std::filesystem::path file;
  Outcome outcome = Outcome::kUnreadable;
  // One printable line for people, without the file's name.
  std::string message;
  Playback playback;
  double seconds = 0;
};

// Tells `progress` of the share that is done, from 0 to 1.
Verdict VerifyFile(const std::filesystem::path& file, const Game& game,
                   const std::function<void(double)>& progress);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_VERDICT_H_
