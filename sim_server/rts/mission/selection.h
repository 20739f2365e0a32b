#ifndef SIM_SERVER_RTS_MISSION_SELECTION_H_
#define SIM_SERVER_RTS_MISSION_SELECTION_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "retake/v1/mission.pb.h"
#include "sim_server/rts/systems/context.h"

// Finds entities by filter while triggers run. A filter's `entities` may be
// UUIDs or ids in hexadecimal. One whose region is gone matches nothing.
namespace retake::rts {

// Reads a UUID, or an id in hexadecimal.
std::optional<EntityId> ParseObjectId(std::string_view text);

// Ascending.
std::vector<EntityId> Select(Context& context, const v1::Filter& filter);

// May stop counting once it has reached `enough`.
size_t CountMatches(Context& context, const v1::Filter& filter, size_t enough);

// Whether an entity that matches was killed or destroyed in this step.
bool AnyDied(Context& context, const v1::Filter& filter);

enum class Way : uint8_t { kIn, kOut };
// The units that walked over the region's border in this step, ascending.
std::vector<EntityId> SelectCrossers(Context& context,
                                     const v1::Condition::Crossing& crossing,
                                     Way way);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_SELECTION_H_
