#ifndef EDITOR_CLIENT_CLIENT_GAME_KEY_H_
#define EDITOR_CLIENT_CLIENT_GAME_KEY_H_

#include <string>

namespace retake::client {

// A short name for the game that `command` runs from the current folder. It is
// the same however the command spells the paths of its files.
std::string GameKey(const std::string& command);

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_GAME_KEY_H_
