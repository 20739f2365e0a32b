#ifndef SIM_SERVER_REPLAY_PAGE_HAPPENINGS_H_
#define SIM_SERVER_REPLAY_PAGE_HAPPENINGS_H_

#include <span>

#include "common/units.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/timeline.pb.h"
#include "sim_server/replay/json_line.h"

namespace retake {

struct HappeningsWanted {
  // The timeline's last tick.
  Tick end_tick = 0;
  // The list keeps `most`: the story, and then those nearest to `around`.
  Tick around = 0;
  size_t most = 0;
};

// A Happenings of web/data.d.ts: inputs and events as one list, and how they
// all spread over the timeline.
JsonValue Happenings(std::span<const v1::Input> inputs,
                     std::span<const v1::Event> events,
                     const HappeningsWanted& wanted);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_HAPPENINGS_H_
