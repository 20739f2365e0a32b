#ifndef SIM_SERVER_RTS_STATE_TABLE_H_
#define SIM_SERVER_RTS_STATE_TABLE_H_

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "sim_server/rts/state/shared_column.h"

// A table is a struct of columns of equal length, sorted by its column `id`.
// Its Columns(visit) calls visit(name, member pointer, quantity) for each one.
namespace retake::rts {

// Holds only until rows are inserted or erased.
using Row = uint32_t;

template <typename Table>
Row RowCount(const Table& table) {
  return table.id.size();
}

// The first row whose id is not below `id`.
template <typename Table>
Row LowerBound(const Table& table, uint64_t id) {
  const std::vector<uint64_t>& ids = Values(table.id);
  if (ids.empty()) return 0;
  // Ids are random, so a search that branches would mispredict at every step.
  Row first = 0;
  for (Row count = ids.size(); count > 1; count -= count / 2) {
    first += ids[first + count / 2 - 1] < id ? count / 2 : 0;
  }
  return first + (ids[first] < id ? 1 : 0);
}

template <typename Table>
std::optional<Row> FindRow(const Table& table, uint64_t id) {
  const Row row = LowerBound(table, id);
  if (row == RowCount(table) || table.id[row] != id) return std::nullopt;
  return row;
}

// The rows below `count` that pass `test`. Rows lie in random order, so this is
// quicker than a branch in the loop that uses them.
std::vector<Row> RowsWhere(Row count, auto test) {
  std::vector<Row> rows(count);
  Row kept = 0;
  for (Row row = 0; row < count; ++row) {
    rows[kept] = row;
    kept += Row{test(row)};
  }
  rows.resize(kept);
  return rows;
}

// Adds a row of zeros at the end, in a table that is being gathered for
// InsertRows.
template <typename Table>
Row AppendRow(Table& table, uint64_t id) {
  Table::Columns(
      [&](auto, auto column, auto) { Edit(table.*column).emplace_back(); });
  Edit(table.id).back() = id;
  return RowCount(table) - 1;
}

// Merges in the rows of `added`, which may be in any order. A row whose id is
// already taken is left out.
template <typename Table>
void InsertRows(Table& table, const Table& added) {
  std::vector<Row> order(RowCount(added));
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Row a, Row b) { return added.id[a] < added.id[b]; });
  struct Move {
    Row source;
    Row before;
  };
  std::vector<Move> moves;
  for (const Row source : order) {
    const uint64_t id = added.id[source];
    const bool repeated = !moves.empty() && added.id[moves.back().source] == id;
    if (!repeated && !FindRow(table, id)) {
      moves.push_back({source, LowerBound(table, id)});
    }
  }
  if (moves.empty()) return;
  Table::Columns([&](auto, auto column, auto) {
    auto& values = Edit(table.*column);
    Row end = values.size();
    values.resize(end + moves.size());
    auto* data = values.data();
    for (size_t shift = moves.size(); shift > 0; --shift) {
      const Move& move = moves[shift - 1];
      std::move_backward(data + move.before, data + end, data + end + shift);
      data[move.before + shift - 1] = (added.*column)[move.source];
      end = move.before;
    }
  });
}

// Adds a row of zeros if the id has none.
template <typename Table>
Row FindOrAddRow(Table& table, uint64_t id) {
  if (const std::optional<Row> row = FindRow(table, id)) return *row;
  Table added;
  AppendRow(added, id);
  InsertRows(table, added);
  return LowerBound(table, id);
}

// `rows` must ascend.
template <typename Table>
void EraseRows(Table& table, std::span<const Row> rows) {
  if (rows.empty()) return;
  Table::Columns([&](auto, auto column, auto) {
    auto& values = Edit(table.*column);
    auto* data = values.data();
    for (size_t i = 0; i < rows.size(); ++i) {
      const Row end = i + 1 < rows.size() ? rows[i + 1] : values.size();
      std::move(data + rows[i] + 1, data + end, data + rows[i] - i);
    }
    values.resize(values.size() - rows.size());
  });
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_TABLE_H_
