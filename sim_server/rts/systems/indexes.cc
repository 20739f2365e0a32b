#include "sim_server/rts/systems/indexes.h"

#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/state/type_memo.h"
#include "sim_server/rts/systems/crowd.h"

namespace retake::rts {
namespace {

void IndexUnits(Context& context) {
  const Units& units = context.state.units;
  context.unit_stats.resize(RowCount(units));
  context.unit_entries.resize(RowCount(units));
  // Saves logging a player's technologies once for each unit.
  TypeMemo<const Stats*> known;
  for (Row row = 0; row < RowCount(units); ++row) {
    const Stats* stats = known.Get(units.template_key[row], units.player[row],
                                   [&] { return &context.UnitStats(row); });
    context.unit_stats[row] = stats;
    context.unit_entries[row] = {units.position[row], row, CrowdRadius(*stats),
                                 units.player[row]};
  }
  context.unit_rows.Learn(units.id);
  context.sight_indexed = false;
  context.units_indexed = true;
}

}  // namespace

void RefreshIndexes(Context& context) {
  context.sites.Refresh(context.state, context.statics);
  if (!context.units_indexed) IndexUnits(context);
}

void RemoveEntities(Context& context, std::span<const EntityId> ids) {
  RemoveObjects(context.state, ids);
  context.units_indexed = false;
}

void ChangeOwner(Context& context, EntityId id, PlayerNumber player) {
  SetOwner(context.state, id, player);
  context.units_indexed = false;
}

}  // namespace retake::rts
