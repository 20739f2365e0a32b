#ifndef SIM_SERVER_TIMELINE_SEGMENTS_H_
#define SIM_SERVER_TIMELINE_SEGMENTS_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/game/static_data.h"
#include "sim_server/store/journal.h"
#include "sim_server/timeline/basis.h"

namespace retake {

// A run of ticks simulated under one revision. It only ever grows. Its states
// are those from before each tick's interventions.
struct Segment {
  // A root owns its start; any other segment's start belongs to its parent.
  Tick first_owned() const { return parent == 0 ? 0 : start + 1; }

  uint64_t id = 0;
  uint64_t parent = 0;
  Tick start = 0;
  Tick end = 0;
  uint64_t revision_digest = 0;
  Basis basis;
};

// The ticks of a chain that one segment owns: from its first up to `last`.
struct Piece {
  const Segment* segment;
  Tick last;
};

// How many ticks from 0 two chains have the very same states for.
Tick SharedTicks(const std::vector<Piece>& a, const std::vector<Piece>& b);

// What simulating some more ticks of a segment gave.
struct Growth {
  ReadLog reads;
  // One for each new state, in order.
  std::vector<uint64_t> hashes;
  std::vector<v1::Event> events;
};

// The segments of a session. Hashes and events stay on disk, so opening does
// not depend on their number.
class SegmentTable {
 public:
  explicit SegmentTable(Journal& journal) : journal_(journal) {}

  absl::Status Load();

  const std::map<uint64_t, Segment>& all() const { return segments_; }
  const Segment& at(uint64_t id) const { return segments_.at(id); }

  // From the root to the leaf.
  std::vector<Piece> PiecesOf(const v1::Chain& chain) const;
  // The part of `chain` up to `tick`, whose leaf owns that tick.
  v1::Chain Cut(const v1::Chain& chain, Tick tick) const;

  // `first` holds the hash of the state at `start`.
  absl::StatusOr<const Segment*> Add(uint64_t parent, Tick start,
                                     uint64_t revision_number,
                                     const Revision& revision,
                                     const Growth& first);
  // `revision` has the segment's values; `inputs` is what the new ticks used.
  absl::Status Grow(uint64_t id, const Growth& growth, const Revision& revision,
                    std::span<const v1::Input> inputs);
  void Erase(uint64_t id);
  // Takes in a segment whose records the journal can already read.
  void Include(const Segment& segment) {
    segments_.emplace(segment.id, segment);
  }
  // The same for one that was simulated apart from the session. Its basis has
  // since been given the session's revision number and input ids.
  void Import(Segment segment);

  // The hashes of the segment's states in [from, to].
  absl::StatusOr<std::vector<uint64_t>> Hashes(const Segment& segment,
                                               Tick from, Tick to) const;

  // The same for a chain, from `first` to its end.
  absl::StatusOr<std::vector<uint64_t>> HashesOf(const v1::Chain& chain,
                                                 Tick first) const;
  // The committed events of its ticks in [from, to].
  absl::StatusOr<std::vector<v1::Event>> Events(const Segment& segment,
                                                Tick from, Tick to) const;

 private:
  // The segments of one foreign revision share it. Null if there is none.
  RevisionPtr KnownForeign(uint64_t digest) const;
  absl::StatusOr<RevisionPtr> LoadForeign(uint64_t digest) const;
  absl::Status Store(Segment& segment, Tick first_new, const Growth& growth,
                     const Revision& revision);

  Journal& journal_;
  std::map<uint64_t, Segment> segments_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_SEGMENTS_H_
