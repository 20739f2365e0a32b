#ifndef SIM_SERVER_RTS_NAV_PATHFINDER_H_
#define SIM_SERVER_RTS_NAV_PATHFINDER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "sim_server/rts/nav/cell_grid.h"

namespace retake::rts {

// Plain optimal A*, with ties going to the newest entry. An obstacle that lies
// on no shortest path cannot change its result, which a node budget, a weighted
// heuristic or jump points would not promise. It holds only scratch memory.
class Pathfinder {
 public:
  // The corners of a shortest path after `from`, ending with `to`. Empty if
  // there is none.
  std::vector<Point> Find(const CellGrid& grid, Point from, Point to);

  // As Find, among the paths that stay near both places.
  std::vector<Point> FindNearby(const CellGrid& grid, Point from, Point to);

  // The first corner of a way that stays near both places, and ends at `to` or
  // at a place that is `close_enough`.
  std::optional<Point> FirstCornerNearby(
      const CellGrid& grid, Point from, Point to,
      absl::FunctionRef<bool(Point)> close_enough);

 private:
  // The cells that a search may use, both corners included.
  struct Window {
    Cell low;
    Cell high;

    bool Contains(Cell cell) const {
      return cell.x >= low.x && cell.x <= high.x && cell.z >= low.z &&
             cell.z <= high.z;
    }
    size_t IndexOf(Cell cell) const {
      return (cell.z - low.z) * (high.x - low.x + 1) + cell.x - low.x;
    }
  };

  static Window WindowRound(const CellGrid& grid, Point from, Point to);
  // Searches the window, and keeps only the corners that cannot be cut.
  std::vector<Point> TautPath(const CellGrid& grid, Point from, Point to);
  // The places where the path turns, ending with its end.
  std::vector<Point> Search(const CellGrid& grid, Point from, Point to,
                            absl::FunctionRef<bool(Point)> close_enough);
  // Returns how many entries it queued.
  int Expand(const CellGrid& grid, Cell cell, uint32_t cost, Cell goal);
  std::vector<Point> Trace(Cell start, Cell end, Point end_place) const;

  Window window_;
  // For each cell, eight times its cost plus the direction it was entered in.
  std::vector<uint32_t> reached_;
  // The last search reached nothing outside this range, so only it is cleared.
  size_t first_reached_ = 0;
  size_t end_reached_ = 0;
  // A ring of stacks by estimated total cost, which one move raises by less
  // than the ring's size.
  std::array<std::vector<Cell>, 16> queue_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_PATHFINDER_H_
