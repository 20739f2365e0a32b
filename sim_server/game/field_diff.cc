#include "sim_server/game/field_diff.h"

#include <algorithm>

namespace retake {
namespace {

constexpr size_t kAbridgedBytes = 60;

void AbridgeAround(size_t focus, std::string& value) {
  if (value.size() <= kAbridgedBytes) return;
  const auto character_start = [&value](size_t at) {
    while (at > 0 && at < value.size() && (value[at] & 0xc0) == 0x80) --at;
    return at;
  };
  const size_t from =
      character_start(focus - std::min(focus, kAbridgedBytes / 3));
  const size_t to = character_start(from + kAbridgedBytes);
  value = (from > 0 ? "..." : "") + value.substr(from, to - from) +
          (to < value.size() ? "..." : "");
}

}  // namespace

std::vector<FieldDifference> DiffFields(std::span<const v1::Field> left,
                                        std::span<const v1::Field> right,
                                        size_t limit) {
  std::vector<FieldDifference> differences;
  auto one = left.begin();
  auto other = right.begin();
  while (differences.size() < limit &&
         (one != left.end() || other != right.end())) {
    if (other == right.end() ||
        (one != left.end() && one->name() < other->name())) {
      differences.push_back({one->name(), one->value(), std::nullopt});
      ++one;
    } else if (one == left.end() || other->name() < one->name()) {
      differences.push_back({other->name(), std::nullopt, other->value()});
      ++other;
    } else {
      if (one->value() != other->value()) {
        differences.push_back({one->name(), one->value(), other->value()});
      }
      ++one;
      ++other;
    }
  }
  return differences;
}

FieldDifference Abridged(FieldDifference difference) {
  size_t focus = 0;
  if (difference.left && difference.right) {
    focus = std::ranges::mismatch(*difference.left, *difference.right).in1 -
            difference.left->begin();
  }
  if (difference.left) AbridgeAround(focus, *difference.left);
  if (difference.right) AbridgeAround(focus, *difference.right);
  return difference;
}

}  // namespace retake
