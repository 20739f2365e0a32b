#ifndef COMMON_OUTPUT_FILE_H_
#define COMMON_OUTPUT_FILE_H_

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

// Guards against a slip such as `dump *.retake`, where the shell makes a second
// replay the file to write.
namespace retake {

inline constexpr std::string_view kReplayNameSuffix = ".retake";

// In either letter case.
bool HasReplayName(const std::filesystem::path& path);

// For an output that is no replay. `what` names it: "report".
absl::Status CheckNotNamedAsReplay(const std::filesystem::path& output,
                                   std::string_view what);

// For an output that is a replay, which replaces no other kind of file.
absl::Status CheckReplacesOnlyReplay(const std::filesystem::path& output);

}  // namespace retake

#endif  // COMMON_OUTPUT_FILE_H_
