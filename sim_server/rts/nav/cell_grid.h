#ifndef SIM_SERVER_RTS_NAV_CELL_GRID_H_
#define SIM_SERVER_RTS_NAV_CELL_GRID_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim_server/rts/geometry.h"

namespace retake::rts {

inline constexpr int32_t kCellMm = 2000;

struct Cell {
  int32_t x = 0;
  int32_t z = 0;

  friend bool operator==(Cell, Cell) = default;
  Point centre() const {
    return {x * kCellMm + kCellMm / 2, z * kCellMm + kCellMm / 2};
  }
};

// A bit for each navigation cell of a square map: open or blocked.
class CellGrid {
 public:
  // All open.
  explicit CellGrid(int32_t side)
      : side_(side), row_words_((side + 63) / 64), bits_(row_words_ * side) {}

  friend bool operator==(const CellGrid&, const CellGrid&) = default;

  int32_t side() const { return side_; }

  // The nearest cell, for a place off the map.
  Cell CellAt(Point place) const {
    return {std::clamp(place.x / kCellMm, 0, side_ - 1),
            std::clamp(place.z / kCellMm, 0, side_ - 1)};
  }

  bool Open(Cell cell) const {
    return (bits_[WordOf(cell)] >> (cell.x & 63) & 1) == 0;
  }
  bool OpenAt(Point place) const { return Open(CellAt(place)); }
  void Block(Cell cell) { BlockIf(true, cell); }
  void BlockIf(bool blocked, Cell cell) {
    bits_[WordOf(cell)] |= uint64_t{blocked} << (cell.x & 63);
  }

  // From a grid of the same size.
  void CopyRows(const CellGrid& other, int32_t first, int32_t count) {
    const size_t word = WordOf({0, first});
    std::copy_n(&other.bits_[word], count * row_words_, &bits_[word]);
  }

  // The first column from `from` eastwards that is open or blocked as asked,
  // or side().
  int32_t Next(Cell from, bool open) const;

  // Whether every cell that the straight line touches is open.
  bool Clear(Point from, Point to) const;

 private:
  size_t WordOf(Cell cell) const { return cell.z * row_words_ + (cell.x >> 6); }

  int32_t side_;
  int32_t row_words_;
  std::vector<uint64_t> bits_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_CELL_GRID_H_
