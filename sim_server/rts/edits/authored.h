#ifndef SIM_SERVER_RTS_EDITS_AUTHORED_H_
#define SIM_SERVER_RTS_EDITS_AUTHORED_H_

#include "retake/v1/scenario.pb.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

// Turns authored data into state. Init, Patch and Intervene all go through
// here, which is why they agree.
namespace retake::rts {

Terrain AuthoredTerrain(const v1::Terrain& terrain);
Lighting AuthoredLighting(const v1::Lighting& lighting);
Health AuthoredHealth(double hit_points);
inline Point AuthoredPlace(const v1::Entity& entity) {
  return PointAt(entity.x(), entity.z());
}

// Objects that are about to enter a state, all in one merge.
struct Arrivals {
  Units units;
  Sites sites;
  Decorations decorations;

  void Add(EntityId id, const v1::Entity& entity, v1::Kind kind);
  void Enter(State& state) const;
};

State InitialState(Statics& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_AUTHORED_H_
