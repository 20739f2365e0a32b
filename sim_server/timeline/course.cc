#include "sim_server/timeline/course.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"

namespace retake {

Course::Course(GamePtr game, RevisionPtr scenario, const Journal& journal,
               CheckpointCache& checkpoints)
    : game_(std::move(game)),
      checkpoints_(checkpoints),
      discarded_(journal.Detached()),
      document_(discarded_),
      journal_(journal.Detached()),
      segments_(journal_),
      projector_(*game_, document_, segments_, checkpoints),
      kept_(false) {
  document_.Start(std::move(scenario));
}

Course::Course(GamePtr game, const v1::Chain& chain,
               const SegmentTable& segments, const Document& document,
               const Journal& journal, CheckpointCache& checkpoints)
    : game_(std::move(game)),
      checkpoints_(checkpoints),
      discarded_(journal.Detached()),
      document_(document, discarded_),
      journal_(journal.Detached()),
      segments_(journal_),
      projector_(*game_, document_, segments_, checkpoints),
      chain_(segments.Cut(chain, chain.end())),
      kept_(true) {
  for (uint64_t id = chain_.leaf(); id != 0; id = segments.at(id).parent) {
    segments_.Include(segments.at(id));
  }
}

Course::~Course() {
  if (reached() && !kept_) checkpoints_.EraseSegment(chain_.leaf());
}

std::optional<Tick> Course::reached() const {
  if (chain_.leaf() == 0) return std::nullopt;
  return chain_.end();
}

absl::Status Course::Lengthen(Tick to, std::span<const v1::Input> inputs,
                              const Pulse& pulse) {
  constexpr Tick kStride = 50;
  Simulator& simulator = projector_.simulator();
  if (!reached()) {
    const absl::StatusOr<const Segment*> root = simulator.BeginRoot();
    failure_ = root.status();
    if (root.ok()) chain_.set_leaf((*root)->id);
  }
  while (failure_.ok() && chain_.end() < to) {
    RETURN_IF_ERROR(pulse(chain_.end(), to));
    const Segment& segment = segments_.at(chain_.leaf());
    ASSIGN_OR_RETURN(
        const Outcome outcome,
        simulator.Grow(segment, std::min(to, segment.end + kStride), inputs,
                       Deadline::max()));
    failure_ = outcome.game;
    chain_.set_end(segment.end);
    new_events_.insert(new_events_.end(), outcome.events.begin(),
                       outcome.events.end());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<uint64_t>> Course::Hashes() const {
  return segments_.HashesOf(chain_, 0);
}

absl::StatusOr<std::vector<v1::Event>> Course::EventsUpTo(Tick last) const {
  std::vector<v1::Event> all = new_events_;
  std::erase_if(all,
                [last](const v1::Event& event) { return event.tick() > last; });
  for (const auto& [segment, end] : segments_.PiecesOf(chain_)) {
    ASSIGN_OR_RETURN(auto events,
                     segments_.Events(*segment, segment->first_owned(),
                                      std::min(end, last)));
    std::ranges::move(events, std::back_inserter(all));
  }
  return all;
}

absl::StatusOr<const World*> Course::StateAt(Tick tick) {
  return projector_.simulator().StateAt(SegmentAt(tick), tick);
}

absl::StatusOr<Shown> Course::Show(Tick tick,
                                   std::span<const v1::Input> inputs) {
  return projector_.Show(SegmentAt(tick), tick, inputs);
}

void Course::HandOver(const Take& take, uint64_t revision, Timeline& timeline,
                      Journal& journal) const {
  if (!reached()) return;
  Segment segment = segments_.at(chain_.leaf());
  segment.basis.revision = revision;
  if (revision == kForeignRevision) segment.basis.foreign = document_.head();
  const auto used = InputsBetween(take.inputs.all(), 0, segment.end);
  segment.basis.inputs = InputList({used.begin(), used.end()});
  journal.Adopt(journal_);
  timeline.Import(take, std::move(segment));
}

const Segment& Course::SegmentAt(Tick tick) const {
  return segments_.at(segments_.Cut(chain_, tick).leaf());
}

}  // namespace retake
