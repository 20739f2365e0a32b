#ifndef SIM_SERVER_TIMELINE_IMPACT_STORY_H_
#define SIM_SERVER_TIMELINE_IMPACT_STORY_H_

#include <vector>

#include "common/ids.h"
#include "retake/v1/impact.pb.h"
#include "sim_server/game/game.h"

namespace retake {

// What happened in one run of a take, in enough detail to compare it with
// another.
class Story {
 public:
  struct Whereabouts {
    EntityId id;
    int32_t x;
    int32_t z;
  };
  // The units at one tick, by id.
  struct Sample {
    Tick tick;
    std::vector<Whereabouts> units;
  };

  // The ticks in [from, to] at which two runs are both sampled.
  static std::vector<Tick> SampleTicks(Tick from, Tick to);

  // Samples a world. Ticks must rise.
  absl::Status Observe(const World& world);

  const std::vector<Sample>& samples() const { return samples_; }
  // The last scene observed.
  const v1::Scene& ending() const { return ending_; }
  v1::Trail TrailOf(EntityId id) const;

  std::vector<v1::Event> events;

 private:
  std::vector<Sample> samples_;
  v1::Scene ending_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_IMPACT_STORY_H_
