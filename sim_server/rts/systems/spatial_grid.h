#ifndef SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_
#define SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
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

  // Pairs of entries, by their places in entries().
  struct Pairs {
    static constexpr size_t kCapacity = 512;

    // Does not branch on the answers, which no processor could predict.
    void KeepIf(auto wanted) {
      size_t kept = 0;
      for (size_t i = 0, end = size; i < end; ++i) {
        const uint32_t a = first[i];
        const uint32_t b = second[i];
        first[kept] = a;
        second[kept] = b;
        kept += wanted(a, b) ? 1 : 0;
      }
      size = kept;
    }

    size_t size = 0;
    std::array<uint32_t, kCapacity> first = {};
    std::array<uint32_t, kCapacity> second = {};
  };

  // `cell_mm` is the width of a cell, at most 32 m.
  void Rebuild(std::span<const Entry> entries, int32_t cell_mm);

  // In no useful order.
  const std::vector<Entry>& entries() const { return entries_; }

  // Calls visit(entries), perhaps more than once, for each cell that is within
  // `reach` and holds any of `players`. `visit` may lower `reach` to cut the
  // search short, so it works outwards.
  void ForEachCellNear(Point place, const int32_t& reach, PlayerMask players,
                       auto visit) const {
    if ((players & all_players_) == 0) return;
    const auto visit_cell = [&](int32_t x, int32_t z) {
      const Bucket* cell = &cells_[IndexOf(x, z)];
      if ((cell->players & players) != 0 &&
          Square(GapTo(x, place.x)) + Square(GapTo(z, place.z)) <=
              Square(reach)) {
        visit(std::span(entries_.data() + cell[0].first,
                        entries_.data() + cell[1].first));
      }
    };
    const Point home = {CellOf(place.x), CellOf(place.z)};
    const auto visit_row = [&](int32_t z) {
      for (int32_t x = home.x; x <= CellOf(place.x + reach); ++x) {
        visit_cell(x, z);
      }
      for (int32_t x = home.x - 1; x >= CellOf(place.x - reach); --x) {
        visit_cell(x, z);
      }
    };
    for (int32_t z = home.z; z <= CellOf(place.z + reach); ++z) visit_row(z);
    for (int32_t z = home.z - 1; z >= CellOf(place.z - reach); --z) {
      visit_row(z);
    }
  }

  // As ForEachCellNear, but calls visit(entry) for each entry of `players`.
  void ForEachNear(Point place, const int32_t& reach, PlayerMask players,
                   auto visit) const {
    ForEachCellNear(place, reach, players, [&](std::span<const Entry> cell) {
      for (const Entry& entry : cell) {
        if ((MaskOf(entry.player) & players) != 0) visit(entry);
      }
    });
  }

  // Offers each pair that is within a cell's width once, among others.
  void ForEachBatchOfPairs(absl::FunctionRef<void(Pairs&)> visit) const;

 private:
  struct Bucket {
    uint32_t first;
    PlayerMask players;
  };

  static constexpr int kReciprocalBits = 40;

  // An exact division, for any place on a map.
  int32_t CellOf(int32_t coordinate) const {
    return coordinate * cells_per_mm_ >> kReciprocalBits;
  }
  // Along one axis, from `coordinate` to the cell.
  int32_t GapTo(int32_t cell, int32_t coordinate) const {
    const int32_t low = cell * cell_mm_;
    return std::max({0, low - coordinate, coordinate - low - cell_mm_});
  }
  size_t IndexOf(int32_t x, int32_t z) const {
    return (static_cast<uint32_t>(z) * row_step_ + x) & last_cell_;
  }
  size_t IndexOf(Point place) const {
    return IndexOf(CellOf(place.x), CellOf(place.z));
  }

  int32_t cell_mm_ = 0;
  int64_t cells_per_mm_ = 0;
  uint32_t row_step_ = 0;
  uint32_t last_cell_ = 0;
  // Sorted by cell.
  std::vector<Entry> entries_;
  // For each cell, and for one past the last.
  std::vector<Bucket> cells_;
  PlayerMask all_players_ = 0;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_SPATIAL_GRID_H_
