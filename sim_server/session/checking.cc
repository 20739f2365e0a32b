#include "sim_server/session/checking.h"

#include <optional>

#include "absl/cleanup/cleanup.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/check.h"

namespace retake {
namespace {

// A game without Patch has re-simulated to the playhead, so the states to
// compare with are no longer those shown.
bool NeedsRerun(const Workspace& space, const Take& take) {
  return !space.game.info().abilities().patches() &&
         ChainBeforeEdit(take, space.timeline);
}

// One attempt at a check. It fails with kAborted when an edit overtakes it.
class CheckRun {
 public:
  // Unless `believes_loss`, a death of the game fails the attempt, and is not
  // reported as what the edit did.
  CheckRun(Session& session, uint64_t take, v1::Caller caller,
           bool believes_loss)
      : session_(session),
        take_(take),
        caller_(std::move(caller)),
        believes_loss_(believes_loss) {}

  absl::StatusOr<v1::ImpactReport> Run(const Pulse& outer) {
    RETURN_IF_ERROR(session_.Do(
        caller_, [this](Workspace& space) { return Begin(space); }));
    if (game_ == nullptr) return record_.report;
    const Pulse pulse = Throttled([&](Tick done, Tick total) {
      RETURN_IF_ERROR(outer(done, total));
      record_.status.set_done(done);
      record_.status.set_total(total);
      return Publish(nullptr);
    });
    absl::StatusOr<v1::ImpactReport> report =
        ReportOf(frozen_ != nullptr ? CheckFrozen(pulse) : CheckByRerun(pulse));
    if (!report.ok()) {
      const absl::Status withdrawn = Publish(nullptr, /*withdraw=*/true);
      // A store that refuses takes the check's own change back, and would
      // again.
      if (absl::IsResourceExhausted(report.status()) ||
          absl::IsDataLoss(report.status())) {
        return report;
      }
      // If the take has changed, that explains whatever else went wrong.
      RETURN_IF_ERROR(withdrawn);
      return report;
    }
    record_.report = *report;
    record_.status.set_finished(true);
    record_.status.set_done(record_.status.total());
    record_.status.set_changes(report->changes_size());
    if (report->has_first_difference()) {
      record_.status.set_first_difference(report->first_difference());
    }
    RETURN_IF_ERROR(Publish(nullptr));
    return report;
  }

 private:
  absl::StatusOr<CheckResult> CheckFrozen(const Pulse& pulse) {
    const Adopter adopt = [this](const Segment& segment, Tick last) {
      return Publish([&](Workspace& space, const Take& take) {
        space.journal.Adopt(frozen_->journal());
        space.timeline.Adopt(take, segment, last);
      });
    };
    return CheckTake(*frozen_, adopt, pulse);
  }

  // Such a game never shows its doubtful states, so all the true ones can take
  // their place.
  absl::StatusOr<CheckResult> CheckByRerun(const Pulse& pulse) {
    ASSIGN_OR_RETURN(v1::ImpactReport report, rerun_->Run(pulse));
    RETURN_IF_ERROR(Publish([this](Workspace& space, const Take& /*take*/) {
      rerun_->HandOver(space.timeline, space.document, space.journal);
    }));
    rerun_->KeepCheckpoints();
    return CheckResult{std::move(report), rerun_->failure()};
  }

  absl::StatusOr<v1::ImpactReport> ReportOf(
      absl::StatusOr<CheckResult> result) const {
    RETURN_IF_ERROR(result.status());
    if (IsGameLost(result->failure) && !believes_loss_) return result->failure;
    return std::move(result->report);
  }

  uint64_t SignatureIn(const Workspace& space, const Take& take) const {
    return CheckRecord::Signature(take, record_.end, space.timeline,
                                  *space.document.head());
  }

