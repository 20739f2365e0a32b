#ifndef COMMON_PICK_INDEX_H_
#define COMMON_PICK_INDEX_H_

#include <optional>
#include <vector>

#include "common/ids.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

// Finds a scene's objects by place. It is a copy: the scene may change or go.
class PickIndex {
 public:
  explicit PickIndex(const v1::Scene& scene);

  // The object whose footprint holds the place, given in metres, or lies within
  // a metre of it. Entities win over decoration, and then the nearest centre.
  std::optional<EntityId> At(double x, double z) const;

 private:
  struct Footprint {
    double x;
    double z;
    double degrees;
    // Half of each side, or 0 if it is round.
    double half_width;
    double half_depth;
    // Of the circle round it.
    double radius;
    bool decoration;
    EntityId id;
  };

  // By x.
  std::vector<Footprint> footprints_;
  double widest_ = 0;
};

}  // namespace retake

#endif  // COMMON_PICK_INDEX_H_
