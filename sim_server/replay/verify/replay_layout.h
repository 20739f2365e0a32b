#ifndef SIM_SERVER_REPLAY_VERIFY_REPLAY_LAYOUT_H_
#define SIM_SERVER_REPLAY_VERIFY_REPLAY_LAYOUT_H_

#include <string>
#include <string_view>
#include <vector>

#include "sim_server/replay/verify/playback.h"

namespace retake {

// What the parent must know of a replay, which only children unpack.
struct ReplayLayout {
  static ReplayLayout Of(const Replay& replay);

  // For the way from a child to its parent.
  std::string Encode() const;
  static ReplayLayout Decode(std::string_view bytes);

  Tick end_tick() const { return parts.back().to; }

  v1::Rules rules;
  bool has_expectations = false;
  std::vector<ReplayPart> parts = {{}};
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_REPLAY_LAYOUT_H_
