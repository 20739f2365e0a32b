#ifndef SIM_SERVER_GAME_FIELD_DIFF_H_
#define SIM_SERVER_GAME_FIELD_DIFF_H_

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retake/v1/game_info.pb.h"

namespace retake {

// A field that two states disagree on. A state that lacks it has no value.
struct FieldDifference {
  bool operator==(const FieldDifference&) const = default;

  std::string name;
  std::optional<std::string> left;
  std::optional<std::string> right;
};

// The first `limit` differences between two results of World::Fields, by name.
std::vector<FieldDifference> DiffFields(
    std::span<const v1::Field> left, std::span<const v1::Field> right,
    size_t limit = std::numeric_limits<size_t>::max());

// Cuts long values, such as a row of terrain, down to where they part.
FieldDifference Abridged(FieldDifference difference);

}  // namespace retake

#endif  // SIM_SERVER_GAME_FIELD_DIFF_H_
