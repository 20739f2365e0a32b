#include "sim_server/rts/nav/regions.h"

#include <algorithm>
#include <limits>

namespace retake::rts {

Regions::Regions(const CellGrid& grid) : first_run_{0} {
  for (int32_t z = 0; z < grid.side(); ++z) {
    for (int32_t x = grid.Next({0, z}, true); x < grid.side();) {
      const int32_t end = grid.Next({x, z}, false);
      runs_.push_back({x, end, static_cast<Label>(runs_.size())});
      x = grid.Next({end, z}, true);
    }
    first_run_.push_back(runs_.size());
    if (z > 0) JoinToRowBefore(z);
  }
  for (Run& run : runs_) run.label = Root(run.label);
}

Regions::Label Regions::Root(Label label) {
  while (runs_[label].label != label) {
    runs_[label].label = runs_[runs_[label].label].label;
    label = runs_[label].label;
  }
  return label;
}

void Regions::JoinToRowBefore(int32_t z) {
  uint32_t south = first_run_[z - 1];
  uint32_t north = first_run_[z];
  while (south < first_run_[z] && north < first_run_[z + 1]) {
    if (runs_[south].begin < runs_[north].end &&
        runs_[north].begin < runs_[south].end) {
      const Label a = Root(south);
      const Label b = Root(north);
      runs_[std::max(a, b)].label = std::min(a, b);
    }
    ++(runs_[south].end < runs_[north].end ? south : north);
  }
}

std::optional<Regions::Label> Regions::At(Cell cell) const {
  const std::span<const Run> runs = RunsOf(cell.z);
  const auto found =
      std::partition_point(runs.begin(), runs.end(),
                           [&](const Run& run) { return run.end <= cell.x; });
  if (found == runs.end() || found->begin > cell.x) return std::nullopt;
  return found->label;
}

std::optional<Cell> Regions::Nearest(Cell cell,
                                     std::optional<Label> region) const {
  const auto rows = static_cast<int32_t>(first_run_.size() - 1);
  std::optional<Cell> nearest;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (int32_t away = 0; away < rows && Square(away) < least; ++away) {
    for (const int32_t z : {cell.z - away, cell.z + away}) {
      if (z < 0 || z >= rows) continue;
      for (const Run& run : RunsOf(z)) {
        const int32_t x = std::clamp(cell.x, run.begin, run.end - 1);
        const int64_t distance = Square(x - cell.x) + Square(away);
        if (distance < least && (!region || run.label == *region)) {
          least = distance;
          nearest = {x, z};
        }
      }
    }
  }
  return nearest;
}

}  // namespace retake::rts
