#ifndef EDITOR_CLIENT_MODEL_TIMELINE_TAKE_LANES_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_TAKE_LANES_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "editor_client/model/timeline/refresher.h"
#include "editor_client/model/timeline/time_axis.h"

namespace retake::model {

// Something that the timeline shows at a tick.
struct Pin {
  // A cluster looks like the last of these that it holds.
  enum class Kind {
    kCheckpoint,
    kOrder,
    kIntervention,
    kCreated,
    kResearched,
    kDeath,
    kSkipped,
    kMessage,
    kTrigger,
    kObjective,
    kDefeat,
    kVictory
  };

  Tick tick;
  Kind kind;
  std::string text;
  // Of an order or intervention.
  uint64_t input = 0;
};

// Pins that are too close together to be drawn apart. Never empty.
using Cluster = std::span<const Pin>;

// Those in sight, each of at least so many pixels' worth of `pins`, which are
// sorted. Neither panning nor a longer take regroups them.
std::vector<Cluster> Clusters(std::span<const Pin> pins, const TimeAxis& axis,
                              double pixels);

// The checkpoints, inputs and events of the current take.
class TakeLanes {
 public:
  enum Lane { kCheckpoints, kInputs, kStory, kLosses, kGains, kLaneCount };

  explicit TakeLanes(Editor& editor);

  // By tick.
  std::span<const Pin> pins(Lane lane) const { return pins_[lane]; }

  Signal<> changed;

 private:
  using Pins = std::array<std::vector<Pin>, kLaneCount>;

  void FetchWhole(
      Lane lane, Refresher& refresher,
      absl::StatusOr<std::vector<Pin>> (*ask)(const client::Client&));
  void FetchEvents();

  Editor& editor_;
  Pins pins_;
  // The status for which the events were last fetched, without error.
  v1::SessionStatus events_of_;
  Refresher checkpoints_;
  Refresher inputs_;
  Refresher events_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_TAKE_LANES_H_
