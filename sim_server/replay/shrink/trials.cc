#include "sim_server/replay/shrink/trials.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/status.h"
#include "sim_server/replay/expect/child_verdict.h"
#include "sim_server/replay/expect/judged_run.h"

namespace retake {
namespace {

// A trial that does not fail is given up at twice the best's time and this.
constexpr uint32_t kTrialGraceMilliseconds = 60'000;

}  // namespace

Trials::Trials(const GameMaker& make_game, const ChildOptions& options,
               ShrinkGoal goal, std::function<void(const Trials&)> waiting)
    : make_game_(make_game),
      goal_(std::move(goal)),
      waiting_(std::move(waiting)),
      pool_(options) {
  best_.failure = goal_.failure;
}

absl::Status Trials::Begin(const TrialInputs& inputs, double budget_seconds) {
  ASSIGN_OR_RETURN(
      const auto adopted,
      Adopt({.count = 1, .make = [&](size_t /*number*/) { return inputs; }}));
  begun_ = Clock::now();
  budget_seconds_ = budget_seconds;
  if (adopted) return absl::OkStatus();
  if (!unkept_.empty()) {
    return BadInput("--keep must hold by the time that it fails, but {}",
                    unkept_);
  }
  return Internal("it did not fail in the same way a second time: {}",
                  goal_.failure.message);
}

absl::StatusOr<std::optional<size_t>> Trials::Adopt(const Batch& batch) {
  Round round = {.batch = batch};
  const auto overdue = [this] {
    out_of_time_ = budget_seconds_ && seconds() >= *budget_seconds_;
    return out_of_time_;
  };
  if (overdue()) return round.winner;
  for (size_t number = 0; number < batch.count; ++number) {
    round.jobs.push_back(
        pool_.Add(FailureTrial(batch, number),
                  [this, &round, number](const ChildResult& child) {
                    WeighFailure(round, number, child);
                  }));
  }
  RETURN_IF_ERROR(pool_.Drain([&] {
    waiting_(*this);
    if (overdue()) CancelFrom(round, 0);
  }));
  if (round.winner) best_ = std::move(round.found);
  waiting_(*this);
  return round.winner;
}

double Trials::seconds() const {
  return std::chrono::duration<double>(Clock::now() - begun_).count();
}

ChildWork Trials::FailureTrial(const Batch& batch, size_t number) const {
  const Tick shown_by = best_.failure.shown_by;
  const Tick horizon =
      batch.sooner
          ? shown_by
          : std::min(2 * shown_by + kTrialGraceMilliseconds / goal_.tick_ms,
                     std::max(goal_.end, goal_.failure.shown_by));
  return JudgingWork(
      make_game_, [this, &batch, number, horizon](
                      const Game& game, const TickReporter& reporter) {
        const TrialInputs inputs = batch.make(number);
        if (!goal_.failure.breaks_expectation()) {
          return JudgeRun(
              game, {.recording = {goal_.revision, inputs, horizon}}, reporter);
        }
        return JudgeRun(game,
                        {.recording = {goal_.revision, inputs, goal_.end},
                         .expectations = {&goal_.failure.signature, 1},
                         .whole = false,
                         .horizon = horizon},
                        reporter);
      });
}

void Trials::WeighFailure(Round& round, size_t number,
                          const ChildResult& child) {
  ++played_;
  const absl::StatusOr<v1::Verdict> verdict = JudgedBy(child);
  if (!verdict.ok()) return;
  const std::optional<Failure> failure = Failure::In(*verdict);
  if (!failure || !failure->Resembles(goal_.failure)) return;
  // An expectation plays on to its own deadline; a crash must be led to.
  const Tick end = failure->breaks_expectation()
                       ? std::min(failure->shown_by, goal_.end)
                       : failure->shown_by;
  if (round.batch.sooner && end >= best_.end) return;
  Reproduction found = {round.batch.make(number), end, *failure};
  std::erase_if(found.inputs,
                [end](const v1::Input& input) { return input.tick() > end; });
  if (goal_.keep.empty()) return Win(round, number, std::move(found));
  TryKeeps(round, number, std::move(found));
}

// In a child of its own, as the first one may have died.
void Trials::TryKeeps(Round& round, size_t number, Reproduction found) {
  const auto shared = std::make_shared<Reproduction>(std::move(found));
  const auto judge = [this, shared](const Game& game,
                                    const TickReporter& reporter) {
    return JudgeRun(game,
                    {.recording = {goal_.revision, shared->inputs, shared->end},
                     .expectations = goal_.keep,
                     .whole = false},
                    reporter);
  };
  round.jobs[number] = pool_.AddFirst(
      JudgingWork(make_game_, judge),
      [this, &round, number, shared](const ChildResult& child) {
        const absl::StatusOr<v1::Verdict> verdict = JudgedBy(child);
        if (verdict.ok() && verdict->ok()) return Win(round, number, *shared);
        unkept_ =
            verdict.ok() ? verdict->message() : MessageOf(verdict.status());
      });
}

// Those before it still run, and may yet take its place.
void Trials::Win(Round& round, size_t number, Reproduction found) {
  round.winner = number;
  round.found = std::move(found);
  CancelFrom(round, number + 1);
}

void Trials::CancelFrom(const Round& round, size_t number) {
  for (; number < round.jobs.size(); ++number) pool_.Cancel(round.jobs[number]);
}

}  // namespace retake
