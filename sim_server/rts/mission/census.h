#ifndef SIM_SERVER_RTS_MISSION_CENSUS_H_
#define SIM_SERVER_RTS_MISSION_CENSUS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim_server/rts/state/state.h"

namespace retake::rts {

// One table's objects, sorted by place and tallied by template and owner, so
// that a filter costs little however many objects there are.
class Census {
 public:
  struct Group {
    TemplateKey template_key;
    PlayerNumber player;
    uint32_t size;
  };
  struct Member {
    Point position;
    Row row;
    uint32_t group;
  };

  void Take(std::span<const TemplateKey> templates,
            std::span<const PlayerNumber> players,
            std::span<const Point> positions, int32_t map_side);

  const std::vector<Group>& groups() const { return groups_; }

  // Calls visit(member), until it gives false, for at least those in the box.
  void Search(Point south_west, Point north_east, auto visit) const {
    for (int32_t z = CellOf(south_west.z); z <= CellOf(north_east.z); ++z) {
      const uint32_t end = first_[z * kCells + CellOf(north_east.x) + 1];
      for (uint32_t i = first_[z * kCells + CellOf(south_west.x)]; i < end;
           ++i) {
        if (!visit(members_[i])) return;
      }
    }
  }

 private:
  // Along each side of the map.
  static constexpr int32_t kCells = 64;

  int32_t CellOf(int32_t coordinate) const {
    return std::clamp(coordinate >> cell_bits_, 0, kCells - 1);
  }

  int cell_bits_ = 0;
  std::vector<Group> groups_;
  // Sorted by cell.
  std::vector<Member> members_;
  // For each cell, and for one past the last.
  std::vector<uint32_t> first_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_CENSUS_H_
