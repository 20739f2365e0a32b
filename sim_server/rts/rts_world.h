#ifndef SIM_SERVER_RTS_RTS_WORLD_H_
#define SIM_SERVER_RTS_RTS_WORLD_H_

#include <memory>

#include "sim_server/game/game.h"
#include "sim_server/rts/nav/navigation.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// `cache` must outlive the world and its clones.
std::unique_ptr<World> MakeWorld(State state, RevisionPtr revision,
                                 NavigationCache& cache);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_RTS_WORLD_H_
