#include "sim_server/replay/expect/trial.h"

#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/expect/judged_run.h"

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
    if (plan.compare) run.before = &own;
  }
  return JudgeRun(game, run, reporter);
}

v1::Verdict UnplayedVerdict(const absl::Status& why) {
  v1::Verdict verdict;
  verdict.set_outcome(absl::IsFailedPrecondition(why) ? v1::OUTCOME_OTHER_RULES
                                                      : v1::OUTCOME_UNREADABLE);
  verdict.set_message(Printable(MessageOf(why)));
  return verdict;
}

}  // namespace

v1::Verdict TestReplay(const Replay& replay, const Game& game,
                       const TrialPlan& plan, const TickReporter& reporter) {
  absl::StatusOr<v1::Verdict> judged =
      AdmitAndJudge(replay, game, plan, reporter);
  v1::Verdict verdict =
      judged.ok() ? *std::move(judged) : UnplayedVerdict(judged.status());
  *verdict.mutable_rules() = replay.header.rules();
  verdict.set_end_tick(replay.end_tick());
  if (verdict.has_impact()) {
    verdict.mutable_impact()->set_take(replay.header.take());
  }
  if (replay.cut_short && verdict.ok()) {
    verdict.set_ok(false);
    verdict.set_outcome(v1::OUTCOME_CUT_SHORT);
    verdict.set_message("the file is cut short; what it holds " +
                        verdict.message());
  }
  return verdict;
}

}  // namespace retake
