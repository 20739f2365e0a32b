#include "sim_server/rts/mission/locator.h"

#include <algorithm>
#include <cstdlib>

namespace retake::rts {

void Locator::NoteStartOfStep(const Units& units) {
  starting_ids_ = units.id;
  starting_places_ = units.position;
}

const Census& Locator::Of(const Units& units, const Terrain& terrain) {
  if (!units_counted_) {
    units_.Take(units.template_key, units.player, units.position,
                terrain.side());
    units_counted_ = true;
  }
  return units_;
}

const Census& Locator::SteadyCensus::Of(const Objects<SharedColumn>& table,
                                        const Terrain& terrain) {
  const uint64_t digest = HashCombine(
      HashCombine(table.template_key.digest(), table.player.digest()),
      table.position.digest());
  if (digest_ != digest) {
    census_.Take(table.template_key.values(), table.player.values(),
                 table.position.values(), terrain.side());
    digest_ = digest;
  }
  return census_;
}

const Locator::Origins& Locator::OriginsOf(const Units& units) {
  if (origins_found_) return origins_;
  origins_found_ = true;
  origins_.places = units.position;
  origins_.longest_move = 0;
  Row old = 0;
  for (Row row = 0; row < RowCount(units); ++row) {
    const EntityId id = units.id[row];
    while (old < starting_ids_.size() && starting_ids_[old] < id) ++old;
    if (old == starting_ids_.size() || starting_ids_[old] != id) continue;
    origins_.places[row] = starting_places_[old];
    const Point move = units.position[row] - starting_places_[old];
    origins_.longest_move =
        std::max({origins_.longest_move, std::abs(move.x), std::abs(move.z)});
  }
  return origins_;
}

}  // namespace retake::rts
