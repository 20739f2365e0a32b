#ifndef SIM_SERVER_RTS_ECONOMY_LABOUR_H_
#define SIM_SERVER_RTS_ECONOMY_LABOUR_H_

#include <optional>

#include "sim_server/rts/systems/context.h"

// What gathering and construction share: getting units to their work.
namespace retake::rts {

Footprint FootprintOfSite(Context& context, Row site);

// Where a unit that starts at `from` can stand to work on `footprint`, if it
// can walk to such a place.
std::optional<Point> WorkPlace(const Context& context, Point from,
                               const Footprint& footprint);

// Changes a unit's task, and has it plan its way at its next turn.
void SwitchTask(Units& units, Row unit, Task task);

// Sets a unit to work on a site. Returns its row in State::labours.
Row StartLabour(State& state, Row unit, Task task, Row site);

enum class Approach : uint8_t { kThere, kOnTheWay, kNoWay };

// Routes a unit to a site, and halts it there. It plans only when the unit has
// reached the end of its route.
Approach ApproachSite(Context& context, Row unit, Row site);

// One tick of every unit that is at work. The units' rows stay as they are.
void RunLabours(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_LABOUR_H_
