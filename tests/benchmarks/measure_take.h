#ifndef TESTS_BENCHMARKS_MEASURE_TAKE_H_
#define TESTS_BENCHMARKS_MEASURE_TAKE_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/game/game.h"

namespace retake::benchmarks {

struct Workload {
  v1::Scenario scenario;
  // Given at tick 0.
  std::vector<v1::Order> orders;
  Tick ticks = 0;
};

// Times are in milliseconds, and sizes in bytes.
struct Figures {
  size_t entities_at_start = 0;
  size_t entities_at_end = 0;
  // One for each tick, with no hashing, recording or checkpoints.
  std::vector<double> bare_ticks;
  // The whole take, through the server.
  double recording = 0;
  // One for each seek, from the request to the parsed scene.
  std::vector<double> seeks;
  // For the same ticks: Init, and bare steps from there.
  std::vector<double> cold_replays;
  size_t checkpoints = 0;
  size_t raw_bytes = 0;
  size_t stored_bytes = 0;
};

// Records the workload on a new server with its own store, and seeks in it over
// a Unix socket. Fails if a seek gives another hash than the recording has.
absl::StatusOr<Figures> MeasureTake(const Game& game, const Workload& workload);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_MEASURE_TAKE_H_
