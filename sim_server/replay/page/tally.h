#ifndef SIM_SERVER_REPLAY_PAGE_TALLY_H_
#define SIM_SERVER_REPLAY_PAGE_TALLY_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/units.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/replay/json_line.h"

namespace retake {

// Each player's army, workers and resources over time.
class Tally {
 public:
  // `statics` tells which units gather, and must outlive this.
  explicit Tally(const v1::Scenario& statics) : statics_(statics) {}

  // By tick.
  void Count(Tick tick, const v1::Scene& scene);
  // A Tally of web/data.d.ts. It leaves out what nobody ever has.
  JsonValue ToValue() const;

 private:
  // For each player, a value for each tick.
  using Chart = std::map<uint32_t, std::vector<uint32_t>>;

  void Note(const std::string& chart, uint32_t player, uint32_t value);

  const v1::Scenario& statics_;
  std::vector<Tick> ticks_;
  std::map<uint32_t, v1::Player> players_;
  std::map<std::string, Chart> charts_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_TALLY_H_
