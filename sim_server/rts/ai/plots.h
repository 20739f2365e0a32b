#ifndef SIM_SERVER_RTS_AI_PLOTS_H_
#define SIM_SERVER_RTS_AI_PLOTS_H_

#include <cstdint>
#include <optional>

#include "sim_server/rts/systems/context.h"

namespace retake::rts::ai {

// A place for a building that faces north, as near to `anchor` as may be but no
// nearer than `least`, and no further than `most`. An open lane runs all round
// it, so it parts no two places and walls nothing in. It can be walked to from
// `anchor`.
std::optional<Point> FindPlot(Context& context, const Stats& building,
                              Point anchor, int32_t least, int32_t most);

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_PLOTS_H_
