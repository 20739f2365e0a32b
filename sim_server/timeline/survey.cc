#include "sim_server/timeline/survey.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace retake {
namespace {

// The ticks in [from, until).
struct TickSpan {
  bool Holds(Tick tick) const { return from <= tick && tick < until; }

  Tick from;
  Tick until;
};

struct ChainVerdict {
  v1::TickStatus StatusAt(Tick tick) const {
    if (tick >= until) return v1::TICK_STATUS_UNSPECIFIED;
    if (tick < valid_until) return v1::TICK_STATUS_VALID;
    const auto holds = [tick](TickSpan span) { return span.Holds(tick); };
    return std::ranges::any_of(acceptable, holds) ? v1::TICK_STATUS_ACCEPTABLE
                                                  : v1::TICK_STATUS_INVALID;
  }

  // How many edits, since taken back, the state at `tick` was simulated with.
  size_t AbandonedAt(Tick tick) const {
    return std::ranges::count_if(abandoned,
                                 [tick](Tick from) { return from <= tick; });
  }

  Tick until;
  Tick valid_until;
  // For each such edit, the first tick that it affects.
  std::vector<Tick> abandoned;
  std::vector<TickSpan> acceptable;
  std::vector<Doubt> doubts;
};

Tick FirstDoubt(const std::vector<Doubt>& doubts, Tick otherwise) {
  return doubts.empty() ? otherwise : std::min(doubts.front().from, otherwise);
}

class ChainJudge {
 public:
  ChainJudge(const Take& take, const TakeTable& takes,
             const SegmentTable& segments, const Document& document)
      : take_(take),
        segments_(segments),
        document_(document),
        today_{*document.head(), take.inputs} {
    for (const uint64_t id : take.record.acceptances()) {
      const Acceptance& given = takes.acceptance(id);
      const Tick last = std::min(given.chain.end(), take.end());
      const Tick until =
          FirstDoubt(DoubtsAbout(given.basis, 0, last, today_), last + 1);
      accepted_.push_back(
          {segments.PiecesOf(given.chain), {given.from, until}});
    }
  }

  ChainVerdict Judge(const v1::Chain& chain) {
    const std::vector<Piece> pieces = segments_.PiecesOf(chain);
    ChainVerdict verdict;
    verdict.until = chain.end() + 1;
    verdict.doubts = DoubtsFrom(pieces, 0);
    verdict.valid_until = FirstDoubt(verdict.doubts, verdict.until);
    verdict.abandoned = AbandonedEdits(verdict.doubts);
    if (chain.only_where_valid()) {
      verdict.until = verdict.valid_until;
      return verdict;
    }
    for (const auto& [accepted_pieces, holding] : accepted_) {
      const Tick shared =
          std::min(SharedTicks(pieces, accepted_pieces), holding.until);
      if (shared <= holding.from) continue;
      // Where an edit has ended the acceptance, nothing goes on from it.
      const bool ended = shared < SharedTicks(pieces, accepted_pieces);
      verdict.acceptable.push_back(
          {holding.from,
           ended ? shared
                 : FirstDoubt(DoubtsFrom(pieces, shared), verdict.until)});
    }
    return verdict;
  }

 private:
  // The doubts about the steps that lead to tick `first` and beyond. Only first
  // reads are logged, so an earlier read of a segment counts for its later
  // steps too.
  std::vector<Doubt> DoubtsFrom(const std::vector<Piece>& pieces, Tick first) {
    std::vector<Doubt> doubts;
    for (const auto& [segment, last] : pieces) {
      if (last < first) continue;
      for (Doubt doubt : DoubtsOf(*segment)) {
        if (doubt.from > last) break;
        if (doubt.about_input() && doubt.from < first) continue;
        doubt.from = std::max({doubt.from, segment->first_owned(), first});
        doubts.push_back(doubt);
      }
    }
    return doubts;
  }

  std::vector<Tick> AbandonedEdits(const std::vector<Doubt>& doubts) {
    std::vector<Tick> ticks;
    std::set<uint64_t> counted;
    for (const Doubt& doubt : doubts) {
      if (doubt.kind == Doubt::Kind::kInputRemoved) ticks.push_back(doubt.from);
      if (doubt.about_input()) continue;
      const auto [known, fresh] =
          reverted_.try_emplace({doubt.revision, doubt.key});
      if (fresh) {
        for (const v1::StoredRevision* step : EditsBehind(doubt, document_)) {
          if (step->origin() <= doubt.revision)
            known->second.push_back(step->origin());
        }
      }
      for (const uint64_t edit : known->second) {
        if (counted.insert(edit).second) ticks.push_back(doubt.from);
      }
    }
    return ticks;
  }

