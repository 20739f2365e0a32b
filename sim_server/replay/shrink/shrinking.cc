#include "sim_server/replay/shrink/shrinking.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "common/status.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/expect/child_verdict.h"
#include "sim_server/replay/expect/judged_run.h"
#include "sim_server/replay/rebaseline/rerecord.h"
#include "sim_server/replay/shrink/reduction.h"

namespace retake {
namespace {

constexpr std::string_view kFailureMarker = "failure";

// Plays a replay as `test` would, or only as far as the plan's expectation.
absl::StatusOr<Failure> Diagnose(const Replay& replay, const ShrinkPlan& plan,
                                 const GameMaker& make_game) {
  std::vector<std::string> texts(replay.header.expectations().begin(),
                                 replay.header.expectations().end());
  if (plan.expectation) texts = {*plan.expectation};
  const auto judge =
      [&](const Game& game,
          const TickReporter& reporter) -> absl::StatusOr<v1::Verdict> {
    ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
    RETURN_IF_ERROR(
        At("--keep", query::ExpectationWatch::Make(
                         plan.keep, revision, game.info().rules().tick_ms(),
                         replay.end_tick(), replay.inputs)
                         .status()));
    return JudgeRun(game,
                    {.recording = {revision, replay.inputs, replay.end_tick()},
                     .expectations = texts,
                     .whole = !plan.expectation},
                    reporter);
  };
  ASSIGN_OR_RETURN(const ChildResult child,
                   RunInChild(plan.children, JudgingWork(make_game, judge)));
  ASSIGN_OR_RETURN(const v1::Verdict verdict, JudgedBy(child));
  if (verdict.ok()) {
    return BadInput(
        "nothing fails, so there is nothing to shrink: it {}{}",
        verdict.message(),
        plan.expectation ? "" : "; say what is wrong with --expect");
  }
  const std::optional<Failure> failure = Failure::In(verdict);
  if (!failure) return BadInput("{}", verdict.message());
  if (failure->breaks_expectation()) return *failure;
  if (!child.reported) {
    return BadInput("its scenario alone is at fault: {}", failure->message);
  }
  if (!plan.expectation) return *failure;
  return BadInput(
      "before the expectation is decided, {}; leave out --expect to shrink "
      "that",
      failure->message);
}

// With hashes still to be made.
Replay Outline(const Replay& original, const Reproduction& found, Tick tail) {
  Replay replay;
  replay.header = original.header;
  replay.header.set_saved_game(false);
  replay.inputs = found.inputs;
  // The others spoke of a game that is no longer played.
  replay.header.clear_expectations();
  Tick end = found.end;
  if (found.failure.breaks_expectation()) {
    replay.header.add_expectations(found.failure.signature);
    end += std::min(tail, original.end_tick() - end);
  }
  replay.hashes.resize(size_t{end} + 1);
  // So did the markers.
  replay.header.clear_markers();
  v1::Marker& marker = *replay.header.add_markers();
  marker.set_name(std::string(kFailureMarker));
  marker.set_tick(std::min(found.failure.tick, end));
  marker.set_note(found.failure.message);
  return replay;
}

absl::StatusOr<Replay> RecordInChild(const Replay& outline,
                                     const RevisionPtr& revision,
                                     const ChildOptions& options,
                                     const GameMaker& make_game) {
  const auto record =
      [&](const TickReporter& reporter) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const auto game, make_game());
    ASSIGN_OR_RETURN(const Replay replay,
                     Rerecord(outline, *game, revision, reporter));
    return SerializeReplay(replay);
  };
  ASSIGN_OR_RETURN(const ChildResult child, RunInChild(options, record));
  RETURN_IF_ERROR(At("cannot record the shrunk replay", child.output.status()));
  return ParseReplay(*child.output);
}

TrialInputs WithoutViews(TrialInputs inputs) {
  std::erase_if(inputs,
                [](const v1::Input& input) { return input.has_view(); });
  return inputs;
}

}  // namespace

absl::StatusOr<Shrunk> Shrink(const Replay& replay, const ShrinkPlan& plan,
                              const GameMaker& make_game) {
  ASSIGN_OR_RETURN(const Failure failure, Diagnose(replay, plan, make_game));
  const RevisionPtr revision = Revision::From(replay.header.scenario());
  const uint32_t tick_ms = replay.header.rules().tick_ms();
  ProgressLine progress;
  const absl::Cleanup clear = [&progress] { progress.Clear(); };
  Trials trials(
      make_game, plan.children,
      {revision, tick_ms, replay.end_tick(), failure, plan.keep},
      [&progress, &plan](const Trials& so_far) {
        progress.Show(
            std::min(so_far.seconds() / plan.budget_seconds, 1.0),
            fmt::format("of the budget; {:>5} inputs, {:>6} ticks",
                        so_far.best().inputs.size(), so_far.best().end));
      });
  RETURN_IF_ERROR(
      trials.Begin(WithoutViews(replay.inputs), plan.budget_seconds));
  RETURN_IF_ERROR(Reduce(trials));

  ASSIGN_OR_RETURN(Replay small,
                   RecordInChild(Outline(replay, trials.best(), plan.tail),
                                 revision, plan.children, make_game));
  // The proof is the file itself, judged from scratch.
  const absl::StatusOr<Failure> shown = Diagnose(small, plan, make_game);
  if (!shown.ok() || !shown->Resembles(failure)) {
    return Internal("no replay can hold what was left and still fail so: {}",
                    failure.message);
  }
  return Shrunk{std::move(small), *shown, trials.played(),
                !trials.out_of_time()};
}

}  // namespace retake
