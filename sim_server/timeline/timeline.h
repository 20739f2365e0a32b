#ifndef SIM_SERVER_TIMELINE_TIMELINE_H_
#define SIM_SERVER_TIMELINE_TIMELINE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim_server/document/document.h"
#include "sim_server/timeline/segments.h"
#include "sim_server/timeline/simulator.h"
#include "sim_server/timeline/survey.h"
#include "sim_server/timeline/takes.h"

namespace retake {

// A tick as the designer sees it: with today's map and interventions.
struct Shown {
  const World* world;
  uint64_t hash;
};

// The takes of a session and their states. docs/timeline.md gives the rules.
class Timeline {
 public:
  Timeline(const Game& game, Document& document, Journal& journal,
           CheckpointCache& checkpoints);

  absl::Status Load();

  TakeTable& takes() { return takes_; }
  const TakeTable& takes() const { return takes_; }
  const SegmentTable& segments() const { return segments_; }
  Survey SurveyOf(const Take& take) const;

  // A new take that shares the past up to `tick`, and ends there.
  const Take& Fork(const Take& take, Tick tick);

  // Valid until the next call that simulates or shows.
  absl::StatusOr<Shown> Show(const Take& take, Tick tick);

  // Lengthens the take towards `to`, from the state shown at its end.
  absl::StatusOr<Outcome> Record(const Take& take, Tick to, Deadline deadline);

  // Accepts the invalid states that ticks in [from, to] show.
  absl::Status Accept(const Take& take, Tick from, Tick to);

  // Adds a chain that ends with the state shown at `tick` or, without one, with
  // today's Init.
  absl::StatusOr<v1::Chain> BeginResimulation(const Take& take,
                                              std::optional<Tick> tick);
  // Lengthens such a chain towards the take's end.
  absl::StatusOr<Outcome> Resimulate(const Take& take, v1::Chain& chain,
                                     Deadline deadline);

  // The hash of every tick of a wholly valid take, after its interventions.
  absl::StatusOr<std::vector<uint64_t>> TrueHashes(const Take& take);

  // Frees the warm worlds.
  void Release();
  // Drops every state and keeps every recording.
  void ForgetStates();

 private:
  // Simulates, if need be, until some chain holds `tick`. Returns the one
  // shown.
  absl::StatusOr<int> ChainAt(const Take& take, Tick tick);
  absl::StatusOr<Outcome> Extend(const Take& take, int chain, Tick to,
                                 Simulator& simulator, Deadline deadline);
  absl::Status AddRootChain(const Take& take, Simulator& simulator);

  Document& document_;
  CheckpointCache& checkpoints_;
  SegmentTable segments_;
  TakeTable takes_;
  // Apart, so that seeking and re-simulating do not undo each other's work.
  Simulator playhead_;
  Simulator resimulator_;
  std::unique_ptr<World> patched_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_TIMELINE_H_
