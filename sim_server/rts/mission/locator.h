#ifndef SIM_SERVER_RTS_MISSION_LOCATOR_H_
#define SIM_SERVER_RTS_MISSION_LOCATOR_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "sim_server/rts/mission/census.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// Where everything is while triggers run. Each part is worked out when it is
// first asked for.
class Locator {
 public:
  // Where each unit stood before this step's movement.
  struct Origins {
    // By the units' rows. A new unit has not moved.
    std::vector<Point> places;
    // The most that any has moved along an axis.
    int32_t longest_move = 0;
  };

  void NoteStartOfStep(const Units& units);
  // To be called after units come, go, move or change sides.
  void ForgetUnits() { units_counted_ = origins_found_ = false; }

  const Census& Of(const Units& units, const Terrain& terrain);
  const Census& Of(const Sites& sites, const Terrain& terrain) {
    return sites_.Of(sites, terrain);
  }
  const Census& Of(const Decorations& decorations, const Terrain& terrain) {
    return decorations_.Of(decorations, terrain);
  }
  const Origins& OriginsOf(const Units& units);

 private:
  // Notices changes by the columns' digests.
  class SteadyCensus {
   public:
    const Census& Of(const Objects<SharedColumn>& table,
                     const Terrain& terrain);

   private:
    std::optional<uint64_t> digest_;
    Census census_;
  };

  std::vector<EntityId> starting_ids_;
  std::vector<Point> starting_places_;
  bool units_counted_ = false;
  bool origins_found_ = false;
  Census units_;
  Origins origins_;
  SteadyCensus sites_;
  SteadyCensus decorations_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_LOCATOR_H_
