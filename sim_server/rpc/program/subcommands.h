#ifndef SIM_SERVER_RPC_PROGRAM_SUBCOMMANDS_H_
#define SIM_SERVER_RPC_PROGRAM_SUBCOMMANDS_H_

#include <filesystem>
#include <functional>

#include "absl/status/status.h"

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own.
namespace CLI {
class App;
}  // namespace CLI

namespace retake::rpc {

// What a subcommand does to the data directory.
using DataJob = std::function<absl::Status(const std::filesystem::path& data)>;

// Each adds a subcommand to `program`. Parsing it sets `job`.
void AddAccessCommand(CLI::App& program, DataJob& job);
void AddRestoreCommand(CLI::App& program, DataJob& job);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_PROGRAM_SUBCOMMANDS_H_
