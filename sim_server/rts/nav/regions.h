#ifndef SIM_SERVER_RTS_NAV_REGIONS_H_
#define SIM_SERVER_RTS_NAV_REGIONS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim_server/rts/nav/cell_grid.h"

namespace retake::rts {

// Labels the connected parts of a grid's open cells, a run of cells at a time.
class Regions {
 public:
  // Only good for comparing: an edit anywhere may renumber the regions.
  using Label = uint32_t;

  explicit Regions(const CellGrid& grid);

  // Nothing for a blocked cell.
  std::optional<Label> At(Cell cell) const;

  // The cell of `region` that is nearest to `cell`. With no region, the
  // nearest open cell, if there is one.
  std::optional<Cell> Nearest(Cell cell, std::optional<Label> region) const;

 private:
  struct Run {
    int32_t begin;
    int32_t end;
    Label label;
  };

  std::span<const Run> RunsOf(int32_t z) const {
    return {runs_.data() + first_run_[z], runs_.data() + first_run_[z + 1]};
  }
  Label Root(Label label);
  void JoinToRowBefore(int32_t z);

  std::vector<Run> runs_;
  // For each row, and for one past the last.
  std::vector<uint32_t> first_run_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_REGIONS_H_
