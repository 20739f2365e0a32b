#include "sim_server/rts/nav/cell_grid.h"

#include <bit>
#include <cstdlib>

namespace retake::rts {

int32_t CellGrid::Next(Cell from, bool open) const {
  for (; from.x < side_; from.x = (from.x | 63) + 1) {
    const uint64_t word = bits_[WordOf(from)];
    const uint64_t matches = (open ? ~word : word) >> (from.x & 63);
    if (matches != 0) {
      return std::min(side_, from.x + std::countr_zero(matches));
    }
  }
  return side_;
}

bool CellGrid::Clear(Point from, Point to) const {
  Cell cell = CellAt(from);
  const Cell last = CellAt(to);
  const int32_t step_x = to.x < from.x ? -1 : 1;
  const int32_t step_z = to.z < from.z ? -1 : 1;
  const int64_t run_x = std::abs(to.x - from.x);
  const int64_t run_z = std::abs(to.z - from.z);
  const Point to_centre = cell.centre() - from;
  // Negative while the line leaves the cell to the east or west.
  int64_t lead = (to_centre.x * step_x + kCellMm / 2) * run_z -
                 (to_centre.z * step_z + kCellMm / 2) * run_x;
  while (Open(cell)) {
    if (cell == last) return true;
    if (cell.z == last.z || (cell.x != last.x && lead < 0)) {
      cell.x += step_x;
      lead += kCellMm * run_z;
      continue;
    }
    // Through a corner, the cells on both sides count.
    if (lead == 0 && cell.x != last.x && !Open({cell.x + step_x, cell.z})) {
      return false;
    }
    cell.z += step_z;
    lead -= kCellMm * run_x;
  }
  return false;
}

}  // namespace retake::rts
