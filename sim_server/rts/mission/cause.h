#ifndef SIM_SERVER_RTS_MISSION_CAUSE_H_
#define SIM_SERVER_RTS_MISSION_CAUSE_H_

#include <cstdint>
#include <string_view>

namespace retake::rts {

// The firing of a trigger on whose behalf something is tested or done.
struct Cause {
  std::string_view trigger;
  // How often the trigger had fired before.
  uint32_t firing = 0;
  // How many spawn effects this firing has applied. ApplyEffect counts it up.
  uint32_t ordinal = 0;
  // Tells the trigger's conditions and effects apart.
  uint64_t place = 0;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_CAUSE_H_
