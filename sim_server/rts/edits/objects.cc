#include "sim_server/rts/edits/objects.h"

#include <algorithm>

#include "sim_server/rts/economy/production.h"
#include "sim_server/rts/state/unit_actions.h"

namespace retake::rts {

void RemoveObjects(State& state, std::span<const EntityId> ids) {
  const auto remove_from = [&](auto& table) {
    std::vector<Row> rows;
    for (const EntityId id : ids) {
      if (const auto row = FindRow(table, id)) rows.push_back(*row);
    }
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    EraseRows(table, rows);
  };
  remove_from(state.units);
  remove_from(state.sites);
  remove_from(state.decorations);
  remove_from(state.supplies);
  remove_from(state.producers);
  remove_from(state.foundations);
  remove_from(state.labours);
  for (const EntityId id : ids) CancelJobs(state, id);
}

void SetOwner(State& state, EntityId id, PlayerNumber player) {
  const std::optional<Row> unit = FindRow(state.units, id);
  if (unit && state.units.player[*unit] != player) Rest(state.units, *unit);
  const std::optional<Row> site = FindRow(state.sites, id);
  if (site && state.sites.player[*site] != player) CancelJobs(state, id);
  WithObject(state, id,
             [&](auto& table, Row row) { Assign(table.player, row, player); });
}

void SetPosition(State& state, EntityId id, Point position) {
  if (const auto unit = FindRow(state.units, id)) Halt(state.units, *unit);
  WithObject(state, id, [&](auto& table, Row row) {
    Assign(table.position, row, position);
  });
}

}  // namespace retake::rts
