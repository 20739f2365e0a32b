#include "sim_server/timeline/segments.h"

#include <algorithm>
#include <utility>

#include "sim_server/game/advance.h"

namespace retake {
namespace {

constexpr std::string_view kSegmentTable = "segment";
constexpr std::string_view kReadTable = "read";
constexpr std::string_view kUsedInputTable = "used";
constexpr std::string_view kHashTable = "hashes";
constexpr std::string_view kEventTable = "events";
constexpr std::string_view kForeignTable = "foreign";
constexpr Tick kHashesPerPage = 64;

v1::StoredSegment RecordOf(const Segment& segment) {
  v1::StoredSegment record;
  record.set_id(segment.id);
  record.set_parent(segment.parent);
  record.set_start(segment.start);
  record.set_end(segment.end);
  record.set_revision(segment.basis.revision);
  record.set_revision_digest(segment.revision_digest);
  record.set_dynamic_digest(segment.basis.dynamic_digest);
  return record;
}

}  // namespace

absl::Status SegmentTable::Load() {
  ASSIGN_OR_RETURN(const auto records,
                   journal_.List<v1::StoredSegment>(StoreKey(kSegmentTable)));
  for (const v1::StoredSegment& record : records) {
    Segment& segment = segments_[record.id()];
    segment.id = record.id();
    segment.parent = record.parent();
    segment.start = record.start();
    segment.end = record.end();
    segment.revision_digest = record.revision_digest();
    segment.basis.revision = record.revision();
    segment.basis.dynamic_digest = record.dynamic_digest();
    if (record.revision() == kForeignRevision) {
      ASSIGN_OR_RETURN(segment.basis.foreign,
                       LoadForeign(record.revision_digest()));
    }
    ASSIGN_OR_RETURN(const auto reads, journal_.List<v1::StoredRead>(
                                           StoreKey(kReadTable, segment.id)));
    for (const v1::StoredRead& read : reads) {
      segment.basis.reads[read.key()] = read;
    }
    ASSIGN_OR_RETURN(auto inputs, journal_.List<v1::Input>(
                                      StoreKey(kUsedInputTable, segment.id)));
    segment.basis.inputs = InputList(std::move(inputs));
  }
  return absl::OkStatus();
}

std::vector<Piece> SegmentTable::PiecesOf(const v1::Chain& chain) const {
  std::vector<Piece> pieces;
  Tick last = chain.end();
  for (uint64_t id = chain.leaf(); id != 0; id = at(id).parent) {
    const Segment& segment = at(id);
    if (segment.first_owned() <= last) pieces.push_back({&segment, last});
    last = std::min(last, segment.start);
  }
  std::ranges::reverse(pieces);
  return pieces;
}

v1::Chain SegmentTable::Cut(const v1::Chain& chain, Tick tick) const {
  v1::Chain cut = chain;
  cut.set_end(std::min(tick, chain.end()));
  while (at(cut.leaf()).first_owned() > cut.end()) {
    cut.set_leaf(at(cut.leaf()).parent);
  }
  return cut;
}

absl::StatusOr<const Segment*> SegmentTable::Add(uint64_t parent, Tick start,
                                                 uint64_t revision_number,
                                                 const Revision& revision,
                                                 const Growth& first) {
  const uint64_t id = RandomId();
  Segment& segment = segments_[id];
  segment.id = id;
  segment.parent = parent;
  segment.start = start;
  segment.end = start;
  segment.revision_digest = revision.digest();
  segment.basis.revision = revision_number;
  segment.basis.dynamic_digest = revision.dynamic_digest();
  RETURN_IF_ERROR(Store(segment, start, first, revision));
  return &segment;
}

absl::Status SegmentTable::Grow(uint64_t id, const Growth& growth,
                                const Revision& revision,
                                std::span<const v1::Input> inputs) {
  Segment& segment = segments_.at(id);
  const Tick from = segment.end;
  segment.end += growth.hashes.size();
  for (const v1::Input& input : InputsBetween(inputs, from, segment.end)) {
    journal_.Put(StoreKey(kUsedInputTable, id, input.tick(), input.id()),
                 input);
    segment.basis.inputs.Insert({input});
  }
  v1::StoredEvents events;
  for (const v1::Event& event : growth.events) {
    if (event.tick() <= segment.end) *events.add_events() = event;
  }
  if (!events.events().empty())
    journal_.Put(StoreKey(kEventTable, id, from), events);
  return Store(segment, from + 1, growth, revision);
}

void SegmentTable::Erase(uint64_t id) {
  for (const std::string_view table :
       {kSegmentTable, kReadTable, kUsedInputTable, kHashTable, kEventTable}) {
    journal_.DeletePrefix(StoreKey(table, id));
  }
  const auto erased = segments_.extract(id);
  if (erased.empty() || !erased.mapped().basis.foreign) return;
  const uint64_t digest = erased.mapped().revision_digest;
  if (!KnownForeign(digest)) journal_.Delete(StoreKey(kForeignTable, digest));
}

void SegmentTable::Import(Segment segment) {
  const uint64_t id = segment.id;
  journal_.Put(StoreKey(kSegmentTable, id), RecordOf(segment));
  journal_.DeletePrefix(StoreKey(kUsedInputTable, id));
  for (const v1::Input& input : segment.basis.inputs.all()) {
    journal_.Put(StoreKey(kUsedInputTable, id, input.tick(), input.id()),
                 input);
  }
  if (RevisionPtr& foreign = segment.basis.foreign) {
    if (RevisionPtr known = KnownForeign(segment.revision_digest)) {
      foreign = std::move(known);
    } else {
      journal_.Put(StoreKey(kForeignTable, segment.revision_digest),
                   foreign->ToScenario());
    }
  }
  segments_.emplace(id, std::move(segment));
}

absl::StatusOr<std::vector<uint64_t>> SegmentTable::Hashes(
    const Segment& segment, Tick from, Tick to) const {
  std::vector<uint64_t> hashes;
  for (Tick tick = from; tick <= to;) {
    const Tick offset = tick - segment.start;
    ASSIGN_OR_RETURN(const auto page,
                     journal_.Get<v1::StoredHashes>(StoreKey(
                         kHashTable, segment.id, offset / kHashesPerPage)));
    int index = static_cast<int>(offset % kHashesPerPage);
    if (!page || index >= page->hashes_size()) {
      return Damaged("the stored hash of tick {} is missing", tick);
    }
    for (; index < page->hashes_size() && tick <= to; ++index, ++tick) {
      hashes.push_back(page->hashes(index));
    }
  }
  return hashes;
}

absl::StatusOr<std::vector<uint64_t>> SegmentTable::HashesOf(
    const v1::Chain& chain, Tick first) const {
  std::vector<uint64_t> hashes;
  for (const auto& [segment, end] : PiecesOf(chain)) {
    ASSIGN_OR_RETURN(
        const std::vector<uint64_t> part,
        Hashes(*segment, std::max(first, segment->first_owned()), end));
    hashes.insert(hashes.end(), part.begin(), part.end());
  }
  return hashes;
}

absl::StatusOr<std::vector<v1::Event>> SegmentTable::Events(
    const Segment& segment, Tick from, Tick to) const {
  ASSIGN_OR_RETURN(auto runs, journal_.List<v1::StoredEvents>(
                                  StoreKey(kEventTable, segment.id)));
  std::vector<v1::Event> events;
  for (v1::StoredEvents& run : runs) {
    for (v1::Event& event : *run.mutable_events()) {
      if (event.tick() >= from && event.tick() <= to)
        events.push_back(std::move(event));
    }
  }
  return events;
}

RevisionPtr SegmentTable::KnownForeign(uint64_t digest) const {
  for (const auto& [id, segment] : segments_) {
    if (segment.basis.foreign && segment.revision_digest == digest)
      return segment.basis.foreign;
  }
  return nullptr;
}

absl::StatusOr<RevisionPtr> SegmentTable::LoadForeign(uint64_t digest) const {
  if (RevisionPtr known = KnownForeign(digest)) return known;
  ASSIGN_OR_RETURN(auto scenario,
                   journal_.Get<v1::Scenario>(StoreKey(kForeignTable, digest)));
  if (!scenario) return Damaged("the stored scenario of a replay is missing");
  return Revision::From(*std::move(scenario));
}

absl::Status SegmentTable::Store(Segment& segment, Tick first_new,
                                 const Growth& growth,
                                 const Revision& revision) {
  journal_.Put(StoreKey(kSegmentTable, segment.id), RecordOf(segment));
  for (const auto& [key, tick] : growth.reads) {
    // A step that failed may have logged reads for a tick that never came.
    if (tick > segment.end || segment.basis.reads.contains(key)) continue;
    v1::StoredRead& read = segment.basis.reads[key];
    read.set_key(key);
    read.set_tick(tick);
    read.set_digest(revision.DigestOf(key));
    journal_.Put(StoreKey(kReadTable, segment.id) + key, read);
  }
  for (size_t stored = 0; stored < growth.hashes.size();) {
    const Tick offset = first_new + stored - segment.start;
    const std::string key =
        StoreKey(kHashTable, segment.id, offset / kHashesPerPage);
    v1::StoredHashes page;
    if (offset % kHashesPerPage != 0) {
      ASSIGN_OR_RETURN(const auto old, journal_.Get<v1::StoredHashes>(key));
      page = old.value_or(page);
    }
    while (stored < growth.hashes.size() &&
           static_cast<Tick>(page.hashes_size()) < kHashesPerPage) {
      page.add_hashes(growth.hashes[stored++]);
    }
    journal_.Put(key, page);
  }
  return absl::OkStatus();
}

Tick SharedTicks(const std::vector<Piece>& a, const std::vector<Piece>& b) {
  Tick shared = 0;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i].segment != b[i].segment) break;
    shared = std::min(a[i].last, b[i].last) + 1;
  }
  return shared;
}

}  // namespace retake
