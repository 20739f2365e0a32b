#ifndef SIM_SERVER_TIMELINE_FROZEN_TAKE_H_
#define SIM_SERVER_TIMELINE_FROZEN_TAKE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/timeline/projector.h"
#include "sim_server/timeline/timeline.h"

namespace retake {

// Called now and then during long work, with the ticks done and their total.
// An error ends the work.
using Pulse = std::function<absl::Status(Tick done, Tick total)>;

// A take as it stood at one moment, with the segments that it needs. It shares
// nothing that changes with its session, so long work on it can run on another
// thread and delay nobody.
class FrozenTake {
 public:
  // Ticks in [from, to] of one segment.
  struct Part {
    Tick from;
    Tick to;
    uint64_t segment;
    v1::TickStatus status;
  };

  FrozenTake(GamePtr game, const Take& take, const Timeline& timeline,
             const Document& document, const Journal& journal,
             CheckpointCache& checkpoints);
  FrozenTake(const FrozenTake&) = delete;
  FrozenTake& operator=(const FrozenTake&) = delete;

  const Game& game() const { return *game_; }
  const std::string& name() const { return name_; }
  const RevisionPtr& today() const { return document_.head(); }
  const InputList& inputs() const { return inputs_; }
  // The take's end, or the last tick that could be simulated.
  Tick end() const { return shown_.back().to; }
  std::optional<Tick> last_valid() const { return last_valid_; }
  // The worst status of the ticks in [from, to].
  v1::TickStatus StatusOf(Tick from, Tick to) const;

  // Valid until the next call. Going forwards tick by tick is quick.
  absl::StatusOr<Shown> Show(Tick tick);
  // What Show's hash would be without the tick's interventions.
  absl::StatusOr<uint64_t> HashBeforeInterventions(Tick tick);
  // That state, saved.
  absl::StatusOr<std::string> StateBeforeInterventions(Tick tick);
  // By tick, for the ticks in [from, to].
  absl::StatusOr<std::vector<v1::Event>> Events(Tick from, Tick to) const;

  // For the check and the audit, which simulate beside what is shown. What
  // they add stays in this object's journal.
  const Segment& SegmentAt(Tick tick) const;
  const SegmentTable& segments() const { return segments_; }
  const Journal& journal() const { return journal_; }
  CheckpointCache& checkpoints() const { return checkpoints_; }
  Simulator& truth() { return truth_; }
  // Every valid run of states of every chain, shown or not.
  const std::vector<Part>& valid_parts() const { return valid_; }

 private:
  void Collect(const SegmentTable& source, const v1::Chain& chain, Tick from,
               v1::TickStatus status, std::vector<Part>& parts);

  GamePtr game_;
  CheckpointCache& checkpoints_;
  Journal journal_;
  Document document_;
  SegmentTable segments_;
  std::string name_;
  InputList inputs_;
  std::optional<Tick> last_valid_;
  std::vector<Part> shown_;
  std::vector<Part> valid_;
  Projector projector_;
  Simulator truth_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_FROZEN_TAKE_H_
