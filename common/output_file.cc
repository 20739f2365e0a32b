#include "common/output_file.h"

#include <string>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

bool HasReplayName(const std::filesystem::path& path) {
  return absl::EndsWithIgnoreCase(path.native(),
                                  std::string(kReplayNameSuffix));
}

absl::Status CheckNotNamedAsReplay(const std::filesystem::path& output,
                                   std::string_view what) {
  if (!HasReplayName(output)) return absl::OkStatus();
  return BadInput("would write over {}; give the {} a name of its own",
                  Printable(output.native()), what);
}

absl::Status CheckReplacesOnlyReplay(const std::filesystem::path& output) {
  std::error_code absent;
  if (HasReplayName(output) ||
      !std::filesystem::is_regular_file(output, absent)) {
    return absl::OkStatus();
  }
  return BadInput("would write over {}; give the replay a name that ends in {}",
                  Printable(output.native()), kReplayNameSuffix);
}

}  // namespace retake
