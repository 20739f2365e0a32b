#ifndef SIM_SERVER_REPLAY_FILES_REPLAY_TEXT_H_
#define SIM_SERVER_REPLAY_FILES_REPLAY_TEXT_H_

#include <string>
#include <string_view>

#include "common/replay_file.h"

// A replay as text that people and jq can read and change.
namespace retake {

// Fails rather than lose a value that the text cannot hold.
absl::StatusOr<std::string> DumpReplay(const Replay& replay);

// Sorts the inputs, and numbers those that have no id.
absl::StatusOr<Replay> ParseReplayText(std::string_view bytes);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_REPLAY_TEXT_H_
