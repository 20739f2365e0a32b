#ifndef SIM_SERVER_RTS_EDITS_OBJECTS_H_
#define SIM_SERVER_RTS_EDITS_OBJECTS_H_

#include <span>
#include <vector>

#include "sim_server/rts/state/state.h"

// Finds and changes objects by id, whichever table holds them.
namespace retake::rts {

// Calls visit(table, row) if the object exists, and says whether it does.
bool WithObject(State& state, EntityId id, auto&& visit) {
  const auto in = [&](auto& table) {
    const std::optional<Row> row = FindRow(table, id);
    if (row) visit(table, *row);
    return row.has_value();
  };
  return in(state.units) || in(state.sites) || in(state.decorations);
}

inline bool HasObject(State& state, EntityId id) {
  return WithObject(state, id, [](const auto&, Row) {});
}

// Leaves a shared column shared if the value is already there.
template <typename Column>
void Assign(Column& column, Row row, typename Column::value_type value) {
  if (column[row] != value) Edit(column)[row] = value;
}

// `ids` may be in any order, and may name objects that are gone. Queues are
// refunded.
void RemoveObjects(State& state, std::span<const EntityId> ids);

// A unit that changes sides drops its task, and a building refunds its queue.
void SetOwner(State& state, EntityId id, PlayerNumber player);
// A unit keeps its task, and finds its way from the new place.
void SetPosition(State& state, EntityId id, Point position);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_OBJECTS_H_
