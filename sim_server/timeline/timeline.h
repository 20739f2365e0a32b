#ifndef SIM_SERVER_TIMELINE_TIMELINE_H_
#define SIM_SERVER_TIMELINE_TIMELINE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim_server/document/document.h"
#include "sim_server/timeline/projector.h"
#include "sim_server/timeline/segments.h"
#include "sim_server/timeline/simulator.h"
#include "sim_server/timeline/survey.h"
#include "sim_server/timeline/takes.h"

namespace retake {

// The takes of a session and their states. docs/timeline.md gives the rules.
class Timeline {
 public:
  Timeline(const Game& game, Document& document, Journal& journal,
           CheckpointCache& checkpoints);

  absl::Status Load();

  TakeTable& takes() { return takes_; }
  const TakeTable& takes() const { return takes_; }
  const SegmentTable& segments() const { return segments_; }
  // Valid until the session next changes.
  const Survey& SurveyOf(const Take& take) const;

  // Whether its states can be shown as they are. A game without Patch shows
  // only valid ones, and so re-simulates to any other tick that is asked for.
  bool CanShow(const Stretch& stretch) const;
  // Every tick up to this one can be shown without new states.
  std::optional<Tick> LastReady(const Take& take) const;

  // A new take that shares the past up to `tick`, and ends there.
  const Take& Fork(const Take& take, Tick tick);

  // Valid until the next call that simulates or shows.
  absl::StatusOr<Shown> Show(const Take& take, Tick tick);

  // The same for private playheads, which leaves the shared one's world warm.
  absl::StatusOr<Shown> ShowAside(const Take& take, Tick tick);
  // Equal whenever showing would give the same state and picture.
  absl::StatusOr<uint64_t> SourceOf(const Take& take, Tick tick);
  // What Show would give if `revision` were today's. A game without Patch shows
  // today's.
  absl::StatusOr<std::unique_ptr<World>> Project(const Take& take, Tick tick,
                                                 const RevisionPtr& revision);

  // Does a little towards the states that the playheads seem bound for. False
  // if there is nothing to do.
  bool Prefetch() { return playhead_.Prefetch() || aside_.Prefetch(); }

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

  // Takes in a segment that the check simulated, and whose records are in the
  // journal, as true up to `last`.
  void Adopt(const Take& take, const Segment& segment, Tick last);

  // Takes in a root segment that was simulated apart from the session, and
  // whose records are in the journal. Its status follows from its basis, as any
  // does.
  void Import(const Take& take, Segment segment);

  // The hash of every tick in [first, last], which are valid, after its
  // interventions.
  absl::StatusOr<std::vector<uint64_t>> TrueHashes(const Take& take, Tick first,
                                                   Tick last);
  // The saved state at a valid tick, from before its interventions.
  absl::StatusOr<std::string> TrueState(const Take& take, Tick tick);

  // Erases the segments, acceptances and checkpoints that no take names.
  void Sweep();

  // Frees the warm worlds.
  void Release();
  // Drops every state and keeps every recording.
  void ForgetStates();

 private:
  // Simulates, if need be, until some chain holds `tick`. Returns the one
  // shown.
  absl::StatusOr<int> ChainAt(const Take& take, Tick tick);
  absl::StatusOr<const Segment*> SegmentAt(const Take& take, Tick tick);
  absl::StatusOr<Outcome> Extend(const Take& take, int chain, Tick to,
                                 Simulator& simulator, Deadline deadline);
  absl::Status AddRootChain(const Take& take, Simulator& simulator);

  const bool patches_;
  Document& document_;
  const Journal& journal_;
  CheckpointCache& checkpoints_;
  SegmentTable segments_;
  TakeTable takes_;
  // Apart, so that seeking and re-simulating do not undo each other's work.
  Projector playhead_;
  Projector aside_;
  Simulator resimulator_;
  // By take. They hold while `surveyed_at_` is the count of changes.
  mutable std::map<uint64_t, Survey> surveys_;
  mutable uint64_t surveyed_at_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_TIMELINE_H_
