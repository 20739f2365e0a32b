#include "sim_server/rts/mission/census.h"

#include <bit>
#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace retake::rts {

void Census::Take(std::span<const TemplateKey> templates,
                  std::span<const PlayerNumber> players,
                  std::span<const Point> positions, int32_t map_side) {
  cell_bits_ = std::bit_width(static_cast<uint32_t>((map_side - 1) / kCells));
  const auto cell_of = [&](Point place) {
    return CellOf(place.z) * kCells + CellOf(place.x);
  };
  first_.assign(kCells * kCells + 1, 0);
  for (const Point place : positions) ++first_[cell_of(place)];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  groups_.clear();
  members_.resize(positions.size());
  absl::flat_hash_map<uint64_t, uint32_t> group_of;
  for (Row row = 0; row < positions.size(); ++row) {
    const auto [entry, added] = group_of.try_emplace(
        uint64_t{templates[row]} << 8 | players[row], groups_.size());
    if (added) groups_.push_back({templates[row], players[row], 0});
    ++groups_[entry->second].size;
    members_[--first_[cell_of(positions[row])]] = {positions[row], row,
                                                   entry->second};
  }
}

}  // namespace retake::rts
