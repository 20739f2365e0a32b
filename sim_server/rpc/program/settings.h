#ifndef SIM_SERVER_RPC_PROGRAM_SETTINGS_H_
#define SIM_SERVER_RPC_PROGRAM_SETTINGS_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "sim_server/game/remote/game_command.h"
#include "sim_server/rpc/server_limits.h"

namespace retake::rpc {

// Each is the server's option of the same name.
struct Settings {
  std::filesystem::path data;
  std::optional<Address> listen;
  bool group_access = false;
  bool secure = false;
  std::filesystem::path cert;
  std::filesystem::path key;
  std::optional<Address> metrics;
  bool metrics_public = false;
  std::filesystem::path record;
  // With no text, the built-in game runs in the server's own process.
  GameCommand game;
  std::string log_level = "info";
  bool no_auto_check = false;
  uint32_t checkpoint_budget = 2048;
  ServerLimits limits;
};

// One of them, as the command line and the config file both give it.
struct Setting {
  bool is_flag() const { return placeholder.empty(); }

  // Without the dashes.
  std::string name;
  // What help shows for its value.
  std::string placeholder;
  std::string help;
  // A relative path in `text` starts from `folder`. An error reads on from the
  // setting's name.
  std::function<absl::Status(std::string_view text,
                             const std::filesystem::path& folder)>
      set;
  // Empty if it has no value.
  std::function<std::string()> get;
};

// Every setting. They read and change `settings`.
std::vector<Setting> BindSettings(Settings& settings);

// Refuses settings that do not go together.
absl::Status CheckTogether(const Settings& settings);

// Unlike CLI11, it takes neither "010" for 8 nor "-1" for a huge number.
absl::StatusOr<uint32_t> ParseCount(std::string_view text,
                                    std::string_view unit, uint32_t least,
                                    uint32_t most);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_PROGRAM_SETTINGS_H_
