#ifndef TESTS_SUPPORT_SCENES_H_
#define TESTS_SUPPORT_SCENES_H_

#include <cstdint>

#include "retake/v1/snapshot.pb.h"

namespace retake {

// Grass at height 0, two metres above the water.
inline v1::Scene FlatScene(int tiles) {
  v1::Scene scene;
  v1::Terrain& terrain = *scene.mutable_terrain();
  terrain.set_tiles(tiles);
  terrain.set_water_level(-2);
  terrain.mutable_heights()->Resize((tiles + 1) * (tiles + 1), 0);
  terrain.mutable_ground()->Resize(tiles * tiles, v1::GROUND_GRASS);
  return scene;
}

// One row of v1::ObjectColumns.
struct SceneObject {
  void AppendTo(v1::ObjectColumns& columns) const {
    columns.add_id(id);
    columns.add_template_(template_key);
    columns.add_player(player);
    columns.add_x(x);
    columns.add_z(z);
    columns.add_angle(angle);
    columns.add_health(health);
    columns.add_full_health(full_health);
    columns.add_unbuilt(unbuilt);
  }

  uint64_t id = 1;
  uint32_t template_key = 0;
  uint32_t player = 0;
  int32_t x = 0;
  int32_t z = 0;
  uint32_t angle = 0;
  uint32_t health = 0;
  uint32_t full_health = 0;
  uint32_t unbuilt = 0;
};

}  // namespace retake

#endif  // TESTS_SUPPORT_SCENES_H_
