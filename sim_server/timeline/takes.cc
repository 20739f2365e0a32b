#include "sim_server/timeline/takes.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "common/hash.h"
#include "common/text.h"

namespace retake {
namespace {

constexpr std::string_view kTakeTable = "take";
constexpr std::string_view kInputTable = "input";
constexpr std::string_view kViewTable = "view";
constexpr std::string_view kRemovalTable = "removal";
constexpr std::string_view kAcceptanceTable = "acceptance";
constexpr std::string_view kCounterKey = "counter";

std::string InputKey(const Take& take, const v1::Input& input) {
  return StoreKey(kInputTable, take.id(), input.tick(), input.id());
}

// An order belongs to the step after its tick.
bool IsSharedByFork(const v1::Input& input, Tick fork_tick) {
  return input.tick() < fork_tick + (input.has_order() ? 0 : 1);
}

Acceptance AcceptanceFrom(const v1::StoredAcceptance& record) {
  Basis basis = {record.revision(),
                 record.dynamic_digest(),
                 {},
                 InputList({record.inputs().begin(), record.inputs().end()})};
  for (const v1::StoredRead& read : record.reads()) {
    basis.reads[read.key()] = read;
  }
  return {record.chain(), record.from(), std::move(basis)};
}

}  // namespace

uint64_t Take::NotesDigest(Tick last) const {
  uint64_t digest = 0;
  for (const v1::Marker& marker : record.markers()) {
    if (marker.tick() > last) break;
    digest = HashBytes(marker.SerializeAsString(), digest);
  }
  if (!record.note().empty()) digest = HashBytes(record.note(), digest + 1);
  for (const std::string& expectation : record.expectations()) {
    digest = HashBytes(expectation, digest);
  }
  return digest;
}

bool Take::unsaved() const {
  const uint64_t notes = NotesDigest(end());
  return (!inputs.all().empty() && inputs_digest() != record.saved_digest()) ||
         (notes != 0 && notes != record.saved_markers_digest());
}

const v1::Input* Take::ViewAt(Tick tick) const {
  const auto next = std::ranges::upper_bound(views, tick, {}, &v1::Input::tick);
  return next == views.begin() ? nullptr : &*std::prev(next);
}

absl::Status TakeTable::Load() {
  ASSIGN_OR_RETURN(const auto counter,
                   journal_.Get<v1::StoredCounter>(kCounterKey));
  counter_ = counter.value_or(counter_);
  ASSIGN_OR_RETURN(const auto takes,
                   journal_.List<v1::StoredTake>(StoreKey(kTakeTable)));
  for (const v1::StoredTake& record : takes) {
    ASSIGN_OR_RETURN(auto inputs, journal_.List<v1::Input>(
                                      StoreKey(kInputTable, record.id())));
    ASSIGN_OR_RETURN(auto views, journal_.List<v1::Input>(
                                     StoreKey(kViewTable, record.id())));
    ASSIGN_OR_RETURN(
        const auto removals,
        journal_.List<v1::StoredRemoval>(StoreKey(kRemovalTable, record.id())));
    Take& take = takes_[record.id()] = {
        record, InputList(std::move(inputs)), std::move(views), {}};
    for (const v1::StoredRemoval& removal : removals)
      take.removals[removal.input()] = removal.reason();
  }
  ASSIGN_OR_RETURN(const auto acceptances, journal_.List<v1::StoredAcceptance>(
                                               StoreKey(kAcceptanceTable)));
  for (const v1::StoredAcceptance& record : acceptances) {
    acceptances_.emplace(record.id(), AcceptanceFrom(record));
  }
  return absl::OkStatus();
}

absl::StatusOr<const Take*> TakeTable::Named(std::string_view name) const {
  std::vector<std::string> known;
  for (const auto& [id, take] : takes_) {
    if (take.record.name() == name) return &take;
    known.push_back(take.record.name());
  }
  return NotFound("there is no take {}{}", Quoted(name),
                  Suggestion(name, known));
}

const Take& TakeTable::Create(std::string_view name) {
  std::string unique(name);
  for (size_t number = takes_.size() + 1; unique.empty() || Named(unique).ok();
       ++number) {
    unique = fmt::format("take-{}", number);
  }
  const uint64_t id = NextId();
  Take& take = takes_[id];
  take.record.set_id(id);
  Change(take, [&](v1::StoredTake& record) { record.set_name(unique); });
  return take;
}

const Take& TakeTable::Fork(const Take& parent, Tick tick) {
  Take& fork = takes_.at(Create().id());
  std::vector<v1::Input> shared;
  for (const v1::Input& input : parent.inputs.all()) {
    if (IsSharedByFork(input, tick)) shared.push_back(input);
  }
  for (const v1::Input& view : parent.views) {
    if (IsSharedByFork(view, tick)) shared.push_back(view);
  }
  Insert(fork, std::move(shared));
  for (const auto& [input, reason] : parent.removals)
    NoteRemoval(fork, input, reason);
  Change(fork, [&](v1::StoredTake& record) {
    for (const v1::Marker& marker : parent.record.markers()) {
      if (marker.tick() <= tick) *record.add_markers() = marker;
    }
    record.set_note(parent.record.note());
    *record.mutable_expectations() = parent.record.expectations();
    record.set_parent(parent.id());
    record.set_fork_tick(tick);
    record.set_end_tick(tick);
    *record.mutable_acceptances() = parent.record.acceptances();
  });
  return fork;
}

void TakeTable::Delete(const Take& take) {
  const uint64_t gone = take.id();
  for (const auto& [id, fork] : takes_) {
    if (fork.record.parent() != gone) continue;
    Change(fork, [&take](v1::StoredTake& record) {
      record.set_parent(take.record.parent());
      record.set_fork_tick(
          std::min(record.fork_tick(), take.record.fork_tick()));
    });
  }
  for (const std::string_view table :
       {kTakeTable, kInputTable, kViewTable, kRemovalTable}) {
    journal_.DeletePrefix(StoreKey(table, gone));
  }
  takes_.erase(gone);
}

void TakeTable::Change(const Take& take,
                       const std::function<void(v1::StoredTake&)>& change) {
  v1::StoredTake& record = takes_.at(take.id()).record;
  change(record);
  journal_.Put(StoreKey(kTakeTable, take.id()), record);
}

std::vector<v1::Input> TakeTable::Record(const Take& take,
                                         std::vector<v1::Input> inputs) {
  for (v1::Input& input : inputs) input.set_id(NextId());
  Insert(takes_.at(take.id()), inputs);
  return inputs;
}

void TakeTable::Retract(const Take& take, std::vector<v1::Input> inputs,
                        const v1::Reason& reason) {
  std::erase_if(inputs, [&](const v1::Input& input) {
    return !take.inputs.Holds(input);
  });
  Take& own = takes_.at(take.id());
  own.inputs.Erase(inputs);
  for (const v1::Input& input : inputs) {
    journal_.Delete(InputKey(take, input));
    NoteRemoval(own, input.id(), reason);
  }
}

void TakeTable::Restore(const Take& take, std::vector<v1::Input> inputs) {
  std::erase_if(
      inputs, [&](const v1::Input& input) { return take.inputs.Holds(input); });
  Take& own = takes_.at(take.id());
  for (const v1::Input& input : inputs) {
    own.removals.erase(input.id());
    journal_.Delete(StoreKey(kRemovalTable, take.id(), input.id()));
  }
  Insert(own, std::move(inputs));
}

void TakeTable::Accept(const Take& take, Acceptance acceptance) {
  v1::StoredAcceptance stored;
  stored.set_id(NextId());
  *stored.mutable_chain() = acceptance.chain;
  stored.set_from(acceptance.from);
  const Basis& basis = acceptance.basis;
  stored.set_revision(basis.revision);
  stored.set_dynamic_digest(basis.dynamic_digest);
  for (const auto& [key, read] : basis.reads) *stored.add_reads() = read;
  stored.mutable_inputs()->Add(basis.inputs.all().begin(),
                               basis.inputs.all().end());
  journal_.Put(StoreKey(kAcceptanceTable, stored.id()), stored);
  acceptances_.emplace(stored.id(), std::move(acceptance));
  Change(take,
         [&](v1::StoredTake& record) { record.add_acceptances(stored.id()); });
}

void TakeTable::ForgetUnusedAcceptances() {
  std::set<uint64_t> used;
  for (const auto& [id, take] : takes_) {
    used.insert(take.record.acceptances().begin(),
                take.record.acceptances().end());
  }
  std::erase_if(acceptances_, [&](const auto& entry) {
    if (used.contains(entry.first)) return false;
    journal_.Delete(StoreKey(kAcceptanceTable, entry.first));
    return true;
  });
}

void TakeTable::ForgetStates() {
  for (const auto& [id, take] : takes_) {
    Change(take, [](v1::StoredTake& record) {
      record.clear_chains();
      record.clear_acceptances();
    });
  }
  ForgetUnusedAcceptances();
}

uint64_t TakeTable::NextId() {
  counter_.set_last(counter_.last() + 1);
  journal_.Put(kCounterKey, counter_);
  return counter_.last();
}

void TakeTable::NoteRemoval(Take& take, uint64_t input,
                            const v1::Reason& reason) {
  v1::StoredRemoval stored;
  stored.set_input(input);
  *stored.mutable_reason() = take.removals[input] = reason;
  journal_.Put(StoreKey(kRemovalTable, take.id(), input), stored);
}

void TakeTable::Insert(Take& take, std::vector<v1::Input> inputs) {
  for (const v1::Input& input : inputs) {
    if (!input.has_view()) {
      journal_.Put(InputKey(take, input), input);
      continue;
    }
    if (!take.views.empty() && take.views.back().tick() == input.tick())
      take.views.pop_back();
    take.views.push_back(input);
    journal_.Put(StoreKey(kViewTable, take.id(), input.tick()), input);
  }
  std::erase_if(inputs, std::mem_fn(&v1::Input::has_view));
  take.inputs.Insert(std::move(inputs));
}

std::vector<const Take*> TakeTable::Heirs(const Take& take,
                                          const v1::Input& input,
                                          uint64_t stamp) const {
  std::vector<const Take*> heirs = {&take};
  for (const auto& [id, fork] : takes_) {
    const bool copied =
        id > stamp && IsSharedByFork(input, fork.record.fork_tick());
    if (copied &&
        std::ranges::count(heirs, fork.record.parent(), &Take::id) > 0) {
      heirs.push_back(&fork);
    }
  }
  return heirs;
}

}  // namespace retake