  absl::Status Begin(Workspace& space) {
    if (!space.timeline.takes().all().contains(take_))
      return NotFound("the take was deleted");
    const Take& take = space.timeline.takes().at(take_);
    if (const CheckRecord* known = space.CheckOf(take);
        known != nullptr && known->status.finished()) {
      record_.report = known->report;
      record_.report.set_take(take.record.name());
      return absl::OkStatus();
    }
    if (RoleOf(caller_) == v1::ROLE_VIEWER) {
      return Forbidden(
          "a viewer can read the report of a finished check, but not start "
          "one");
    }
    game_ = space.shared_game;
    if (NeedsRerun(space, take)) {
      rerun_ = Rerun::SinceEdit(RerunSource(space, take));
    } else {
      ASSIGN_OR_RETURN(frozen_, Freeze(space, take));
      if (const std::optional<Tick> valid = frozen_->last_valid()) {
        parent_ = frozen_->SegmentAt(*valid).id;
      }
    }
    record_.end = take.end();
    record_.scenario_digest = space.document.head()->digest();
    record_.signature = SignatureIn(space, take);
    return absl::OkStatus();
  }

  absl::Status Publish(
      const std::function<void(Workspace&, const Take&)>& change,
      bool withdraw = false) {
    return session_.Do(caller_, [&](Workspace& space) {
      const auto& takes = space.timeline.takes().all();
      const auto take = takes.find(take_);
      if (take == takes.end() || space.shared_game != game_ ||
          SignatureIn(space, take->second) != record_.signature ||
          (parent_ != 0 &&
           !space.timeline.segments().all().contains(parent_))) {
        return Conflict("the take changed during the check");
      }
      if (change) {
        change(space, take->second);
        record_.signature = SignatureIn(space, take->second);
      }
      const CheckRecord* known = space.CheckOf(take->second);
      if (known != nullptr && known->status.finished()) return absl::OkStatus();
      space.checks[take_] = record_;
      if (withdraw) space.checks.erase(take_);
      space.has_news = true;
      return absl::OkStatus();
    });
  }

  Session& session_;
  uint64_t take_;
  v1::Caller caller_;
  bool believes_loss_;
  // Null if the report is known already. Otherwise one of the next two is set.
  GamePtr game_;
  std::unique_ptr<FrozenTake> frozen_;
  std::unique_ptr<Rerun> rerun_;
  // The segment that the check goes on from.
  uint64_t parent_ = 0;
  CheckRecord record_;
};

// The game's process may have been killed, so only a second death counts.
absl::StatusOr<v1::ImpactReport> RunCheck(Session& session, uint64_t take,
                                          const v1::Caller& caller,
                                          const Pulse& pulse) {
  auto report = CheckRun(session, take, caller, false).Run(pulse);
  if (!IsGameLost(report.status())) return report;
  RETURN_IF_ERROR(session.Do({}, [&report](Workspace& space) {
    NoteGameFailure(space, At("while checking the take", report.status()));
    return absl::OkStatus();
  }));
  return CheckRun(session, take, caller, true).Run(pulse);
}

// The current take's id, if it needs a check, or 0.
uint64_t TakeToCheck(const Workspace& space) {
  if (space.record.take() == 0 || space.mode() == v1::MODE_RECOVERY) return 0;
  const Take& take = space.take();
  const Stretch& last = space.timeline.SurveyOf(take).At(take.end());
  const bool doubtful =
      last.status != v1::TICK_STATUS_VALID && space.timeline.CanShow(last);
  if (!doubtful && !NeedsRerun(space, take)) return 0;
  // Play outgrows any report, so it gets one check, and another when it pauses.
  const auto earlier = space.checks.find(take.id());
  if (space.mode() == v1::MODE_PLAY && earlier != space.checks.end() &&
      earlier->second.status.finished() &&
      earlier->second.scenario_digest == space.document.head()->digest()) {
    return 0;
  }
  return take.id();
}

}  // namespace

absl::StatusOr<v1::ImpactReport> ImpactOn(Session& session, uint64_t take,
                                          const v1::Caller& caller,
                                          const ProgressSink& progress) {
  ++session.urgent_checks();
  const absl::Cleanup done = [&session] { --session.urgent_checks(); };
  while (true) {
    auto report = RunCheck(session, take, caller, PulseTo(session, progress));
    if (!absl::IsAborted(report.status())) return report;
  }
}

void CheckInBackground(Session& session) {
  const Pulse give_way = [&session](Tick /*done*/, Tick /*total*/) {
    return session.urgent_checks() > 0 ? Cancelled("a client's own check runs")
                                       : absl::OkStatus();
  };
  const uint64_t take = session.Ask<uint64_t>({}, TakeToCheck).value_or(0);
  if (take != 0) RunCheck(session, take, {}, give_way).IgnoreError();
}

}  // namespace retake
