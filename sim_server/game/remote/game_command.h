#ifndef SIM_SERVER_GAME_REMOTE_GAME_COMMAND_H_
#define SIM_SERVER_GAME_REMOTE_GAME_COMMAND_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace retake {

// How to run a game in another process.
struct GameCommand {
  // For /bin/sh.
  std::string text;
  // A game that takes longer to start, or to answer one call, has hung.
  uint32_t timeout_seconds = 30;
  // The cap on its data. 0: none.
  uint32_t memory_mib = 0;
  // Gets each line that it prints, on another thread.
  std::function<void(std::string_view)> on_output = nullptr;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_GAME_COMMAND_H_
