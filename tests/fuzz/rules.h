#ifndef TESTS_FUZZ_RULES_H_
#define TESTS_FUZZ_RULES_H_

#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace retake::fuzz {

// These throw when a rule is broken, which fails a test and stops libFuzzer.

void Need(bool holds, std::string_view rule);
void Need(const absl::Status& status, std::string_view rule);

template <typename T>
T Need(absl::StatusOr<T> result, std::string_view rule) {
  Need(result.status(), rule);
  return *std::move(result);
}

void NeedSame(std::string_view left, std::string_view right,
              std::string_view rule);

// Whether `status` is OK. A refusal must blame the input, in sound text.
bool Accepted(const absl::Status& status);

template <typename T>
bool Accepted(const absl::StatusOr<T>& result) {
  return Accepted(result.status());
}

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_RULES_H_
