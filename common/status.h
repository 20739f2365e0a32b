#ifndef COMMON_STATUS_H_
#define COMMON_STATUS_H_

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace retake {

// Makes errors of one code from a format string.
template <absl::StatusCode kCode>
struct ErrorMaker {
  template <typename... Args>
  absl::Status operator()(fmt::format_string<Args...> format,
                          Args&&... args) const {
    return {kCode, fmt::format(format, std::forward<Args>(args)...)};
  }
};

// The user's input is at fault.
inline constexpr ErrorMaker<absl::StatusCode::kInvalidArgument> BadInput;
inline constexpr ErrorMaker<absl::StatusCode::kNotFound> NotFound;
inline constexpr ErrorMaker<absl::StatusCode::kOutOfRange> OutOfRange;
// The request is well formed, but cannot be granted now.
inline constexpr ErrorMaker<absl::StatusCode::kFailedPrecondition> Refused;
inline constexpr ErrorMaker<absl::StatusCode::kAborted> Conflict;
inline constexpr ErrorMaker<absl::StatusCode::kCancelled> Cancelled;
// The caller has no valid token, or too low a role.
inline constexpr ErrorMaker<absl::StatusCode::kUnauthenticated> Unauthenticated;
inline constexpr ErrorMaker<absl::StatusCode::kPermissionDenied> Forbidden;
// Something that should work does not.
inline constexpr ErrorMaker<absl::StatusCode::kUnavailable> Unavailable;
inline constexpr ErrorMaker<absl::StatusCode::kDataLoss> Damaged;
inline constexpr ErrorMaker<absl::StatusCode::kInternal> Internal;

inline std::string MessageOf(const absl::Status& status) {
  return {status.message().data(), status.message().size()};
}

// Puts "`place`: " before an error's message.
inline absl::Status At(std::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  absl::Status placed(status.code(),
                      fmt::format("{}: {}", place, MessageOf(status)));
  status.ForEachPayload([&placed](auto key, const auto& value) {
    placed.SetPayload(key, value);
  });
  return placed;
}

}  // namespace retake

#define RETAKE_JOIN_INNER(a, b) a##b
#define RETAKE_JOIN(a, b) RETAKE_JOIN_INNER(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are declarations.
#define RETAKE_RETURN_IF_ERROR(status, expression)                       \
  do {                                                                   \
    if (absl::Status status = (expression); !status.ok()) return status; \
  } while (false)
#define RETAKE_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define RETURN_IF_ERROR(expression) \
  RETAKE_RETURN_IF_ERROR(RETAKE_JOIN(status_, __COUNTER__), expression)
#define ASSIGN_OR_RETURN(target, expression) \
  RETAKE_ASSIGN_OR_RETURN(RETAKE_JOIN(result_, __COUNTER__), target, expression)

#endif  // COMMON_STATUS_H_
