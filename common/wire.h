#ifndef COMMON_WIRE_H_
#define COMMON_WIRE_H_

#include <cstddef>
#include <string_view>

// What servers and clients agree on beyond the messages.

namespace retake {

// Files travel in pieces of at most this size.
inline constexpr size_t kFileChunkBytes = size_t{1} << 20;

// A trailer with this key holds an ErrorDetail, and marks an error that the
// server itself worded. One without it comes from the connection.
inline constexpr std::string_view kServerErrorKey = "retake-error-bin";

// A call carries its token in this header, after kBearer.
inline constexpr std::string_view kTokenKey = "authorization";
inline constexpr std::string_view kBearer = "Bearer ";

// Every frame carries every member's selection.
inline constexpr size_t kMaxSharedSelection = 10'000;

// Each update of an interaction is rehearsed from its first edit.
inline constexpr int kMaxInteractionEdits = 10'000;

}  // namespace retake

#endif  // COMMON_WIRE_H_
