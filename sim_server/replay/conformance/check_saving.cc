#include <algorithm>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"
#include "sim_server/replay/selftest/restore_check.h"
#include "sim_server/replay/selftest/selftest_result.h"

namespace retake::conformance {
namespace {

constexpr Tick kClonesChecked = 6;
constexpr Tick kCloneLife = 40;

// Says whether it found a fault, as do the others.
absl::StatusOr<bool> RestoreEveryTick(Bench& bench) {
  const RestorePlan plan = {bench.revision(), bench.inputs(), bench.end_tick(),
                            kUsualFieldStride, kProcessStride};
  const RestoreCheck check = CheckRestores(
      plan, bench.make_game(), [&bench](Tick tick) { bench.Reach(tick); });
  RETURN_IF_ERROR(check.game_error);
  if (!check.fault) return false;
  const bool of_read = check.fault->aspect == Mismatch::Aspect::kRead;
  const Tick tick = check.fault->tick + (check.fault->after_step ? 1 : 0);
  bench.Add({of_read ? Rule::kCachedRead : Rule::kUnsavedState, tick,
             JudgeRestores("", check, bench.info().rules().tick_ms()).message,
             check.fault, "", of_read ? bench.CallMaking(tick) : ""});
  return true;
}

absl::StatusOr<bool> PlayOnElsewhere(Bench& bench,
                                     const ReferenceRun& reference,
                                     const World& original) {
  ASSIGN_OR_RETURN(const std::string state, original.Save());
  ASSIGN_OR_RETURN(const Game* fresh, bench.FreshGame());
  ASSIGN_OR_RETURN(const auto restored, fresh->Load(state, bench.revision()));
  return reference.Departs(
      *restored, bench.end_tick(), {}, Rule::kUnsavedState,
      {"in the original",
       "in a fresh process that restored " + bench.When(original.tick())});
}

// Leaves `original` some ticks further on.
absl::StatusOr<bool> PlayClone(Bench& bench, const ReferenceRun& reference,
                               World& original) {
  const Tick tick = original.tick();
  const Tick to = std::min(bench.end_tick(), tick + kCloneLife);
  const std::string clone = "a clone of " + bench.When(tick);
  ASSIGN_OR_RETURN(const auto copy, original.Clone());
  ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(original, *copy));
  if (bench.Differs(Rule::kClone, tick, mismatch,
                    {"in the original", "in its clone"}))
    return true;
  ASSIGN_OR_RETURN(const bool strays,
                   reference.Departs(*copy, to, {}, Rule::kClone,
                                     {"in the original", "in " + clone}));
  if (strays) return true;
  return reference.Departs(
      original, to, {}, Rule::kClone,
      {"when played alone", "once " + clone + " has played on"});
}

}  // namespace

Summary CheckSaving(Bench& bench) {
  ASSIGN_OR_RETURN(bool faulty, RestoreEveryTick(bench));
  if (faulty) return "";
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const ReferenceRun reference,
                   ReferenceRun::Record(bench, *game));
  ASSIGN_OR_RETURN(const auto world, game->Init(bench.revision(), {}));
  size_t clones = 0;
  for (const Tick tick : bench.SampleTicks(kClonesChecked)) {
    RETURN_IF_ERROR(PlayOn(bench, *world, tick));
    if (clones++ == 1) {
      ASSIGN_OR_RETURN(faulty, PlayOnElsewhere(bench, reference, *world));
      if (faulty) return "";
    }
    ASSIGN_OR_RETURN(faulty, PlayClone(bench, reference, *world));
    if (faulty) return "";
  }
  return fmt::format("every tick restores exactly, and so do {}",
                     Counted(clones, "clone", "clones"));
}

}  // namespace retake::conformance
