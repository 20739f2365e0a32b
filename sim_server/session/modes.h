#ifndef SIM_SERVER_SESSION_MODES_H_
#define SIM_SERVER_SESSION_MODES_H_

#include "absl/status/status.h"
#include "retake/v1/timeline.pb.h"

namespace retake {

// What a mode can allow or refuse.
enum class Action {
  kEdit,
  kEditNow,
  kUndo,
  kOrder,
  kSeek,
  kStep,
  kRun,
  kRepair,
  kFork,
  kRevise,
  kSaveGame,
};

// Refuses, saying which mode to enter, unless `mode` allows `action`.
absl::Status CheckAllowed(Action action, v1::Mode mode);

inline bool IsTest(v1::Mode mode) { return mode != v1::MODE_DESIGN; }
inline bool IsRunning(v1::Mode mode) {
  return mode == v1::MODE_PLAY || mode == v1::MODE_PLAYBACK;
}

}  // namespace retake

#endif  // SIM_SERVER_SESSION_MODES_H_
