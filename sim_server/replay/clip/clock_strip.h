#ifndef SIM_SERVER_REPLAY_CLIP_CLOCK_STRIP_H_
#define SIM_SERVER_REPLAY_CLIP_CLOCK_STRIP_H_

#include <string_view>

#include "common/picture/image.h"

namespace retake {

struct ClockFace {
  // In ASCII. The remark stands at the right, if there is room.
  std::string_view time;
  std::string_view remark;
  // How far the clip has come, from 0 to 1.
  double progress = 0;
};

// Adds a strip below a picture, with a clock and a progress bar.
void AddClockStrip(const ClockFace& face, Image& picture);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_CLOCK_STRIP_H_
