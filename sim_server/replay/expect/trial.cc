#include "sim_server/replay/expect/trial.h"

#include <utility>

#include "common/status.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/expect/judged_run.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

absl::StatusOr<v1::Verdict> AdmitAndJudge(const Replay& replay,
                                          const Game& game,
                                          const TrialPlan& plan,
                                          const TickReporter& reporter) {
  ASSIGN_OR_RETURN(RevisionPtr revision, AdmitReplay(replay, game));
  const Recording own = {std::move(revision), replay.inputs, replay.end_tick()};
  std::vector<std::string> texts(replay.header.expectations().begin(),
                                 replay.header.expectations().end());
  texts.insert(texts.end(), plan.expectations.begin(), plan.expectations.end());
  RunPlan run = {.recording = own, .expectations = texts};
  if (plan.scenario != nullptr) {
    absl::StatusOr<RevisionPtr> edited = Admit(*plan.scenario, game);
    RETURN_IF_ERROR(At("the scenario to test", edited.status()));
    run.recording.revision = *std::move(edited);
    // There the orders would be skipped, and any 'never' would hold.
    if (!plan.any_scenario && !plan.scenario->uuid().empty() &&
        run.recording.revision->unlogged_statics().uuid() !=
            replay.header.scenario().uuid()) {
      return BadInput(
          "it was recorded on another scenario, with another UUID; --force "
          "plays it anyway");
    }
    if (plan.compare) run.before = &own;
  }
  return JudgeRun(game, run, reporter);
}

// The inputs after a cut are lost, so nothing is decided from there on.
void AllowForCut(const Replay& replay, v1::Verdict& verdict) {
  const Tick cut = replay.end_tick();
  for (v1::ExpectationResult& result : *verdict.mutable_expectations()) {
    if (!result.has_tick() || result.tick() < cut) continue;
    result.set_ok(false);
    result.clear_tick();
    result.set_message("the file is cut short before this is decided");
  }
  const std::string when = TickAndClock(cut, replay.header.rules().tick_ms());
  const bool broken_by_cut =
      verdict.outcome() == v1::OUTCOME_EXPECTATION_BROKEN &&
      verdict.failure_tick() >= cut && verdict.has_failure_tick();
  if (verdict.ok() || broken_by_cut) {
    verdict.clear_failure_tick();
    SetOutcome(
        verdict, v1::OUTCOME_CUT_SHORT,
        fmt::format(
            "the file is cut short after {}; nothing goes wrong up to there",
            when));
  } else {
    *verdict.mutable_message() += "; also, the file is cut short after " + when;
  }
}

}  // namespace

v1::Verdict TestReplay(const Replay& replay, const Game& game,
                       const TrialPlan& plan, const TickReporter& reporter) {
  absl::StatusOr<v1::Verdict> judged =
      AdmitAndJudge(replay, game, plan, reporter);
  const bool played = judged.ok();
  v1::Verdict verdict =
      played ? *std::move(judged) : UnplayedVerdict(judged.status());
  *verdict.mutable_rules() = replay.header.rules();
  verdict.set_end_tick(replay.end_tick());
  if (verdict.has_impact()) {
    verdict.mutable_impact()->set_take(replay.header.take());
  }
  if (replay.cut_short && played) AllowForCut(replay, verdict);
  return verdict;
}

}  // namespace retake
