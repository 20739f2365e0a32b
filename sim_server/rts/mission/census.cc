#include "sim_server/rts/mission/census.h"

#include <bit>
#include <numeric>

#include "sim_server/rts/state/type_memo.h"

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
  TypeMemo<uint32_t> group_of;
  for (Row row = 0; row < positions.size(); ++row) {
    const uint32_t group = group_of.Get(templates[row], players[row], [&] {
      groups_.push_back({templates[row], players[row], 0});
      return groups_.size() - 1;
    });
    ++groups_[group].size;
    members_[--first_[cell_of(positions[row])]] = {positions[row], row, group};
  }
}

}  // namespace retake::rts
