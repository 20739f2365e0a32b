#ifndef SIM_SERVER_RTS_MISSION_NAMED_ROWS_H_
#define SIM_SERVER_RTS_MISSION_NAMED_ROWS_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/rts/state/mission.h"
#include "sim_server/rts/state/table.h"

// Finds and adds rows in the tables that triggers fill.
namespace retake::rts {

template <NamedTable Table>
Row RowNamed(Table& table, std::string_view name) {
  const Row row = FindOrAddRow(table, IdOfName(name));
  if (table.name[row] != name) table.name.Edit()[row] = name;
  return row;
}

inline absl::Status CheckLength(std::string_view what, std::string_view text,
                                size_t most) {
  if (text.size() <= most) return absl::OkStatus();
  return BadInput("the {} {} has {} bytes, and the most is {}", what,
                  Quoted(text), text.size(), most);
}

// As RowNamed, for a table that holds at most `most` of `what`.
template <NamedTable Table>
absl::StatusOr<Row> RowNamedWithin(Table& table, std::string_view name,
                                   std::string_view what, size_t most) {
  RETURN_IF_ERROR(CheckLength("name", name, kMaxNameBytes));
  if (RowCount(table) >= most && !FindRow(table, IdOfName(name))) {
    return BadInput("there is no room for {}: a game holds at most {} {}",
                    Quoted(name), most, what);
  }
  return RowNamed(table, name);
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_NAMED_ROWS_H_
