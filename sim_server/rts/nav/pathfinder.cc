#include "sim_server/rts/nav/pathfinder.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <span>

namespace retake::rts {
namespace {

constexpr uint32_t kStraightCost = 5;
constexpr uint32_t kDiagonalCost = 7;
constexpr uint32_t kUnreached = std::numeric_limits<uint32_t>::max();
// Diagonal 4 + i lies between straight moves i and i + 1.
constexpr std::array<Cell, 8> kMoves = {
    {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
constexpr int32_t kWindowMargin = 20'000;
// Straight runs also offer a corner this often, for pulling to choose from.
constexpr int kCellsBetweenCorners = 6;

uint32_t OctileCost(Cell a, Cell b) {
  const uint32_t x = std::abs(a.x - b.x);
  const uint32_t z = std::abs(a.z - b.z);
  return kStraightCost * std::max(x, z) +
         (kDiagonalCost - kStraightCost) * std::min(x, z);
}

// The index of the last of the leading `corners` that `from` sees.
size_t LastInSight(const CellGrid& grid, Point from,
                   std::span<const Point> corners) {
  size_t last = 0;
  while (last + 1 < corners.size() && grid.Clear(from, corners[last + 1])) {
    ++last;
  }
  return last;
}

}  // namespace

std::vector<Point> Pathfinder::Find(const CellGrid& grid, Point from,
                                    Point to) {
  if (grid.Clear(from, to)) return {to};
  window_ = {{0, 0}, {grid.side() - 1, grid.side() - 1}};
  return TautPath(grid, from, to);
}

std::vector<Point> Pathfinder::FindNearby(const CellGrid& grid, Point from,
                                          Point to) {
  window_ = WindowRound(grid, from, to);
  return TautPath(grid, from, to);
}

Pathfinder::Window Pathfinder::WindowRound(const CellGrid& grid, Point from,
                                           Point to) {
  return {grid.CellAt({std::min(from.x, to.x) - kWindowMargin,
                       std::min(from.z, to.z) - kWindowMargin}),
          grid.CellAt({std::max(from.x, to.x) + kWindowMargin,
                       std::max(from.z, to.z) + kWindowMargin})};
}

std::vector<Point> Pathfinder::TautPath(const CellGrid& grid, Point from,
                                        Point to) {
  const std::vector<Point> corners =
      Search(grid, from, to, [](Point) { return false; });
  std::vector<Point> path;
  for (std::span<const Point> rest = corners; !rest.empty();) {
    const size_t last = LastInSight(grid, from, rest);
    from = path.emplace_back(rest[last]);
    rest = rest.subspan(last + 1);
  }
  return path;
}

std::optional<Point> Pathfinder::FirstCornerNearby(
    const CellGrid& grid, Point from, Point to,
    absl::FunctionRef<bool(Point)> close_enough) {
  window_ = WindowRound(grid, from, to);
  const std::vector<Point> corners = Search(grid, from, to, close_enough);
  if (corners.empty()) return std::nullopt;
  return corners[LastInSight(grid, from, corners)];
}

std::vector<Point> Pathfinder::Search(
    const CellGrid& grid, Point from, Point to,
    absl::FunctionRef<bool(Point)> close_enough) {
  const Cell start = grid.CellAt(from);
  const Cell goal = grid.CellAt(to);
  std::fill(reached_.data() + first_reached_, reached_.data() + end_reached_,
            kUnreached);
  reached_.resize(std::max(reached_.size(), window_.IndexOf(window_.high) + 1),
                  kUnreached);
  first_reached_ = window_.IndexOf(start);
  end_reached_ = first_reached_ + 1;
  for (std::vector<Cell>& stack : queue_) stack.clear();
  uint32_t estimate = OctileCost(start, goal);
  reached_[window_.IndexOf(start)] = 0;
  queue_[estimate % queue_.size()].push_back(start);
  for (int64_t queued = 1; queued > 0; --queued) {
    while (queue_[estimate % queue_.size()].empty()) ++estimate;
    std::vector<Cell>& stack = queue_[estimate % queue_.size()];
    const Cell cell = stack.back();
    stack.pop_back();
    const uint32_t cost = reached_[window_.IndexOf(cell)] / kMoves.size();
    // A cheaper way here was found after this entry was queued.
    if (cost + OctileCost(cell, goal) != estimate) continue;
    if (cell == goal) return Trace(start, cell, to);
    if (close_enough(cell.centre())) return Trace(start, cell, cell.centre());
    queued += Expand(grid, cell, cost, goal);
  }
  return {};
}

int Pathfinder::Expand(const CellGrid& grid, Cell cell, uint32_t cost,
                       Cell goal) {
  std::array<bool, 8> open{};
  int queued = 0;
#pragma GCC unroll 8
  for (uint32_t move = 0; move < kMoves.size(); ++move) {
    const Cell next = {cell.x + kMoves[move].x, cell.z + kMoves[move].z};
    const bool diagonal = move >= 4;
    open[move] = (diagonal ? open[move % 4] && open[(move + 1) % 4]
                           : window_.Contains(next)) &&
                 grid.Open(next);
    if (!open[move]) continue;
    const uint32_t total = cost + (diagonal ? kDiagonalCost : kStraightCost);
    const size_t index = window_.IndexOf(next);
    uint32_t& reached = reached_[index];
    if (total >= reached / kMoves.size()) continue;
    reached = total * kMoves.size() + move;
    first_reached_ = std::min(first_reached_, index);
    end_reached_ = std::max(end_reached_, index + 1);
    queue_[(total + OctileCost(next, goal)) % queue_.size()].push_back(next);
    ++queued;
  }
  return queued;
}

std::vector<Point> Pathfinder::Trace(Cell start, Cell end,
                                     Point end_place) const {
  std::vector<Point> corners = {end_place};
  std::optional<uint32_t> move_after;
  int run = 0;
  for (Cell cell = end; cell != start;) {
    const uint32_t move = reached_[window_.IndexOf(cell)] % kMoves.size();
    if (move != move_after || ++run == kCellsBetweenCorners) {
      if (cell.centre() != end_place) corners.push_back(cell.centre());
      run = 0;
    }
    move_after = move;
    cell = {cell.x - kMoves[move].x, cell.z - kMoves[move].z};
  }
  std::reverse(corners.begin(), corners.end());
  return corners;
}

}  // namespace retake::rts
