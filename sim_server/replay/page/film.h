#ifndef SIM_SERVER_REPLAY_PAGE_FILM_H_
#define SIM_SERVER_REPLAY_PAGE_FILM_H_

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "common/ids.h"
#include "common/picture/geometry.h"
#include "retake/v1/snapshot.pb.h"
#include "retake/v1/verdict.pb.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/playthrough.h"

namespace retake {

// At most `count` ticks up to `last`. They cover the whole run, and crowd
// towards the failure, which is always among them.
std::set<Tick> FilmTicks(Tick last, std::optional<Tick> failure, size_t count);

// The entities that a failure seems to be about, in groups, likeliest first.
std::vector<std::vector<EntityId>> Suspects(const v1::Verdict& verdict,
                                            Tick failure,
                                            std::span<const v1::Input> inputs,
                                            std::span<const v1::Event> events);

// Keeps scenes until it is known where to look, and then draws them.
class Film {
 public:
  // By tick.
  void Keep(Tick tick, v1::Scene scene);

  // Rings the first of these groups that can be seen by the failure, and adds
  // a close-up of it.
  void Focus(std::span<const std::vector<EntityId>> suspects, Tick failure);

  // A Film of web/data.d.ts, with pictures of `size` pixels.
  absl::StatusOr<JsonValue> Develop(int size) &&;

 private:
  struct Shot {
    Tick tick;
    // Without terrain, if that is the same as in the shot before.
    v1::Scene scene;
  };

  std::vector<Shot> shots_;
  std::string terrain_bytes_;
  std::vector<EntityId> ringed_;
  std::optional<picture::Vec> centre_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_FILM_H_
