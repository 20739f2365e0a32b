#ifndef COMMON_LOGGING_H_
#define COMMON_LOGGING_H_

#include <string_view>

#include "absl/status/status.h"

namespace retake {

inline constexpr std::string_view kLogLevels =
    "debug, info, warning, error or off";

// Sends spdlog's default log to standard error, from `level` up. Every message
// passes through Printable, so no text of a user's can forge a line.
absl::Status StartLogging(std::string_view level);

}  // namespace retake

#endif  // COMMON_LOGGING_H_
