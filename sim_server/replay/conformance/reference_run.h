#ifndef SIM_SERVER_REPLAY_CONFORMANCE_REFERENCE_RUN_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_REFERENCE_RUN_H_

#include <memory>
#include <optional>
#include <vector>

#include "sim_server/replay/conformance/bench.h"

namespace retake::conformance {

// Where a world first left the reference run, which is on the left.
struct Departure {
  Tick tick = 0;
  Mismatch mismatch;
};

// How to step a world that is being compared.
struct Pace {
  // Each Step takes a seeded number of ticks, up to this.
  Tick longest = 1;
  // Whether to compare the hashes that Step reports.
  bool step_hashes = false;
  // Whether each call must log what the reference run logged for its ticks.
  bool reads = false;
};

inline constexpr Pace kBriskPace = {.longest = 60, .step_hashes = true};

// The specimen as a fresh game plays it: one world, one tick at a time, and
// with no call but Hash between the steps.
class ReferenceRun {
 public:
  using Outcome = absl::StatusOr<std::optional<Departure>>;

  // `game` is fresh.
  static absl::StatusOr<ReferenceRun> Record(Bench& bench, const Game& game);

  // The first tick of each key.
  const ReadLog& reads() const { return reads_; }
  uint64_t HashAt(Tick tick) const { return hashes_[tick]; }

  // Makes `world` with Init, and compares it.
  Outcome Start(const Game& game, const RevisionPtr& revision, const Pace& pace,
                std::unique_ptr<World>& world) const;
  // Plays on to tick `to`, or to the end of the Step that departs.
  Outcome Follow(World& world, Tick to, const Pace& pace) const;

  // Replaces a difference of hashes with a field of `world` that differs, if a
  // fresh game can show one.
  Departure Explained(Departure departure, const World& world) const;

  // Follows, and makes a finding of any departure. Says whether there was one.
  absl::StatusOr<bool> Departs(World& world, Tick to, const Pace& pace,
                               Rule rule, const Sides& sides) const;
  bool Report(const std::optional<Departure>& departure, const World& world,
              Rule rule, const Sides& sides) const;

 private:
  explicit ReferenceRun(Bench& bench) : bench_(&bench) {}

  // `played` took `world` to its tick from tick `first` - 1, or from nothing.
  Outcome Compare(const World& world, Tick first, const StepRecord& played,
                  const Pace& pace) const;
  std::optional<Departure> FindMissingRead(Tick first, Tick last,
                                           const ReadLog& logged) const;

  Bench* bench_;
  // By the tick that they reach.
  std::vector<StepRecord> steps_;
  std::vector<uint64_t> hashes_;
  ReadLog reads_;
};

// Plays the bench's inputs without looking.
absl::Status PlayOn(Bench& bench, World& world, Tick to);

// Compares hashes and saved bytes, and names a field if they differ.
absl::StatusOr<std::optional<Mismatch>> CompareWorlds(const World& expected,
                                                      const World& found);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_REFERENCE_RUN_H_
