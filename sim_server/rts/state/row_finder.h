#ifndef SIM_SERVER_RTS_STATE_ROW_FINDER_H_
#define SIM_SERVER_RTS_STATE_ROW_FINDER_H_

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim_server/rts/state/table.h"

namespace retake::rts {

// FindRow, without a search for most ids. It holds only hints, and checks them,
// so being out of date costs time and changes no answer.
class RowFinder {
 public:
  void Learn(std::span<const uint64_t> ids) {
    const int bits = std::bit_width(2 * ids.size() + 1);
    shift_ = 64 - bits;
    hints_.resize(size_t{1} << bits);
    for (Row row = ids.size(); row-- > 0;) hints_[ids[row] >> shift_] = row;
  }

  template <typename Table>
  std::optional<Row> Find(const Table& table, uint64_t id) const {
    const std::vector<uint64_t>& ids = Values(table.id);
    Row row = hints_[id >> shift_];
    if (row + 1 < ids.size()) {
      row += ids[row] < id ? 1 : 0;
      if (ids[row] == id) return row;
    }
    return FindRow(table, id);
  }

 private:
  int shift_ = 63;
  // For the leading bits of an id, the first row that had them.
  std::vector<Row> hints_ = {0, 0};
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_ROW_FINDER_H_
