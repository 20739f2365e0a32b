#include "sim_server/replay/expect/judged_run.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

using query::ExpectationOutcome;
using query::ExpectationWatch;

class RunJudge {
 public:
  RunJudge(const Game& game, const RunPlan& plan, const TickReporter& reporter)
      : game_(game), plan_(plan), reporter_(reporter) {
    if (plan.before != nullptr) {
      beside_.emplace(game, *plan.before, plan.recording.revision,
                      SideBySide::Edits::kOnlyTheirEffects);
    }
  }

  v1::Verdict Judge() && {
    const absl::Status ending = Play();
    ListExpectations();
    if (beside_) {
      std::span<const v1::Event> events;
      if (run_) events = run_->events();
      *verdict_.mutable_impact() =
          std::move(*beside_).Finish(events, ending).report;
    }
    if (ending.ok()) {
      Conclude();
    } else {
      BlameGame(ending, rules().tick_ms(), verdict_);
    }
    return std::move(verdict_);
  }

 private:
  const v1::Rules& rules() const { return game_.info().rules(); }

  absl::StatusOr<ExpectationWatch> Watch(std::span<const std::string> texts) {
    return ExpectationWatch::Make(texts, plan_.recording.revision,
                                  rules().tick_ms(), plan_.recording.end,
                                  plan_.recording.inputs);
  }

  // One with a slip in it does not keep the others from being checked.
  absl::Status WatchTheSoundOnes() {
    std::vector<std::string> sound;
    for (const std::string& text : plan_.expectations) {
      v1::ExpectationResult& result = *verdict_.add_expectations();
      result.set_text(IsUtf8(text) ? text : Printable(text));
      const absl::Status status = Watch({&text, 1}).status();
      if (status.ok()) {
        sound.push_back(text);
        watched_.push_back(&result);
      } else {
        // The result already quotes it.
        const size_t quotation = (Quoted(text) + ": ").size();
        result.set_message(MessageOf(status).substr(quotation));
      }
    }
    ASSIGN_OR_RETURN(watch_, Watch(sound));
    return absl::OkStatus();
  }

  absl::Status Play() {
    const Recording& recording = plan_.recording;
    RETURN_IF_ERROR(WatchTheSoundOnes());
    ASSIGN_OR_RETURN(
        run_, Playthrough::Start(game_, recording.revision, recording.inputs));
    RETURN_IF_ERROR(Observe());
    while (run_->tick() < plan_.horizon) {
      const bool wanted = plan_.whole && run_->tick() < recording.end;
      if (!wanted && watch_->Settled()) {
        return plan_.whole && run_->tick() == recording.end ? Step()
                                                            : absl::OkStatus();
      }
      RETURN_IF_ERROR(Step());
      RETURN_IF_ERROR(Observe());
    }
    return absl::OkStatus();
  }

  absl::Status Step() {
    if (reporter_) reporter_(run_->tick());
    return run_->PlayTo(run_->tick() + 1);
  }

  absl::Status Observe() {
    RETURN_IF_ERROR(watch_->Observe(run_->world(), run_->events()));
    if (beside_) RETURN_IF_ERROR(beside_->Observe(*run_));
    if (plan_.whole) {
      ASSIGN_OR_RETURN(const uint64_t hash, run_->world().Hash());
      verdict_.set_final_hash(hash);
    }
    verdict_.set_ticks_checked(run_->tick() + 1);
    return absl::OkStatus();
  }

  void ListExpectations() {
    if (!watch_) return;
    auto result = watched_.begin();
    for (const ExpectationOutcome& outcome : watch_->Outcomes()) {
      v1::ExpectationResult& entry = **result++;
      entry.set_ok(outcome.state == ExpectationOutcome::State::kHolds);
      if (outcome.tick) entry.set_tick(*outcome.tick);
      entry.set_message(outcome.message);
    }
  }

  void Conclude() {
    std::vector<const v1::ExpectationResult*> unmet;
    for (const v1::ExpectationResult& result : verdict_.expectations()) {
      if (!result.ok()) unmet.push_back(&result);
    }
    if (unmet.empty()) return Pass();
    const v1::ExpectationResult& first = **std::ranges::min_element(
        unmet, {}, [](const v1::ExpectationResult* result) {
          return std::pair(!result->has_tick(), result->tick());
        });
    verdict_.set_outcome(v1::OUTCOME_EXPECTATION_BROKEN);
    if (first.has_tick()) verdict_.set_failure_tick(first.tick());
    verdict_.set_message(fmt::format(
        "{} {}: {}{}", Quoted(first.text()),
        first.has_tick() ? "is broken" : "cannot be checked", first.message(),
        unmet.size() > 1 ? fmt::format(" (and {} more)", unmet.size() - 1)
                         : ""));
  }

  void Pass() {
    verdict_.set_ok(true);
    verdict_.set_outcome(v1::OUTCOME_PASSED);
    const size_t count = plan_.expectations.size();
    verdict_.set_message(fmt::format(
        "plays to {}; {}",
        TickAndClock(verdict_.ticks_checked() - 1, rules().tick_ms()),
        count == 0 ? "it has no expectations"
                   : Counted(count, "expectation holds", "expectations hold")));
  }

  const Game& game_;
  const RunPlan& plan_;
  const TickReporter& reporter_;
  std::optional<ExpectationWatch> watch_;
  // The results of the watch's expectations, which are in the verdict.
  std::vector<v1::ExpectationResult*> watched_;
  std::optional<Playthrough> run_;
  std::optional<SideBySide> beside_;
  v1::Verdict verdict_;
};

}  // namespace

v1::Verdict JudgeRun(const Game& game, const RunPlan& plan,
                     const TickReporter& reporter) {
  return RunJudge(game, plan, reporter).Judge();
}

}  // namespace retake
