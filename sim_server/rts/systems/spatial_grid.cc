#include "sim_server/rts/systems/spatial_grid.h"

#include <bit>

namespace retake::rts {
namespace {

// Pairs `entry` with each from `begin` to `end`. It writes a whole block and
// keeps what it needs, because a loop of uneven length would be mispredicted.
inline void AddPairs(uint32_t entry, uint32_t begin, uint32_t end,
                     SpatialGrid::Pairs& pairs,
                     absl::FunctionRef<void(SpatialGrid::Pairs&)> visit) {
  constexpr uint32_t kBlock = 8;
  do {
    const size_t size = pairs.size;
    for (uint32_t i = 0; i < kBlock; ++i) pairs.first[size + i] = entry;
    for (uint32_t i = 0; i < kBlock; ++i) pairs.second[size + i] = begin + i;
    pairs.size += std::min(end - begin, kBlock);
    begin += kBlock;
    if (pairs.size + kBlock > SpatialGrid::Pairs::kCapacity) {
      visit(pairs);
      pairs.size = 0;
    }
  } while (begin < end);
}

}  // namespace

void SpatialGrid::Rebuild(std::span<const Entry> entries, int32_t cell_mm) {
  constexpr size_t kFewestCells = 256;
  const size_t cells =
      std::bit_ceil(std::max(kFewestCells, entries.size() * 3 / 2));
  cell_mm_ = cell_mm;
  cells_per_mm_ = ((int64_t{1} << kReciprocalBits) - 1) / cell_mm + 1;
  // The golden section, so that a long battle line does not wrap onto itself.
  row_step_ = cells * 618'034 / 1'000'000 | 1;
  last_cell_ = cells - 1;
  cells_.assign(cells + 1, {});
  entries_.resize(entries.size());
  PlayerMask all_players = 0;
  for (const Entry& entry : entries) {
    Bucket& cell = cells_[IndexOf(entry.position)];
    ++cell.first;
    cell.players |= MaskOf(entry.player);
    all_players |= MaskOf(entry.player);
  }
  all_players_ = all_players;
  uint32_t total = 0;
  for (Bucket& cell : cells_) cell.first = total += cell.first;
  for (const Entry& entry : entries) {
    entries_[--cells_[IndexOf(entry.position)].first] = entry;
  }
}

void SpatialGrid::ForEachBatchOfPairs(
    absl::FunctionRef<void(Pairs&)> visit) const {
  Pairs pairs;
  for (uint32_t i = 0; i < entries_.size(); ++i) {
    const int32_t x = CellOf(entries_[i].position.x);
    const int32_t z = CellOf(entries_[i].position.z);
    const size_t own = IndexOf(x, z);
    const size_t north = IndexOf(x, z + 1);
    // Cells of one row lie side by side in memory, except where they wrap.
    if (own < last_cell_ && north > 0 && north < last_cell_) {
      AddPairs(i, i + 1, cells_[own + 2].first, pairs, visit);
      AddPairs(i, cells_[north - 1].first, cells_[north + 2].first, pairs,
               visit);
      continue;
    }
    AddPairs(i, i + 1, cells_[own + 1].first, pairs, visit);
    for (const size_t cell : {IndexOf(x + 1, z), IndexOf(x - 1, z + 1), north,
                              IndexOf(x + 1, z + 1)}) {
      AddPairs(i, cells_[cell].first, cells_[cell + 1].first, pairs, visit);
    }
  }
  visit(pairs);
}

}  // namespace retake::rts
