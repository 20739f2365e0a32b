#include "sim_server/replay/verify/replay_jobs.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "common/status.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/expect/child_verdict.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

v1::Verdict VerdictOfChild(const ChildResult& result) {
  absl::StatusOr<v1::Verdict> judged = JudgedBy(result);
  return judged.ok() ? *std::move(judged) : UnplayedVerdict(judged.status());
}

absl::StatusOr<v1::Verdict> WorkOnReplayBytes(std::string_view bytes,
                                              const GameMaker& make_game,
                                              const ReplayJobs::Work& work,
                                              const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const Replay replay, ParseReplay(bytes));
  const absl::StatusOr<std::unique_ptr<Game>> game = make_game();
  absl::StatusOr<v1::Verdict> judged =
      game.ok() ? work(replay, **game, reporter) : game.status();
  if (game.ok() && !IsGameLost(judged.status())) return judged;
  v1::Verdict verdict;
  SetOutcome(
      verdict, OutcomeOfGameError(judged.status()),
      (game.ok() ? "before its first step, " : "the game did not start: ") +
          MessageOf(judged.status()));
  return verdict;
}

}  // namespace

void ReplayJobs::ReadLayout(std::function<void()> known, Done failed) {
  pool_.Add(
      [this](const TickReporter&) -> absl::StatusOr<std::string> {
        ASSIGN_OR_RETURN(const Replay replay, ParseReplay(bytes_));
        return ReplayLayout::Of(replay).Encode();
      },
      [this, known = std::move(known),
       failed = std::move(failed)](const ChildResult& result) {
        seconds_ += result.seconds;
        if (result.output.ok()) {
          layout_ = ReplayLayout::Decode(*result.output);
          return known();
        }
        v1::Verdict verdict = VerdictOfChild(result);
        if (TellsOfDeadChild(verdict)) {
          verdict.set_message("unpacking the file " +
                              MessageOf(result.output.status()));
        }
        failed(std::move(verdict));
      });
}

ChildPool::JobId ReplayJobs::Play(ReplayPart part, Work work, Done done) {
  const auto id = std::make_shared<ChildPool::JobId>();
  *id = pool_.Add(
      [this, work = std::move(work)](
          const TickReporter& reporter) -> absl::StatusOr<std::string> {
        ASSIGN_OR_RETURN(const v1::Verdict verdict,
                         WorkOnReplayBytes(bytes_, make_game_, work, reporter));
        return verdict.SerializeAsString();
      },
      [this, id, part, done = std::move(done)](const ChildResult& result) {
        unfinished_.erase(*id);
        seconds_ += result.seconds;
        done(VerdictOf(result, part));
      });
  unfinished_[*id] = part;
  ticks_planned_ += part.to - part.from;
  return *id;
}

void ReplayJobs::Cancel(ChildPool::JobId job) {
  if (unfinished_.erase(job) > 0) pool_.Cancel(job);
}

v1::Verdict ReplayJobs::VerdictOf(const ChildResult& result,
                                  ReplayPart part) const {
  v1::Verdict verdict = VerdictOfChild(result);
  if (result.ending == ChildResult::Ending::kReturned) return verdict;
  std::string when = "before its first step";
  if (result.reported || part.from > 0) {
    const Tick goal = std::max(result.reached, part.from) + 1;
    verdict.set_failure_tick(goal);
    verdict.set_ticks_checked(goal);
    when = "on its way to " + TickAndClock(goal, layout_.rules.tick_ms());
  }
  verdict.set_message(when + ", " + verdict.message());
  return verdict;
}

double ReplayJobs::Progress() const {
  uint64_t played = ticks_planned_;
  for (const auto& [job, part] : unfinished_) {
    played -= part.to - std::clamp(pool_.Reached(job), part.from, part.to);
  }
  return static_cast<double>(played) / static_cast<double>(ticks_planned_ + 1);
}

void ReplayJobs::Complete(v1::Verdict& verdict) const {
  verdict.set_seconds(std::round(seconds_ * 1000) / 1000);
  // The layout could not be read.
  if (layout_.rules.tick_ms() == 0) return;
  *verdict.mutable_rules() = layout_.rules;
  verdict.set_end_tick(layout_.end_tick());
}

}  // namespace retake
