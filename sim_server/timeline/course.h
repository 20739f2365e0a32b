#ifndef SIM_SERVER_TIMELINE_COURSE_H_
#define SIM_SERVER_TIMELINE_COURSE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/timeline/frozen_take.h"

namespace retake {

// One run of states from tick 0, exactly as they were simulated: no later edit
// is patched in. It lives apart from its session, so on any thread.
class Course {
 public:
  // It has no states until it is lengthened.
  Course(GamePtr game, RevisionPtr scenario, const Journal& journal,
         CheckpointCache& checkpoints);
  // A chain of the session. It cannot be lengthened or handed over.
  Course(GamePtr game, const v1::Chain& chain, const SegmentTable& segments,
         const Document& document, const Journal& journal,
         CheckpointCache& checkpoints);
  Course(const Course&) = delete;
  Course& operator=(const Course&) = delete;
  // Erases the checkpoints of what it simulated, unless they are kept.
  ~Course();

  const Game& game() const { return *game_; }
  // The last tick that it has a state for.
  std::optional<Tick> reached() const;
  // A failure of the game ends the course, and is no error of Lengthen.
  const absl::Status& failure() const { return failure_; }

  absl::Status Lengthen(Tick to, std::span<const v1::Input> inputs,
                        const Pulse& pulse);

  // Of every tick reached, from before its interventions.
  absl::StatusOr<std::vector<uint64_t>> Hashes() const;
  absl::StatusOr<std::vector<v1::Event>> EventsUpTo(Tick last) const;
  // Both are valid until the next call.
  absl::StatusOr<const World*> StateAt(Tick tick);
  absl::StatusOr<Shown> Show(Tick tick, std::span<const v1::Input> inputs);

  // Gives the states to `take`, whose recording must be the one that they were
  // simulated with. `revision` is the scenario's number in that session, or
  // kForeignRevision.
  void HandOver(const Take& take, uint64_t revision, Timeline& timeline,
                Journal& journal) const;
  // Once that is stored.
  void KeepCheckpoints() { kept_ = true; }

 private:
  const Segment& SegmentAt(Tick tick) const;

  GamePtr game_;
  CheckpointCache& checkpoints_;
  // Takes the document's records, which the session must not get.
  Journal discarded_;
  Document document_;
  Journal journal_;
  SegmentTable segments_;
  Projector projector_;
  // Its leaf is 0 while there are no states.
  v1::Chain chain_;
  // Those of its own ticks, which are not in the store to be listed.
  std::vector<v1::Event> new_events_;
  absl::Status failure_;
  bool kept_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_COURSE_H_
