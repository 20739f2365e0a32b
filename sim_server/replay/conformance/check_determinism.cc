#include <memory>
#include <thread>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/conformance/changed_revision.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

constexpr Tick kDecoyLead = 7;
// Then it starts again, so that Init is interleaved too.
constexpr Tick kDecoyLife = 100;

// A world of another scenario. Its errors are its own affair.
class Decoy {
 public:
  Decoy(const Game& game, RevisionPtr revision,
        std::span<const v1::Input> inputs)
      : game_(game), revision_(std::move(revision)), inputs_(inputs) {}

  bool playing() const { return !game_refuses_; }

  absl::Status Step() {
    if (game_refuses_) return absl::OkStatus();
    absl::Status status = Play();
    game_refuses_ = !status.ok();
    return IsGameLost(status) ? status : absl::OkStatus();
  }

 private:
  absl::Status Play() {
    if (world_ != nullptr && world_->tick() < kDecoyLife)
      return Advance(*world_, world_->tick() + 1, inputs_);
    ASSIGN_OR_RETURN(world_, game_.Init(revision_, {}));
    return Advance(*world_, kDecoyLead, inputs_);
  }

  const Game& game_;
  RevisionPtr revision_;
  std::span<const v1::Input> inputs_;
  std::unique_ptr<World> world_;
  bool game_refuses_ = false;
};

// Each of these says whether it found a fault.
class DeterminismCheck {
 public:
  DeterminismCheck(Bench& bench, const ReferenceRun& reference)
      : bench_(bench), reference_(reference) {}

  absl::StatusOr<bool> Replay(const Game& game, const Pace& pace, Rule rule,
                              const Sides& sides) {
    std::unique_ptr<World> world;
    ASSIGN_OR_RETURN(auto departure,
                     reference_.Start(game, bench_.revision(), pace, world));
    if (!departure) {
      ASSIGN_OR_RETURN(departure,
                       reference_.Follow(*world, bench_.end_tick(), pace));
    }
    if (departure && pace.step_hashes) {
      return bench_.Differs(rule, departure->tick, departure->mismatch, sides);
    }
    return reference_.Report(departure, *world, rule, sides);
  }

  // The decoy goes first, so that it is the one to fill any cache.
  absl::StatusOr<bool> Interleave(const RevisionPtr& other) {
    const Pace pace = {.reads = true};
    ASSIGN_OR_RETURN(const Game* game, bench_.FreshGame());
    bench_.Begin("beside a world with other static numbers");
    Decoy decoy(*game, other, bench_.inputs());
    RETURN_IF_ERROR(decoy.Step());
    std::unique_ptr<World> world;
    ASSIGN_OR_RETURN(auto departure,
                     reference_.Start(*game, bench_.revision(), pace, world));
    while (!departure && world->tick() < bench_.end_tick()) {
      RETURN_IF_ERROR(decoy.Step());
      ASSIGN_OR_RETURN(departure,
                       reference_.Follow(*world, world->tick() + 1, pace));
    }
    return reference_.Report(
        departure, *world, Rule::kSharedState,
        {"when played alone", "when played in turns with another world"});
  }

  // Luck decides whether a race shows, but a sound game always passes.
  absl::Status Overlap(const Game& game, const RevisionPtr& other) {
    bench_.Begin("while another thread steps another world");
    ASSIGN_OR_RETURN(const auto world, game.Init(bench_.revision(), {}));
    Decoy decoy(game, other, bench_.inputs());
    absl::Status decoy_status = decoy.Step();
    std::jthread rival([&](const std::stop_token& stop) {
      while (!stop.stop_requested() && decoy_status.ok() && decoy.playing())
        decoy_status = decoy.Step();
    });
    const auto departure = reference_.Follow(*world, bench_.end_tick(), {});
    rival.request_stop();
    rival.join();
    RETURN_IF_ERROR(decoy_status);
    RETURN_IF_ERROR(departure.status());
    reference_.Report(*departure, *world, Rule::kOverlap,
                      {"when played alone", "while another world is played"});
    return absl::OkStatus();
  }

 private:
  Bench& bench_;
  const ReferenceRun& reference_;
};

}  // namespace

Summary CheckDeterminism(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* first, bench.FreshGame());
  ASSIGN_OR_RETURN(const ReferenceRun reference,
                   ReferenceRun::Record(bench, *first));
  ASSIGN_OR_RETURN(const Game* second, bench.FreshGame());
  struct Way {
    const Game* game;
    Pace pace;
    Rule rule;
    Sides sides;
  };
  const Tick longest = kBriskPace.longest;
  // A fault of one way would show in the later ones too.
  const std::vector<Way> ways = {
      {second,
       {.reads = true},
       Rule::kProcesses,
       {"in one process", "in another"}},
      {first,
       {.reads = true},
       Rule::kRepeat,
       {"in a process's first run", "in its second"}},
      {first,
       {.longest = longest, .reads = true},
       Rule::kStride,
       {"with steps of one tick", "with steps of many"}},
      {first, kBriskPace, Rule::kStepHashes, {"from Hash", "from Step"}}};
  DeterminismCheck check(bench, reference);
  for (const Way& way : ways) {
    ASSIGN_OR_RETURN(const bool faulty,
                     check.Replay(*way.game, way.pace, way.rule, way.sides));
    if (faulty) return "";
  }
  ASSIGN_OR_RETURN(const RevisionPtr other,
                   WithOtherNumbers(bench.revision(), *first, bench.dice()));
  ASSIGN_OR_RETURN(const bool shares, check.Interleave(other));
  if (!shares) RETURN_IF_ERROR(check.Overlap(*first, other));
  return "the same in another process, again, in long steps and beside "
         "another world";
}

}  // namespace retake::conformance
