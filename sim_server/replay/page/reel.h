#ifndef SIM_SERVER_REPLAY_PAGE_REEL_H_
#define SIM_SERVER_REPLAY_PAGE_REEL_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/picture/image.h"
#include "sim_server/replay/json_line.h"

namespace retake {

// Pictures of one view, as WebP in base64. Little changes from one to the next,
// so each is a backdrop and a transparent sheet to lay over it.
class Reel {
 public:
  absl::Status Add(const Image& picture);
  // A Reel of web/data.d.ts.
  JsonValue ToValue() const;

 private:
  Image backdrop_;
  std::vector<std::string> backdrops_;
  JsonValue frames_ = JsonValue::array();
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_REEL_H_
