#include "sim_server/timeline/frozen_take.h"

#include <algorithm>
#include <iterator>

namespace retake {

FrozenTake::FrozenTake(GamePtr game, const Take& take, const Timeline& timeline,
                       const Document& document, const Journal& journal,
                       CheckpointCache& checkpoints)
    : game_(std::move(game)),
      checkpoints_(checkpoints),
      journal_(journal.Detached()),
      document_(document, journal_),
      segments_(journal_),
      name_(take.record.name()),
      inputs_(take.inputs),
      projector_(*game_, document_, segments_, checkpoints),
      truth_(*game_, document_, segments_, checkpoints) {
  const Survey& survey = timeline.SurveyOf(take);
  const SegmentTable& source = timeline.segments();
  last_valid_ = survey.LastValid();
  for (const Stretch& stretch : survey.stretches()) {
    if (!timeline.CanShow(stretch)) break;
    Collect(source, source.Cut(take.record.chains(*stretch.chain), stretch.to),
            stretch.from, stretch.status, shown_);
  }
  for (int i = 0; i < take.record.chains_size(); ++i) {
    const std::vector<Doubt>& doubts = survey.DoubtsOf(i);
    const Tick until = doubts.empty() ? take.end() + 1 : doubts.front().from;
    if (until == 0) continue;
    Collect(source, source.Cut(take.record.chains(i), until - 1), 0,
            v1::TICK_STATUS_VALID, valid_);
  }
}

v1::TickStatus FrozenTake::StatusOf(Tick from, Tick to) const {
  v1::TickStatus worst = v1::TICK_STATUS_VALID;
  for (const Part& part : shown_) {
    if (part.from <= to && part.to >= from)
      worst = std::min(worst, part.status);
  }
  return worst;
}

absl::StatusOr<Shown> FrozenTake::Show(Tick tick) {
  return projector_.Show(SegmentAt(tick), tick, inputs_.all());
}

absl::StatusOr<uint64_t> FrozenTake::HashBeforeInterventions(Tick tick) {
  const Segment& segment = SegmentAt(tick);
  // A patch of static data alone changes no hash, so nothing need be stepped.
  if (segment.basis.dynamic_digest == today()->dynamic_digest()) {
    ASSIGN_OR_RETURN(const auto stored, segments_.Hashes(segment, tick, tick));
    return stored.front();
  }
  ASSIGN_OR_RETURN(const Shown shown, projector_.Show(segment, tick, {}));
  return shown.hash;
}

absl::StatusOr<std::string> FrozenTake::StateBeforeInterventions(Tick tick) {
  ASSIGN_OR_RETURN(const Shown shown,
                   projector_.Show(SegmentAt(tick), tick, {}));
  return shown.world->Save();
}

absl::StatusOr<std::vector<v1::Event>> FrozenTake::Events(Tick from,
                                                          Tick to) const {
  std::vector<v1::Event> all;
  for (const Part& part : shown_) {
    if (part.from > to || part.to < from) continue;
    ASSIGN_OR_RETURN(auto events, segments_.Events(segments_.at(part.segment),
                                                   std::max(from, part.from),
                                                   std::min(to, part.to)));
    std::ranges::move(events, std::back_inserter(all));
  }
  return all;
}

const Segment& FrozenTake::SegmentAt(Tick tick) const {
  return segments_.at(
      std::prev(std::ranges::upper_bound(shown_, tick, {}, &Part::from))
          ->segment);
}

void FrozenTake::Collect(const SegmentTable& source, const v1::Chain& chain,
                         Tick from, v1::TickStatus status,
                         std::vector<Part>& parts) {
  for (const auto& [segment, last] : source.PiecesOf(chain)) {
    if (!segments_.all().contains(segment->id)) segments_.Include(*segment);
    if (last < from) continue;
    parts.push_back(
        {std::max(from, segment->first_owned()), last, segment->id, status});
  }
}

}  // namespace retake