  const std::vector<Doubt>& DoubtsOf(const Segment& segment) {
    const auto [known, fresh] = doubts_.try_emplace(segment.id);
    if (fresh) {
      known->second = DoubtsAbout(segment.basis, segment.start,
                                  std::min(segment.end, take_.end()), today_);
    }
    return known->second;
  }

  const Take& take_;
  const SegmentTable& segments_;
  const Document& document_;
  Today today_;
  std::vector<std::pair<std::vector<Piece>, TickSpan>> accepted_;
  std::map<uint64_t, std::vector<Doubt>> doubts_;
  std::map<std::pair<uint64_t, std::string_view>, std::vector<uint64_t>>
      reverted_;
};

// The best status wins, and then the newest chain. But an experiment that was
// re-simulated and undone must not come back on screen with the next edit.
Stretch BestAt(Tick tick, const std::vector<ChainVerdict>& verdicts) {
  Stretch best = {tick, tick, v1::TICK_STATUS_INVALID, std::nullopt, {}};
  for (size_t i = 0; i < verdicts.size(); ++i) {
    const v1::TickStatus status = verdicts[i].StatusAt(tick);
    if (status < best.status) continue;
    if (status == v1::TICK_STATUS_INVALID && best.chain &&
        verdicts[i].AbandonedAt(tick) >
            verdicts[*best.chain].AbandonedAt(tick)) {
      continue;
    }
    best.status = status;
    best.chain = i;
  }
  return best;
}

// Edits that a later check has cleared are no longer to blame for a stretch.
int ChainToBlame(const Stretch& stretch, int shown, const Take& take,
                 const std::vector<ChainVerdict>& verdicts) {
  for (int i = take.record.chains_size() - 1; i > shown; --i) {
    const v1::Chain& chain = take.record.chains(i);
    if (stretch.status == v1::TICK_STATUS_INVALID && chain.only_where_valid() &&
        chain.end() >= stretch.to && verdicts[i].abandoned.empty()) {
      return i;
    }
  }
  return shown;
}

}  // namespace

Survey::Survey(const Take& take, const TakeTable& takes,
               const SegmentTable& segments, const Document& document) {
  ChainJudge judge(take, takes, segments, document);
  std::vector<ChainVerdict> verdicts;
  std::set<Tick> edges = {0};
  for (const v1::Chain& chain : take.record.chains()) {
    const ChainVerdict& verdict = verdicts.emplace_back(judge.Judge(chain));
    edges.insert({verdict.until, verdict.valid_until});
    edges.insert(verdict.abandoned.begin(), verdict.abandoned.end());
    for (const TickSpan span : verdict.acceptable) {
      edges.insert({span.from, span.until});
    }
  }
  for (const Tick edge : edges) {
    if (edge > take.end()) break;
    Stretch best = BestAt(edge, verdicts);
    if (!stretches_.empty()) {
      Stretch& last = stretches_.back();
      if (last.status == best.status && last.chain == best.chain) continue;
      last.to = edge - 1;
    }
    best.to = take.end();
    stretches_.push_back(std::move(best));
  }
  for (Stretch& stretch : stretches_) {
    if (!stretch.chain) continue;
    const int blamed = ChainToBlame(stretch, *stretch.chain, take, verdicts);
    for (const Doubt& doubt : verdicts[blamed].doubts) {
      if (doubt.from <= stretch.to) stretch.doubts.push_back(doubt);
    }
  }
  for (ChainVerdict& verdict : verdicts)
    doubts_.push_back(std::move(verdict.doubts));
}

const Stretch& Survey::At(Tick tick) const {
  return *std::prev(
      std::ranges::upper_bound(stretches_, tick, {}, &Stretch::from));
}

std::optional<Tick> Survey::LastValid() const {
  std::optional<Tick> last;
  for (const Stretch& stretch : stretches_) {
    if (stretch.status == v1::TICK_STATUS_VALID) last = stretch.to;
  }
  return last;
}

}  // namespace retake
