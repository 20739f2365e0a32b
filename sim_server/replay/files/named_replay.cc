#include "sim_server/replay/files/named_replay.h"

#include <iostream>

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

absl::StatusOr<Replay> OpenNamedReplay(const std::string& file) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  absl::StatusOr<Replay> replay = ParseReplay(bytes);
  RETURN_IF_ERROR(At(file, replay.status()));
  if (replay->cut_short) {
    std::cerr << fmt::format(
        "retake-replay: warning: {} was cut short, and is read up to tick {}\n",
        Printable(file), replay->end_tick());
  }
  return replay;
}

}  // namespace retake
