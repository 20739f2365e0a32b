#ifndef SIM_SERVER_REPLAY_FILES_REPLAY_INFO_H_
#define SIM_SERVER_REPLAY_FILES_REPLAY_INFO_H_

#include <string>

#include "common/replay_file.h"
#include "sim_server/replay/json_line.h"

// What a replay says about itself. Nothing is played.
namespace retake {

std::string ReplayInfoText(const Replay& replay);
JsonValue ReplayInfoJson(const Replay& replay);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_REPLAY_INFO_H_
