#include "sim_server/replay/verify/checks.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

ChildPool::JobId PlayTrialJob(ReplayJobs& jobs, const TrialPlan& plan,
                              ReplayJobs::Done done) {
  return jobs.Play(
      {0, jobs.layout().end_tick()},
      [plan](const Replay& replay, const Game& game,
             const TickReporter& reporter) {
        return TestReplay(replay, game, plan, reporter);
      },
      std::move(done));
}

// Its jobs keep it alive.
class Verification : public std::enable_shared_from_this<Verification> {
 public:
  Verification(ReplayJobs& jobs, ReplayJobs::Done decided)
      : jobs_(jobs), decided_(std::move(decided)) {}

  void Start(const TrialPlan& plan, bool split) {
    const ReplayLayout& layout = jobs_.layout();
    // It cannot be split, so it is the longest job, and starts first.
    if (layout.has_expectations || !plan.expectations.empty()) {
      trial_job_ = PlayTrialJob(
          jobs_, plan, [self = shared_from_this()](v1::Verdict verdict) {
            self->trial_ = std::move(verdict);
            self->DecideIfReady();
          });
    }
    parts_ = layout.parts;
    if (!split) parts_ = {{0, layout.end_tick()}};
    // A child pays for unpacking the file, so it takes several parts. Two
    // children to a core even out busy and quiet stretches.
    const size_t count = std::min(parts_.size(), 2 * jobs_.children_at_once());
    for (size_t i = 0; i < count; ++i) {
      const size_t first = parts_.size() * i / count;
      const size_t next = parts_.size() * (i + 1) / count;
      StartBatch(std::span(parts_).subspan(first, next - first));
    }
  }

 private:
  // One child's parts.
  struct Batch {
    ChildPool::JobId job;
    std::optional<v1::Verdict> verdict;
  };

  void StartBatch(std::span<const ReplayPart> parts) {
    const ChildPool::JobId job = jobs_.Play(
        {parts.front().from, parts.back().to},
        [parts](const Replay& replay, const Game& game,
                const TickReporter& reporter) {
          return VerifyParts(replay, game, parts, reporter);
        },
        [self = shared_from_this(), i = batches_.size()](v1::Verdict verdict) {
          self->TakeBatch(i, std::move(verdict));
        });
    batches_.push_back({job, std::nullopt});
  }

  void TakeBatch(size_t index, v1::Verdict verdict) {
    for (size_t i = index + 1; !verdict.ok() && i < batches_.size(); ++i) {
      jobs_.Cancel(batches_[i].job);
    }
    batches_[index].verdict = std::move(verdict);
    // A batch counts only once those before it have proved its first state.
    for (const Batch& batch : batches_) {
      if (!batch.verdict) return;
      if (!batch.verdict->ok() || &batch == &batches_.back()) {
        return TakeVerdictOnHashes(*batch.verdict);
      }
    }
  }

  void TakeVerdictOnHashes(const v1::Verdict& verdict) {
    const bool hashes_match =
        verdict.ok() || verdict.outcome() == v1::OUTCOME_CUT_SHORT;
    if (hashes_match) {
      hashes_ = verdict;
      return DecideIfReady();
    }
    if (trial_job_) jobs_.Cancel(*trial_job_);
    if (verdict.outcome() != v1::OUTCOME_DIVERGED) return Decide(verdict);
    AddDifferingFields(verdict);
  }

  // In a child of its own, lest a crash further on hide the divergence.
  void AddDifferingFields(const v1::Verdict& verdict) {
    const ReplayPart part = *std::ranges::lower_bound(
        parts_, verdict.failure_tick(), {}, &ReplayPart::to);
    jobs_.Play(
        part,
        [part, verdict](const Replay& replay, const Game& game,
                        const TickReporter& reporter) {
          return NameDifferingFields(replay, game, part, verdict, reporter);
        },
        [self = shared_from_this(),
         diverged = verdict](v1::Verdict named) mutable {
          if (named.outcome() != v1::OUTCOME_DIVERGED) {
            *diverged.mutable_message() +=
                "; no fields can be compared, since " + named.message();
            named = std::move(diverged);
          }
          self->Decide(std::move(named));
        });
  }

  void DecideIfReady() {
    if (!hashes_ || (trial_job_ && !trial_)) return;
    v1::Verdict verdict = *hashes_;
    if (trial_) {
      *verdict.mutable_expectations() = trial_->expectations();
      if (!trial_->ok() && trial_->outcome() != v1::OUTCOME_CUT_SHORT) {
        SetOutcome(verdict, trial_->outcome(), trial_->message());
        if (trial_->has_failure_tick()) {
          verdict.set_failure_tick(trial_->failure_tick());
        }
      }
    }
    Decide(std::move(verdict));
  }

  void Decide(v1::Verdict verdict) {
    verdict.set_parts(parts_.size());
    decided_(std::move(verdict));
  }

  ReplayJobs& jobs_;
  ReplayJobs::Done decided_;
  std::vector<ReplayPart> parts_;
  std::vector<Batch> batches_;
  // Set if they all match.
  std::optional<v1::Verdict> hashes_;
  std::optional<ChildPool::JobId> trial_job_;
  std::optional<v1::Verdict> trial_;
};

}  // namespace

void StartVerifying(ReplayJobs& jobs, const TrialPlan& plan, bool split,
                    ReplayJobs::Done decided) {
  std::make_shared<Verification>(jobs, std::move(decided))->Start(plan, split);
}

void StartTesting(ReplayJobs& jobs, const TrialPlan& plan,
                  ReplayJobs::Done decided) {
  const auto done = [&jobs, plan,
                     decided = std::move(decided)](v1::Verdict first) {
    first.set_parts(1);
    if (!TellsOfDeadChild(first) || plan.scenario == nullptr || !plan.compare) {
      return decided(std::move(first));
    }
    // The edit may be the very cure for what kills the old course.
    TrialPlan alone = plan;
    alone.compare = false;
    StartTesting(jobs, alone, [decided, first](v1::Verdict second) {
      if (!TellsOfDeadChild(second)) {
        *second.mutable_message() +=
            "; there is no impact report, since with its own scenario, " +
            first.message();
      }
      decided(std::move(second));
    });
  };
  PlayTrialJob(jobs, plan, done);
}

}  // namespace retake
