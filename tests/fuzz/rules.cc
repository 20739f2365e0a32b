#include "tests/fuzz/rules.h"

#include <algorithm>
#include <stdexcept>

#include "common/status.h"
#include "common/text.h"

namespace retake::fuzz {
namespace {

[[noreturn]] void Break(std::string_view rule, std::string_view evidence) {
  throw std::logic_error(
      fmt::format("broken rule: {}: {}", rule, Printable(evidence)));
}

}  // namespace

void Need(bool holds, std::string_view rule) {
  if (!holds) Break(rule, "it does not hold");
}

void Need(const absl::Status& status, std::string_view rule) {
  if (!status.ok()) Break(rule, MessageOf(status));
}

void NeedSame(std::string_view left, std::string_view right,
              std::string_view rule) {
  if (left == right) return;
  const size_t same = std::ranges::mismatch(left, right).in1 - left.begin();
  const size_t from = same - std::min<size_t>(same, 60);
  Break(rule, fmt::format("at byte {}, <{}> against <{}>", same,
                          left.substr(from, 120), right.substr(from, 120)));
}

bool Accepted(const absl::Status& status) {
  if (status.ok()) return true;
  const std::string message = MessageOf(status);
  if (absl::IsInternal(status) || absl::IsUnknown(status) || message.empty() ||
      !IsUtf8(message)) {
    Break("a refusal blames the input, in UTF-8", message);
  }
  return false;
}

}  // namespace retake::fuzz
