#ifndef SIM_SERVER_RPC_PROGRAM_CONFIG_FILE_H_
#define SIM_SERVER_RPC_PROGRAM_CONFIG_FILE_H_

#include <filesystem>
#include <span>

#include "absl/status/status.h"
#include "sim_server/rpc/program/settings.h"

namespace retake::rpc {

// Sets what the file's `name = value` lines say. Errors name the file and line.
absl::Status ApplyConfigFile(const std::filesystem::path& file,
                             std::span<const Setting> settings);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_PROGRAM_CONFIG_FILE_H_
