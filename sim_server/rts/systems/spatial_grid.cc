#include "sim_server/rts/systems/spatial_grid.h"

#include <numeric>

namespace retake::rts {

void SpatialGrid::Rebuild(std::span<const Entry> entries, int cell_bits) {
  constexpr int kFewestSideBits = 4;
  cell_bits_ = cell_bits;
  side_bits_ = kFewestSideBits;
  while (size_t{1} << 2 * side_bits_ < 2 * entries.size()) ++side_bits_;
  const size_t cells = size_t{1} << 2 * side_bits_;
  first_.assign(cells + 1, 0);
  players_.assign(cells, 0);
  all_players_ = 0;
  for (const Entry& entry : entries) {
    const size_t cell = IndexOf(entry.position);
    ++first_[cell];
    players_[cell] |= MaskOf(entry.player);
    all_players_ |= MaskOf(entry.player);
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  entries_.resize(entries.size());
  for (const Entry& entry : entries) {
    entries_[--first_[IndexOf(entry.position)]] = entry;
  }
}

}  // namespace retake::rts
