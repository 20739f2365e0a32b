#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/json/path.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/conformance/changed_revision.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"
#include "sim_server/replay/conformance/static_changes.h"

namespace retake::conformance {
namespace {

using Changes = std::span<const StaticChange>;

// The limits for each kind of change.
constexpr size_t kMostChangesOfAKind = 5000;
constexpr uint64_t kMostWholePlays = 4;
constexpr size_t kMostSplits = 300;

constexpr size_t kMostUnloggedReads = 3;

// Changes static values, many at once, and plays up to the tick at which the
// log says that they were first read. That tick is their horizon.
class ReadCheck {
 public:
  ReadCheck(Bench& bench, const Game& game, const ReferenceRun& reference)
      : bench_(bench), game_(game), reference_(reference) {}

  absl::Status Try(ChangeKind kind) {
    splits_ = 0;
    for (const auto& [horizon, changes] : Batches(kind)) {
      RETURN_IF_ERROR(Probe(changes, horizon).status());
    }
    return absl::OkStatus();
  }

  std::string Summary() const {
    if (harmless_ == 0)
      return "Init logs all static data, which leaves nothing to try";
    return fmt::format("{} to static data had no effect before the logged tick",
                       Counted(harmless_, "change", "changes"));
  }

 private:
  Tick Never() const { return bench_.end_tick() + 1; }

  template <typename Covers>
  Tick Horizon(const Covers& covers) const {
    Tick horizon = Never();
    for (const auto& [key, tick] : reference_.reads()) {
      if (tick < horizon && covers(key)) horizon = tick;
    }
    return horizon;
  }

  // By horizon. Where there is no time for all, some join an earlier batch.
  std::map<Tick, std::vector<StaticChange>> Batches(ChangeKind kind) {
    std::vector<std::pair<Tick, StaticChange>> unread;
    std::set<Tick> horizons;
    auto changes = ListStaticChanges(bench_.revision()->unlogged_statics(),
                                     bench_.info(), kind, bench_.dice());
    for (StaticChange& change : changes) {
      if (bench_.dice().Below(changes.size()) >= kMostChangesOfAKind) continue;
      const Tick horizon = Horizon([&change](const std::string& key) {
        return KeyCoversPath(key, change.path);
      });
      if (horizon == 0) continue;
      horizons.insert(horizon);
      unread.emplace_back(horizon, std::move(change));
    }
    if (horizons.empty()) return {};
    std::map<Tick, std::vector<StaticChange>> batches = {
        {*horizons.begin(), {}}, {*horizons.rbegin(), {}}};
    std::vector<Tick> others(horizons.begin(), horizons.end());
    bench_.dice().Shuffle(others);
    uint64_t ticks = 0;
    for (const Tick horizon : others) {
      if (batches.contains(horizon) ||
          ticks + horizon > kMostWholePlays * Never())
        continue;
      ticks += horizon;
      batches[horizon];
    }
    for (auto& [horizon, change] : unread) {
      std::prev(batches.upper_bound(horizon))
          ->second.push_back(std::move(change));
    }
    return batches;
  }

  // Says whether `changes` hold a fault, and names it.
  absl::StatusOr<bool> Probe(Changes changes, Tick horizon) {
    if (bench_.findings().size() >= kMostUnloggedReads) return false;
    bench_.Begin("with " + Named(changes));
    ASSIGN_OR_RETURN(const RevisionPtr changed,
                     WithChanges(bench_.revision(), changes, game_));
    // As the timeline judges it.
    const Tick logged =
        changed == nullptr ? 0 : Horizon([&](const std::string& key) {
          return changed->DigestOf(key) != bench_.revision()->DigestOf(key);
        });
    if (logged < horizon && changes.size() > 1) {
      return ++splits_ > kMostSplits ? false : ProbeHalves(changes, horizon);
    }
    if (logged == 0) return false;
    const auto departure = Play(changed, std::min(logged, horizon) - 1);
    if (!departure) {
      harmless_ += changes.size();
      return false;
    }
    if (changes.size() > 1) {
      ASSIGN_OR_RETURN(const bool named,
                       ProbeHalves(changes, departure->tick + 1));
      if (named) return true;
    }
    Accuse(changes, changed, *departure, logged);
    return true;
  }

  absl::StatusOr<bool> ProbeHalves(Changes changes, Tick horizon) {
    const size_t half = changes.size() / 2;
    ASSIGN_OR_RETURN(const bool first, Probe(changes.first(half), horizon));
    ASSIGN_OR_RETURN(const bool second, Probe(changes.subspan(half), horizon));
    return first || second;
  }

  // The reference run had no error, so an error or a crash is a departure too.
  std::optional<Departure> Play(const RevisionPtr& changed, Tick last) {
    std::unique_ptr<World> world;
    auto outcome = reference_.Start(game_, changed, kBriskPace, world);
    if (outcome.ok() && !*outcome)
      outcome = reference_.Follow(*world, last, kBriskPace);
    if (outcome.ok()) return *outcome;
    return Departure{
        last, *CompareErrors("playing up to there", {}, outcome.status())};
  }

  void Accuse(Changes changes, const RevisionPtr& changed, Departure departure,
              Tick logged) {
    const std::string& path = changes.front().path;
    const auto overlaps = [&path](const Finding& known) {
      return PathsOverlap(known.path, path);
    };
    if (std::ranges::any_of(bench_.findings(), overlaps)) return;
    const auto world = game_.Init(changed, {});
    if (world.ok() && PlayOn(bench_, **world, departure.tick).ok()) {
      departure = reference_.Explained(departure, **world);
    }
    const bool late = logged != Never();
    bench_.Add({late ? Rule::kLateRead : Rule::kUnloggedRead, departure.tick,
                fmt::format("{} is {}, but at {}, {}", path,
                            late ? "first logged for " + bench_.When(logged)
                                 : "never logged as read",
                            bench_.When(departure.tick),
                            DescribeMismatch(departure.mismatch, "as authored",
                                             "with " + Named(changes))),
                departure.mismatch, path, bench_.CallMaking(departure.tick)});
  }

  static std::string Named(Changes changes) {
    const StaticChange& first = changes.front();
    std::string text =
        first.path +
        (first.json == "null" ? " removed" : " set to " + Quoted(first.json));
    if (changes.size() > 1)
      text += " and " +
              Counted(changes.size() - 1, "other change", "other changes");
    return text;
  }

  Bench& bench_;
  const Game& game_;
  const ReferenceRun& reference_;
  size_t splits_ = 0;
  size_t harmless_ = 0;
};

}  // namespace

Summary CheckReads(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const ReferenceRun reference,
                   ReferenceRun::Record(bench, *game));
  ReadCheck check(bench, *game, reference);
  for (const ChangeKind kind : {ChangeKind::kRaise, ChangeKind::kLower,
                                ChangeKind::kAdd, ChangeKind::kRemove}) {
    RETURN_IF_ERROR(check.Try(kind));
  }
  if (const auto all = reference.reads().find(kAllStatics);
      all != reference.reads().end()) {
    const Tick tick = all->second;
    bench.Add({Rule::kBlanketRead, tick,
               fmt::format("at {}, the key '*' is logged, so from there on "
                           "every static edit invalidates every tick",
                           bench.When(tick)),
               std::nullopt, "", bench.CallMaking(tick)});
  }
  return check.Summary();
}

}  // namespace retake::conformance
