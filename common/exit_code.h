#ifndef COMMON_EXIT_CODE_H_
#define COMMON_EXIT_CODE_H_

#include "absl/status/status.h"

namespace retake {

// Scripts and build servers depend on these values.
inline constexpr int kExitDone = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitRefused = 3;
inline constexpr int kExitNoServer = 4;

int ExitCodeFor(const absl::Status& status);

}  // namespace retake

#endif  // COMMON_EXIT_CODE_H_
