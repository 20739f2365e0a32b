#ifndef SIM_SERVER_GAME_REMOTE_RENDERING_H_
#define SIM_SERVER_GAME_REMOTE_RENDERING_H_

#include "retake/v1/game.pb.h"
#include "sim_server/game/revision.h"

namespace retake {

// Fills in what a game left to its scenario, and refuses what could not be
// drawn.
absl::StatusOr<v1::Scene> SceneOf(v1::Rendering rendering,
                                  const Revision& revision);

// The fields of a game that names none: what a scene shows of its entities.
v1::StateFields FieldsOfScene(const v1::Scene& scene);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_RENDERING_H_
