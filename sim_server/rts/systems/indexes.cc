#include "sim_server/rts/systems/indexes.h"

#include "absl/container/flat_hash_map.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/systems/crowd.h"

namespace retake::rts {
namespace {

void IndexUnits(Context& context) {
  constexpr int kSightCellBits = 14;
  const Units& units = context.state.units;
  context.unit_stats.resize(RowCount(units));
  context.unit_entries.resize(RowCount(units));
  // Saves logging a player's technologies once for each unit.
  absl::flat_hash_map<uint64_t, const Stats*> known;
  for (Row row = 0; row < RowCount(units); ++row) {
    const Stats*& stats =
        known[uint64_t{units.player[row]} << 32 | units.template_key[row]];
    if (stats == nullptr) stats = &context.UnitStats(row);
    context.unit_stats[row] = stats;
    context.unit_entries[row] = {units.position[row], row, CrowdRadius(*stats),
                                 units.player[row]};
  }
  context.sight_grid.Rebuild(context.unit_entries, kSightCellBits);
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
