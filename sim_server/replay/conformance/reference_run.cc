#include "sim_server/replay/conformance/reference_run.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"

namespace retake::conformance {
namespace {

// A game that tosses a coin may side with the wrong run a few times.
constexpr int kAttemptsToExplain = 3;

std::optional<Mismatch> NameField(Bench& bench, const World& world) {
  const auto game = bench.make_game()();
  if (!game.ok()) return std::nullopt;
  const auto fresh = (*game)->Init(bench.revision(), {});
  if (!fresh.ok()) return std::nullopt;
  while ((*fresh)->tick() < world.tick()) {
    bench.Reach((*fresh)->tick());
    if (!Advance(**fresh, (*fresh)->tick() + 1, bench.inputs()).ok())
      return std::nullopt;
  }
  return CompareFields(**fresh, world);
}

}  // namespace

absl::StatusOr<ReferenceRun> ReferenceRun::Record(Bench& bench,
                                                  const Game& game) {
  ReferenceRun run(bench);
  std::unique_ptr<World> world;
  for (Tick tick = 0; tick <= bench.end_tick(); ++tick) {
    StepRecord& step = run.steps_.emplace_back();
    const retake::Report report = {&step.reads, &step.events};
    if (tick == 0) {
      ASSIGN_OR_RETURN(world, game.Init(bench.revision(), report));
    } else {
      bench.Reach(tick - 1);
      RETURN_IF_ERROR(Advance(*world, tick, bench.inputs(), report));
    }
    ASSIGN_OR_RETURN(run.hashes_.emplace_back(), world->Hash());
    run.reads_.insert(step.reads.begin(), step.reads.end());
  }
  return run;
}

ReferenceRun::Outcome ReferenceRun::Start(const Game& game,
                                          const RevisionPtr& revision,
                                          const Pace& pace,
                                          std::unique_ptr<World>& world) const {
  StepRecord played;
  bench_->Reach(0);
  ASSIGN_OR_RETURN(world, game.Init(revision, {&played.reads, &played.events}));
  return Compare(*world, 0, played, {.reads = pace.reads});
}

ReferenceRun::Outcome ReferenceRun::Follow(World& world, Tick to,
                                           const Pace& pace) const {
  while (world.tick() < to) {
    const Tick from = world.tick();
    const auto stride =
        static_cast<Tick>(1 + bench_->dice().Below(pace.longest));
    bench_->Reach(from);
    StepRecord played;
    RETURN_IF_ERROR(Advance(world, std::min(to, from + stride),
                            bench_->inputs(),
                            {&played.reads, &played.events,
                             pace.step_hashes ? &played.hashes : nullptr}));
    ASSIGN_OR_RETURN(auto departure, Compare(world, from + 1, played, pace));
    if (departure) return departure;
  }
  return std::nullopt;
}

Departure ReferenceRun::Explained(Departure departure,
                                  const World& world) const {
  if (departure.mismatch.aspect != Mismatch::Aspect::kHash) return departure;
  for (int i = 0; i < kAttemptsToExplain; ++i) {
    if (auto field = NameField(*bench_, world)) return {world.tick(), *field};
  }
  return departure;
}

absl::StatusOr<bool> ReferenceRun::Departs(World& world, Tick to,
                                           const Pace& pace, Rule rule,
                                           const Sides& sides) const {
  ASSIGN_OR_RETURN(const auto departure, Follow(world, to, pace));
  return Report(departure, world, rule, sides);
}

bool ReferenceRun::Report(const std::optional<Departure>& departure,
                          const World& world, Rule rule,
                          const Sides& sides) const {
  if (!departure) return false;
  const Departure shown = Explained(*departure, world);
  if (shown.mismatch.aspect == Mismatch::Aspect::kRead) {
    rule =
        shown.mismatch.difference.right ? Rule::kLateRead : Rule::kCachedRead;
  }
  return bench_->Differs(rule, shown.tick, shown.mismatch, sides);
}

ReferenceRun::Outcome ReferenceRun::Compare(const World& world, Tick first,
                                            const StepRecord& played,
                                            const Pace& pace) const {
  const Tick last = world.tick();
  if (last >= hashes_.size())
    return Internal("the world has skipped to tick {}", last);
  std::vector<v1::Event> events;
  for (Tick tick = first; tick <= last; ++tick) {
    events.insert(events.end(), steps_[tick].events.begin(),
                  steps_[tick].events.end());
    if (!pace.step_hashes) continue;
    const size_t at = tick - first;
    const uint64_t reported = at < played.hashes.size() ? played.hashes[at] : 0;
    if (auto found = CompareHashes("step", hashes_[tick], reported))
      return Departure{tick, *found};
  }
  ASSIGN_OR_RETURN(const uint64_t hash, world.Hash());
  if (auto found = CompareHashes("state", hashes_[last], hash))
    return Departure{last, *found};
  if (auto found = CompareEvents(events, played.events)) {
    // The earlier of the two that differ.
    const size_t at = std::stoul(found->difference.name) - 1;
    Tick tick = last;
    if (at < events.size()) tick = std::min(tick, events[at].tick());
    if (at < played.events.size())
      tick = std::min(tick, played.events[at].tick());
    return Departure{tick, *found};
  }
  return pace.reads ? FindMissingRead(first, last, played.reads) : std::nullopt;
}

// To log more, or earlier, is safe.
std::optional<Departure> ReferenceRun::FindMissingRead(
    Tick first, Tick last, const ReadLog& logged) const {
  const auto everything = logged.find(kAllStatics);
  for (Tick tick = first; tick <= last; ++tick) {
    for (const auto& [key, due] : steps_[tick].reads) {
      const auto entry = logged.find(key);
      if (entry != logged.end() && entry->second <= due) continue;
      if (everything != logged.end() && everything->second <= due) continue;
      FieldDifference read = {key, fmt::format("tick {}", due), std::nullopt};
      if (entry != logged.end())
        read.right = fmt::format("tick {}", entry->second);
      return Departure{due, {Mismatch::Aspect::kRead, read}};
    }
  }
  return std::nullopt;
}

absl::Status PlayOn(Bench& bench, World& world, Tick to) {
  while (world.tick() < to) {
    bench.Reach(world.tick());
    RETURN_IF_ERROR(Advance(world,
                            std::min(to, world.tick() + kBriskPace.longest),
                            bench.inputs()));
  }
  bench.Reach(to);
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Mismatch>> CompareWorlds(const World& expected,
                                                      const World& found) {
  ASSIGN_OR_RETURN(const SavedState left, SaveAndHash(expected));
  ASSIGN_OR_RETURN(const SavedState right, SaveAndHash(found));
  const std::optional<Mismatch> mismatch = CompareStates(left, right);
  if (!mismatch) return mismatch;
  return CompareFields(expected, found).value_or(*mismatch);
}

}  // namespace retake::conformance
