#ifndef SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_
#define SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

// Finds things near a place. Its cells wrap around, so its cost follows the
// number of things and not the size of the map. Visits come in no useful order
// and may include far things: a caller's result must depend on neither.
class SpatialGrid {
 public:
  struct Entry {
    Point position;
    Row row;
    uint16_t radius;
    PlayerNumber player;
  };

  // Cells are 2^`cell_bits` millimetres wide.
  void Rebuild(std::span<const Entry> entries, int cell_bits);

  // In no useful order.
  const std::vector<Entry>& entries() const { return entries_; }

  // Calls visit(entry), perhaps more than once, for each entry of `players`
  // within `reach`. `visit` may lower `reach` to cut the search short.
  void ForEachNear(Point place, const int32_t& reach, PlayerMask players,
                   auto visit) const {
    if ((players & all_players_) == 0) return;
    const auto visit_cell = [&](int32_t x, int32_t z) {
      const size_t cell = IndexOf(x, z);
      if ((players_[cell] & players) == 0 ||
          Square(GapTo(x, place.x)) + Square(GapTo(z, place.z)) >
              Square(reach)) {
        return;
      }
      for (uint32_t i = first_[cell]; i < first_[cell + 1]; ++i) {
        if ((MaskOf(entries_[i].player) & players) != 0) visit(entries_[i]);
      }
    };
    const Point home = {CellOf(place.x), CellOf(place.z)};
    visit_cell(home.x, home.z);
    for (int32_t z = CellOf(place.z - reach); z <= CellOf(place.z + reach);
         ++z) {
      for (int32_t x = CellOf(place.x - reach); x <= CellOf(place.x + reach);
           ++x) {
        if (home != Point{x, z}) visit_cell(x, z);
      }
    }
  }

  // Calls visit(a, b) once for each pair that is within a cell's width.
  void ForEachPair(auto visit) const {
    const int32_t last_column = (1 << side_bits_) - 1;
    for (uint32_t i = 0; i < entries_.size(); ++i) {
      const Entry& entry = entries_[i];
      const auto visit_range = [&](uint32_t begin, uint32_t end) {
        for (uint32_t j = begin; j < end; ++j) visit(entry, entries_[j]);
      };
      const int32_t x = CellOf(entry.position.x) & last_column;
      const int32_t z = CellOf(entry.position.z);
      const size_t own = IndexOf(x, z);
      // Cells of one row lie side by side in memory, except where they wrap.
      if (x > 0 && x < last_column) {
        const size_t north = IndexOf(x, z + 1);
        visit_range(i + 1, first_[own + 2]);
        visit_range(first_[north - 1], first_[north + 2]);
        continue;
      }
      visit_range(i + 1, first_[own + 1]);
      for (const size_t cell : {IndexOf(x + 1, z), IndexOf(x - 1, z + 1),
                                IndexOf(x, z + 1), IndexOf(x + 1, z + 1)}) {
        visit_range(first_[cell], first_[cell + 1]);
      }
    }
  }

 private:
  int32_t CellOf(int32_t coordinate) const { return coordinate >> cell_bits_; }
  // Along one axis, from `coordinate` to the cell.
  int32_t GapTo(int32_t cell, int32_t coordinate) const {
    const int32_t low = cell * (1 << cell_bits_);
    return std::max(
        {0, low - coordinate, coordinate - low - (1 << cell_bits_)});
  }
  size_t IndexOf(int32_t x, int32_t z) const {
    const int32_t wrap = (1 << side_bits_) - 1;
    return (z & wrap) << side_bits_ | (x & wrap);
  }
  size_t IndexOf(Point place) const {
    return IndexOf(CellOf(place.x), CellOf(place.z));
  }

  int cell_bits_ = 0;
  int side_bits_ = 0;
  // Sorted by cell.
  std::vector<Entry> entries_;
  // For each cell, and for one past the last.
  std::vector<uint32_t> first_;
  std::vector<PlayerMask> players_;
  PlayerMask all_players_ = 0;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_
