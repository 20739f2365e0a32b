#ifndef SIM_SERVER_REPLAY_CLIP_CLIP_H_
#define SIM_SERVER_REPLAY_CLIP_CLIP_H_

#include <filesystem>
#include <optional>
#include <string>

#include "common/picture/top_down.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct ClipRequest {
  std::filesystem::path replay;
  // Times, as they were typed. Absent: the replay's start, and its end.
  std::optional<std::string> from;
  std::optional<std::string> to;
  PictureOptions picture = {.size = 480, .crop = std::nullopt};
  // Game seconds a second. Absent: enough to keep the clip short.
  std::optional<double> speed;
  // Played in place of the replay's own.
  const v1::Scenario* scenario = nullptr;
};

struct Clip {
  struct Facts {
    Tick from = 0;
    Tick to = 0;
    uint32_t tick_ms = 0;
    uint32_t frames = 0;
    double speed = 1;
    bool cut_short = false;
    // Whether the game ended on another hash than the recorded one.
    bool departs = false;
  };

  Facts facts;
  std::string gif;
  // What happened to the game, if that ended the clip early.
  std::string mishap;
};

// Plays and draws in a child.
absl::StatusOr<Clip> MakeClip(const ClipRequest& request,
                              const GameMaker& make_game,
                              const ChildOptions& options);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_CLIP_H_
