#ifndef COMMON_ERROR_DETAIL_H_
#define COMMON_ERROR_DETAIL_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "retake/v1/errors.pb.h"

// What an error says for programs, beside its message for people.
namespace retake {

absl::Status WithDetail(absl::Status error, const v1::ErrorDetail& detail);
// Empty if `error` has none.
v1::ErrorDetail DetailOf(const absl::Status& error);

// Refuses, with kResourceExhausted, work that would pass the server's limit
// `name`. `problem` says what there is too much of, and what to do.
absl::Status OverLimit(std::string_view name, uint64_t value,
                       std::string_view problem);

// The one kUnavailable from a server that is worth a retry.
absl::Status ShuttingDown();

// Marks a refusal that `force` would overrule.
absl::Status UnsavedWork(absl::Status refusal);

}  // namespace retake

#endif  // COMMON_ERROR_DETAIL_H_
