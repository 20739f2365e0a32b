#include "sim_server/timeline/timeline.h"

#include <algorithm>
#include <utility>

#include "sim_server/game/advance.h"

namespace retake {
namespace {

// Puts `chain` last, in place of any that it makes redundant by holding all of
// their states.
void MakeNewest(v1::Chain chain, v1::StoredTake& record) {
  auto& chains = *record.mutable_chains();
  const auto redundant = [&chain](const v1::Chain& other) {
    return other.leaf() == chain.leaf() && other.end() <= chain.end();
  };
  chains.erase(std::remove_if(chains.begin(), chains.end(), redundant),
               chains.end());
  chains.Add(std::move(chain));
}

bool HasInterventionAt(const Take& take, Tick tick) {
  return std::ranges::any_of(InputsBetween(take.inputs.all(), tick, tick + 1),
                             &v1::Input::has_intervention);
}

}  // namespace

Timeline::Timeline(const Game& game, Document& document, Journal& journal,
                   CheckpointCache& checkpoints)
    : document_(document),
      checkpoints_(checkpoints),
      segments_(journal),
      takes_(journal),
      playhead_(game, document, segments_, checkpoints),
      resimulator_(game, document, segments_, checkpoints) {}

absl::Status Timeline::Load() {
  RETURN_IF_ERROR(segments_.Load());
  return takes_.Load();
}

Survey Timeline::SurveyOf(const Take& take) const {
  return {take, takes_, segments_, *document_.head()};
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
  ASSIGN_OR_RETURN(const int chain, ChainAt(take, tick));
  const Segment& segment =
      segments_.at(segments_.Cut(take.record.chains(chain), tick).leaf());
  ASSIGN_OR_RETURN(const World* world, playhead_.StateAt(segment, tick));
  const RevisionPtr& today = document_.head();
  if (segment.revision_digest != today->digest() ||
      HasInterventionAt(take, tick)) {
    // Patches do not compose, so the segment's own state stays as it is.
    ASSIGN_OR_RETURN(patched_, world->Clone());
    RETURN_IF_ERROR(patched_->Patch(today));
    RETURN_IF_ERROR(ApplyInterventions(*patched_, take.inputs.all()));
    world = patched_.get();
  }
  ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
  return Shown{world, hash};
}

absl::StatusOr<Outcome> Timeline::Record(const Take& take, Tick to,
                                         Deadline deadline) {
  ASSIGN_OR_RETURN(const int chain, ChainAt(take, take.end()));
  return Extend(take, chain, to, playhead_, deadline);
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
      MakeNewest(segments_.Cut(record.chains(shown), *tick), record);
    });
  } else {
    RETURN_IF_ERROR(AddRootChain(take, resimulator_));
  }
  return *take.record.chains().rbegin();
}

absl::StatusOr<Outcome> Timeline::Resimulate(const Take& take, v1::Chain& chain,
                                             Deadline deadline) {
  // Other commands may have moved or lengthened it since the last call.
  takes_.Change(take,
                [&](v1::StoredTake& record) { MakeNewest(chain, record); });
  ASSIGN_OR_RETURN(Outcome outcome, Extend(take, take.record.chains_size() - 1,
                                           take.end(), resimulator_, deadline));
  chain = *take.record.chains().rbegin();
  return outcome;
}

absl::StatusOr<std::vector<uint64_t>> Timeline::TrueHashes(const Take& take) {
  const Survey survey = SurveyOf(take);
  const Stretch& last = survey.At(take.end());
  if (last.status != v1::TICK_STATUS_VALID || !last.chain) {
    return Refused("the take is not wholly valid");
  }
  std::vector<uint64_t> hashes;
  for (const auto& [segment, end] :
       segments_.PiecesOf(take.record.chains(*last.chain))) {
    ASSIGN_OR_RETURN(const std::vector<uint64_t> part,
                     segments_.Hashes(*segment, segment->first_owned(), end));
    hashes.insert(hashes.end(), part.begin(), part.end());
  }
  std::optional<Tick> corrected;
  for (const v1::Input& input : take.inputs.all()) {
    if (!input.has_intervention() || corrected == input.tick()) continue;
    ASSIGN_OR_RETURN(const Shown shown, Show(take, input.tick()));
    hashes[input.tick()] = shown.hash;
    corrected = input.tick();
  }
  return hashes;
}

void Timeline::Release() {
  playhead_.Release();
  resimulator_.Release();
  patched_.reset();
}

void Timeline::ForgetStates() {
  Release();
  takes_.ForgetStates();
  while (!segments_.all().empty()) {
    const uint64_t id = segments_.all().begin()->first;
    checkpoints_.EraseSegment(id);
    segments_.Erase(id);
  }
}

absl::StatusOr<int> Timeline::ChainAt(const Take& take, Tick tick) {
  if (take.record.chains().empty()) {
    RETURN_IF_ERROR(AddRootChain(take, playhead_));
  }
  const Survey survey = SurveyOf(take);
  if (const std::optional<int> shown = survey.At(tick).chain) return *shown;
  const std::optional<int> longest = survey.At(survey.At(tick).from - 1).chain;
  ASSIGN_OR_RETURN(
      const Outcome outcome,
      Extend(take, longest.value_or(0), tick, playhead_, Deadline::max()));
  RETURN_IF_ERROR(outcome.game);
  return take.record.chains_size() - 1;
}

absl::StatusOr<Outcome> Timeline::Extend(const Take& take, int chain, Tick to,
                                         Simulator& simulator,
                                         Deadline deadline) {
  const v1::Chain old = take.record.chains(chain);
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
