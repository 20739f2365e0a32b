#ifndef SIM_SERVER_REPLAY_FILES_NAMED_REPLAY_H_
#define SIM_SERVER_REPLAY_FILES_NAMED_REPLAY_H_

#include <string>

#include "common/replay_file.h"

namespace retake {

// Reads a replay that the command line names. Errors name the file, and one
// that was cut short gets a warning on standard error.
absl::StatusOr<Replay> OpenNamedReplay(const std::string& file);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_NAMED_REPLAY_H_
