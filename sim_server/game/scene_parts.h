#ifndef SIM_SERVER_GAME_SCENE_PARTS_H_
#define SIM_SERVER_GAME_SCENE_PARTS_H_

#include "retake/v1/snapshot.pb.h"

namespace retake {

// Fills `scene.templates` for the objects in `scene`. An object whose template
// has been deleted from `statics` gets a plain view named "unknown".
void AddTemplateViews(const v1::Scenario& statics, v1::Scene& scene);

}  // namespace retake

#endif  // SIM_SERVER_GAME_SCENE_PARTS_H_
