#include "sim_server/timeline/pruning.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "common/json/path.h"

namespace retake {
namespace {

constexpr Tick kForever = std::numeric_limits<Tick>::max();
// The check makes such chains again by itself, so only the latest are kept.
constexpr int kMostCheckChains = 32;

bool MayRestore(const v1::Change& later, const v1::Change& earlier) {
  if (later.path() != earlier.path())
    return PathsOverlap(later.path(), earlier.path());
  return later.after() == earlier.before() &&
         later.cells_after().SerializeAsString() ==
             earlier.cells_before().SerializeAsString();
}

// Tells the doubts that undo or redo could lift from those that are here to
// stay.
class Prospects {
 public:
  Prospects(const Document& document, const History& history)
      : document_(document) {
    for (const v1::StoredAction& action : history.all()) {
      revisions_.insert(action.revision());
      for (const auto* inputs : {&action.added(), &action.removed()}) {
        for (const v1::Input& input : *inputs)
          input_ticks_.insert(input.tick());
      }
    }
  }

  // The first tick that will stay in doubt.
  Tick HopelessFrom(const std::vector<Doubt>& doubts) {
    for (const Doubt& doubt : doubts) {
      if (Stays(doubt)) return doubt.from;
    }
    return kForever;
  }

 private:
  // Validity goes by values, so a later edit can take back a lost one by hand.
  bool MayBeSetBack(const v1::StoredRevision& lost) const {
    for (const Document::Step& later : document_.Since(lost.number())) {
      for (const v1::Change& theirs : later->changes()) {
        const auto restores = [&theirs](const v1::Change& change) {
          return MayRestore(theirs, change);
        };
        if (std::ranges::any_of(lost.changes(), restores)) return true;
      }
    }
    return false;
  }

  bool Stays(const Doubt& doubt) {
    if (doubt.about_input()) return !input_ticks_.contains(doubt.input->tick());
    const auto [known, fresh] =
        stays_.try_emplace({doubt.revision, std::string(doubt.key)});
    if (fresh) {
      known->second = std::ranges::any_of(
          EditsBehind(doubt, document_),
          [this](const v1::StoredRevision* step) {
            return !revisions_.contains(step->origin()) && !MayBeSetBack(*step);
          });
    }
    return known->second;
  }

  const Document& document_;
  std::set<uint64_t> revisions_;
  std::set<Tick> input_ticks_;
  std::map<std::pair<uint64_t, std::string>, bool> stays_;
};

// The chains that the next edit would show in place of the check's.
std::set<int> Fallbacks(const Take& take, const Timeline& timeline,
                        const Document& document) {
  const auto& chains = take.record.chains();
  std::set<int> fallbacks;
  const auto by_check = [&chains](const Stretch& stretch) {
    return stretch.chain && chains[*stretch.chain].only_where_valid();
  };
  if (std::ranges::none_of(timeline.SurveyOf(take).stretches(), by_check))
    return fallbacks;
  Take unchecked = {take.record, take.inputs, {}, {}};
  unchecked.record.clear_chains();
  std::vector<int> positions;
  for (int i = 0; i < chains.size(); ++i) {
    if (chains[i].only_where_valid()) continue;
    *unchecked.record.add_chains() = chains[i];
    positions.push_back(i);
  }
  const Survey survey(unchecked, timeline.takes(), timeline.segments(),
                      document);
  for (const Stretch& stretch : survey.stretches()) {
    if (stretch.chain) fallbacks.insert(positions[*stretch.chain]);
  }
  return fallbacks;
}

v1::StoredTake Pruned(const Take& take, const Timeline& timeline,
                      const Document& document, Prospects& prospects) {
  const SegmentTable& segments = timeline.segments();
  const Survey& survey = timeline.SurveyOf(take);
  v1::StoredTake kept = take.record;
  kept.clear_acceptances();
  kept.clear_chains();
  std::vector<std::pair<std::vector<Piece>, Tick>> accepted;
  for (const uint64_t id : take.record.acceptances()) {
    const Acceptance& given = timeline.takes().acceptance(id);
    const Tick last = std::min(given.chain.end(), take.end());
    const auto doubts =
        DoubtsAbout(given.basis, 0, last, {*document.head(), take.inputs});
    if (given.from > last || prospects.HopelessFrom(doubts) <= given.from)
      continue;
    kept.add_acceptances(id);
    accepted.emplace_back(segments.PiecesOf(given.chain), given.from);
  }
  const auto& chains = take.record.chains();
  const std::set<int> fallbacks = Fallbacks(take, timeline, document);
  auto checks_to_come =
      std::ranges::count_if(chains, &v1::Chain::only_where_valid);
  for (int i = 0; i < chains.size(); ++i) {
    Tick until = fallbacks.contains(i)
                     ? kForever
                     : prospects.HopelessFrom(survey.DoubtsOf(i));
    if (chains[i].only_where_valid()) {
      if (checks_to_come-- > kMostCheckChains) until = 0;
    } else {
      const std::vector<Piece> pieces = segments.PiecesOf(chains[i]);
      for (const auto& [accepted_pieces, from] : accepted) {
        if (SharedTicks(pieces, accepted_pieces) > from) until = kForever;
      }
    }
    for (const Stretch& stretch : survey.stretches()) {
      if (stretch.chain == i) until = std::max(until, stretch.to + 1);
    }
    if (until > 0) *kept.add_chains() = segments.Cut(chains[i], until - 1);
  }
  return kept;
}

uint64_t OldestRevisionInUse(const Timeline& timeline, const History& history) {
  uint64_t oldest = std::numeric_limits<uint64_t>::max();
  for (const auto& [id, segment] : timeline.segments().all()) {
    if (!segment.basis.foreign)
      oldest = std::min(oldest, segment.basis.revision);
  }
  for (const auto& [id, take] : timeline.takes().all()) {
    for (const uint64_t acceptance : take.record.acceptances()) {
      oldest = std::min(oldest,
                        timeline.takes().acceptance(acceptance).basis.revision);
    }
  }
  for (const v1::StoredAction& action : history.all()) {
    if (action.revision() != 0)
      oldest = std::min(oldest, action.revision() - 1);
  }
  return oldest;
}

}  // namespace

void Prune(Timeline& timeline, Document& document, const History& history) {
  Prospects prospects(document, history);
  for (const auto& [id, take] : timeline.takes().all()) {
    v1::StoredTake kept = Pruned(take, timeline, document, prospects);
    const auto same = [](const v1::Chain& a, const v1::Chain& b) {
      return a.leaf() == b.leaf() && a.end() == b.end();
    };
    if (kept.acceptances_size() == take.record.acceptances_size() &&
        std::ranges::equal(kept.chains(), take.record.chains(), same)) {
      continue;
    }
    timeline.takes().Change(
        take, [&kept](v1::StoredTake& record) { record = std::move(kept); });
  }
  timeline.Sweep();
  document.ForgetBefore(OldestRevisionInUse(timeline, history));
}

}  // namespace retake
