#include "sim_server/timeline/timeline.h"

#include <algorithm>
#include <set>
#include <utility>

#include "sim_server/game/advance.h"

namespace retake {
namespace {

// Puts `chain` last, in place of any that it makes redundant by holding all of
// their states.
void MakeNewest(v1::Chain chain, v1::StoredTake& record) {
  auto& chains = *record.mutable_chains();
  const auto redundant = [&chain](const v1::Chain& other) {
    return other.leaf() == chain.leaf() && other.end() <= chain.end() &&
           (other.only_where_valid() || !chain.only_where_valid());
  };
  chains.erase(std::remove_if(chains.begin(), chains.end(), redundant),
               chains.end());
  chains.Add(std::move(chain));
}

}  // namespace

Timeline::Timeline(const Game& game, Document& document, Journal& journal,
                   CheckpointCache& checkpoints)
    : patches_(game.info().abilities().patches()),
      document_(document),
      journal_(journal),
      checkpoints_(checkpoints),
      segments_(journal),
      takes_(journal),
      playhead_(game, document, segments_, checkpoints),
      aside_(game, document, segments_, checkpoints),
      resimulator_(game, document, segments_, checkpoints) {}

absl::Status Timeline::Load() {
  RETURN_IF_ERROR(segments_.Load());
  return takes_.Load();
}

const Survey& Timeline::SurveyOf(const Take& take) const {
  const uint64_t changes = journal_.writes();
  if (std::exchange(surveyed_at_, changes) != changes) surveys_.clear();
  return surveys_.try_emplace(take.id(), take, takes_, segments_, document_)
      .first->second;
}

bool Timeline::CanShow(const Stretch& stretch) const {
  return stretch.chain && (patches_ || stretch.status == v1::TICK_STATUS_VALID);
}

std::optional<Tick> Timeline::LastReady(const Take& take) const {
  std::optional<Tick> last;
  for (const Stretch& stretch : SurveyOf(take).stretches()) {
    if (!CanShow(stretch)) break;
    last = stretch.to;
  }
  return last;
}

const Take& Timeline::Fork(const Take& take, Tick tick) {
  const Take& fork = takes_.Fork(take, tick);
  takes_.Change(fork, [&](v1::StoredTake& record) {
    for (const v1::Chain& chain : take.record.chains()) {
      MakeNewest(segments_.Cut(chain, tick), record);
    }
  });
  return fork;
}

absl::StatusOr<Shown> Timeline::Show(const Take& take, Tick tick) {
  ASSIGN_OR_RETURN(const Segment* segment, SegmentAt(take, tick));
  return playhead_.Show(*segment, tick, take.inputs.all());
}

absl::StatusOr<Shown> Timeline::ShowAside(const Take& take, Tick tick) {
  ASSIGN_OR_RETURN(const Segment* segment, SegmentAt(take, tick));
  return aside_.Show(*segment, tick, take.inputs.all());
}

absl::StatusOr<uint64_t> Timeline::SourceOf(const Take& take, Tick tick) {
  ASSIGN_OR_RETURN(const Segment* segment, SegmentAt(take, tick));
  return playhead_.SourceOf(*segment, tick, take.inputs.all());
}

absl::StatusOr<std::unique_ptr<World>> Timeline::Project(
    const Take& take, Tick tick, const RevisionPtr& revision) {
  ASSIGN_OR_RETURN(const Segment* segment, SegmentAt(take, tick));
  return playhead_.Project(*segment, tick, take.inputs.all(),
                           patches_ ? revision : document_.head());
}

absl::StatusOr<Outcome> Timeline::Record(const Take& take, Tick to,
                                         Deadline deadline) {
  ASSIGN_OR_RETURN(const int chain, ChainAt(take, take.end()));
  return Extend(take, chain, to, playhead_.simulator(), deadline);
}

absl::Status Timeline::Accept(const Take& take, Tick from, Tick to) {
  RETURN_IF_ERROR(ChainAt(take, to).status());
  const Revision& today = *document_.head();
  const Survey survey = SurveyOf(take);
  for (const Stretch& stretch : survey.stretches()) {
    if (stretch.status != v1::TICK_STATUS_INVALID || !stretch.chain ||
        stretch.to < from || stretch.from > to) {
      continue;
    }
    const v1::Chain chain = segments_.Cut(take.record.chains(*stretch.chain),
                                          std::min(stretch.to, to));
    const auto inputs = InputsBetween(take.inputs.all(), 0, chain.end());
    Basis basis = {document_.number(),
                   today.dynamic_digest(),
                   {},
                   InputList({inputs.begin(), inputs.end()})};
    for (const auto& [segment, last] : segments_.PiecesOf(chain)) {
      for (const auto& [key, read] : segment->basis.reads) {
        if (read.tick() > last) continue;
        basis.reads.try_emplace(key, read).first->second.set_digest(
            today.DigestOf(key));
      }
    }
    takes_.Accept(take,
                  {chain, std::max(stretch.from, from), std::move(basis)});
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Chain> Timeline::BeginResimulation(
    const Take& take, std::optional<Tick> tick) {
  if (tick) {
    ASSIGN_OR_RETURN(const int shown, ChainAt(take, *tick));
    takes_.Change(take, [&](v1::StoredTake& record) {
      v1::Chain chain = segments_.Cut(record.chains(shown), *tick);
      chain.clear_only_where_valid();
      MakeNewest(std::move(chain), record);
    });
  } else {
    RETURN_IF_ERROR(AddRootChain(take, resimulator_));
  }
  return *take.record.chains().rbegin();
}

absl::StatusOr<Outcome> Timeline::Resimulate(const Take& take, v1::Chain& chain,
                                             Deadline deadline) {
  if (!segments_.all().contains(chain.leaf())) {
    return Conflict("the states being re-simulated were discarded meanwhile");
  }
  // Other commands may have moved or lengthened it since the last call.
  takes_.Change(take,
                [&](v1::StoredTake& record) { MakeNewest(chain, record); });
  ASSIGN_OR_RETURN(Outcome outcome, Extend(take, take.record.chains_size() - 1,
                                           take.end(), resimulator_, deadline));
  chain = *take.record.chains().rbegin();
  return outcome;
}

void Timeline::Adopt(const Take& take, const Segment& segment, Tick last) {
  segments_.Include(segment);
  takes_.Change(take, [&](v1::StoredTake& record) {
    v1::Chain& chain = *record.add_chains();
    chain.set_leaf(segment.id);
    chain.set_end(last);
    chain.set_only_where_valid(true);
  });
}

void Timeline::Import(const Take& take, Segment segment) {
  takes_.Change(take, [&segment](v1::StoredTake& record) {
    v1::Chain& chain = *record.add_chains();
    chain.set_leaf(segment.id);
    chain.set_end(segment.end);
  });
  segments_.Import(std::move(segment));
}

absl::StatusOr<std::vector<uint64_t>> Timeline::TrueHashes(const Take& take,
                                                           Tick first,
                                                           Tick last) {
  const Stretch& stretch = SurveyOf(take).At(last);
  if (stretch.status != v1::TICK_STATUS_VALID || !stretch.chain) {
    return Refused("the take is not wholly valid");
  }
  ASSIGN_OR_RETURN(
      std::vector<uint64_t> hashes,
      segments_.HashesOf(
          segments_.Cut(take.record.chains(*stretch.chain), last), first));
  std::optional<Tick> corrected;
  for (const v1::Input& input :
       InputsBetween(take.inputs.all(), first, last + 1)) {
    if (!input.has_intervention() || corrected == input.tick()) continue;
    ASSIGN_OR_RETURN(const Shown shown, Show(take, input.tick()));
    hashes[input.tick() - first] = shown.hash;
    corrected = input.tick();
  }
  return hashes;
}

absl::StatusOr<std::string> Timeline::TrueState(const Take& take, Tick tick) {
  ASSIGN_OR_RETURN(const Segment* segment, SegmentAt(take, tick));
  ASSIGN_OR_RETURN(const Shown shown, playhead_.Show(*segment, tick, {}));
  return shown.world->Save();
}

void Timeline::Sweep() {
  takes_.ForgetUnusedAcceptances();
  std::set<uint64_t> used = {0};
  const auto use = [&](const v1::Chain& chain) {
    for (uint64_t id = chain.leaf(); used.insert(id).second;)
      id = segments_.at(id).parent;
  };
  for (const auto& [id, take] : takes_.all()) {
    std::ranges::for_each(take.record.chains(), use);
    for (const uint64_t acceptance : take.record.acceptances())
      use(takes_.acceptance(acceptance).chain);
  }
  std::vector<uint64_t> unused;
  for (const auto& [id, segment] : segments_.all()) {
    if (!used.contains(id)) unused.push_back(id);
  }
  for (const uint64_t id : unused) {
    checkpoints_.EraseSegment(id);
    segments_.Erase(id);
  }
}

void Timeline::Release() {
  playhead_.Release();
  aside_.Release();
  resimulator_.Release();
}

void Timeline::ForgetStates() {
  Release();
  takes_.ForgetStates();
  Sweep();
}

absl::StatusOr<const Segment*> Timeline::SegmentAt(const Take& take,
                                                   Tick tick) {
  ASSIGN_OR_RETURN(const int chain, ChainAt(take, tick));
  return &segments_.at(segments_.Cut(take.record.chains(chain), tick).leaf());
}

absl::StatusOr<int> Timeline::ChainAt(const Take& take, Tick tick) {
  if (!LastReady(take)) {
    RETURN_IF_ERROR(AddRootChain(take, playhead_.simulator()));
  }
  const Tick ready = LastReady(take).value_or(0);
  int chain = SurveyOf(take).At(std::min(tick, ready)).chain.value_or(0);
  if (tick <= ready) return chain;
  if (take.record.chains(chain).end() > ready && !patches_) {
    RETURN_IF_ERROR(BeginResimulation(take, ready).status());
    chain = take.record.chains_size() - 1;
  }
  ASSIGN_OR_RETURN(
      const Outcome outcome,
      Extend(take, chain, tick, playhead_.simulator(), Deadline::max()));
  RETURN_IF_ERROR(outcome.game);
  return take.record.chains_size() - 1;
}

absl::StatusOr<Outcome> Timeline::Extend(const Take& take, int chain, Tick to,
                                         Simulator& simulator,
                                         Deadline deadline) {
  // The check's chain goes on from where it stops being valid.
  const Tick chain_end = take.record.chains(chain).end();
  const std::vector<Doubt>& doubts = SurveyOf(take).DoubtsOf(chain);
  const bool cut =
      take.record.chains(chain).only_where_valid() && !doubts.empty();
  const v1::Chain old = segments_.Cut(
      take.record.chains(chain), cut ? doubts.front().from - 1 : chain_end);
  if (old.end() >= to) return Outcome{};
  const Segment* leaf = &segments_.at(old.leaf());
  if (leaf->end != old.end() ||
      leaf->revision_digest != document_.head()->digest()) {
    ASSIGN_OR_RETURN(leaf, simulator.BeginChild(*leaf, old.end()));
  }
  ASSIGN_OR_RETURN(Outcome outcome,
                   simulator.Grow(*leaf, to, take.inputs.all(), deadline));
  if (leaf->end < leaf->first_owned()) {
    checkpoints_.EraseSegment(leaf->id);
    segments_.Erase(leaf->id);
    return outcome;
  }
  takes_.Change(take, [&](v1::StoredTake& record) {
    if (old.end() == chain_end)
      record.mutable_chains()->DeleteSubrange(chain, 1);
    v1::Chain& grown = *record.add_chains();
    grown.set_leaf(leaf->id);
    grown.set_end(leaf->end);
    record.set_end_tick(std::max(record.end_tick(), leaf->end));
  });
  return outcome;
}

absl::Status Timeline::AddRootChain(const Take& take, Simulator& simulator) {
  ASSIGN_OR_RETURN(const Segment* root, simulator.BeginRoot());
  takes_.Change(take, [root](v1::StoredTake& record) {
    record.add_chains()->set_leaf(root->id);
  });
  return absl::OkStatus();
}

}  // namespace retake
