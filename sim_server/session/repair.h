#ifndef SIM_SERVER_SESSION_REPAIR_H_
#define SIM_SERVER_SESSION_REPAIR_H_

#include <cstdint>
#include <optional>

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// The designer's answers to invalid states.
namespace retake {

absl::Status AcceptAll(Workspace& space);

// Forks a take at the last valid state, or at the one accepted, to play by
// hand.
absl::Status ResimulateByHand(Workspace& space, std::optional<Tick> from);

// Re-simulates one take with its recorded inputs, a slice at a time. Other
// commands may run between the slices.
class Resimulation {
 public:
  // Goes on from the last valid state.
  static Resimulation OfDoubtful(const Workspace& space);
  // Accepts the state at `from`, and goes on from it.
  static absl::StatusOr<Resimulation> From(Workspace& space, Tick from);

  absl::StatusOr<Outcome> Continue(Workspace& space, Deadline deadline);

  bool done() const { return progress_.done() >= progress_.total(); }
  const v1::Progress& progress() const { return progress_; }

 private:
  explicit Resimulation(uint64_t take) : take_(take) {}

  uint64_t take_;
  std::optional<v1::Chain> accepted_;
  std::optional<Tick> first_;
  v1::Progress progress_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPAIR_H_
