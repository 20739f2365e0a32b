#ifndef SIM_SERVER_SESSION_CODE_WATCH_H_
#define SIM_SERVER_SESSION_CODE_WATCH_H_

#include <cstdint>
#include <optional>

#include "sim_server/session/workspace.h"

namespace retake {

// Keeps a session's states only while they are those that the game's running
// code gives. A game that declares no build may be new code at every start.
class CodeWatch {
 public:
  // The code may have changed, whatever the game declares.
  void Doubt() { doubted_ = true; }

  bool Due(const Workspace& space) const;
  // Has the game simulate every state again, and drops them all unless they
  // come out the same. After an error they are still unproven.
  absl::Status Settle(Workspace& space);

 private:
  bool doubted_ = false;
  // The game's count of deaths when it last gave the states.
  std::optional<uint64_t> proven_at_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_CODE_WATCH_H_
