#ifndef COMMON_CONTAINED_H_
#define COMMON_CONTAINED_H_

#include <exception>

#include "absl/functional/function_ref.h"
#include "common/status.h"

namespace retake {

// Runs `work`, and turns an exception, such as for want of memory, into an
// error.
inline absl::Status Contained(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::exception& error) {
    return Internal("the server failed: {}", error.what());
  }
}

}  // namespace retake

#endif  // COMMON_CONTAINED_H_
