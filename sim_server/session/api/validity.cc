#include <optional>
#include <vector>

#include "sim_server/session/api/shapes.h"
#include "sim_server/session/checking.h"
#include "sim_server/session/housekeeping.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/audit.h"

namespace retake::api {
namespace {

// Also pins `epoch`, since a take's id means nothing in another session.
absl::StatusOr<std::vector<uint64_t>> TakeIds(Session& session, uint64_t& epoch,
                                              bool all) {
  std::vector<uint64_t> ids;
  RETURN_IF_ERROR(session.Do(epoch, [&](Workspace& space) {
    epoch = space.record.epoch();
    for (const auto& [id, take] : space.timeline.takes().all()) {
      if (all || id == space.record.take()) ids.push_back(id);
    }
    return all ? absl::OkStatus() : CheckHasTake(space);
  }));
  return ids;
}

}  // namespace

StatusResult Accept(Session& session, const v1::PlainRequest& request) {
  return session.Change(request.caller(), AcceptAll);
}

WorkResult Resimulate(Session& session, const v1::ResimulateRequest& request,
                      const ProgressSink& progress) {
  std::optional<Tick> from;
  if (request.has_from_tick()) from = request.from_tick();
  std::optional<Resimulation> work;
  ASSIGN_OR_RETURN(
      const v1::SessionStatus begun,
      session.Change(request.caller(), [&](Workspace& space) -> absl::Status {
        RETURN_IF_ERROR(CheckAllowed(Action::kRepair, space.mode()));
        Pause(space);
        space.record.clear_notice();
        if (request.manual()) return ResimulateByHand(space, from);
        ASSIGN_OR_RETURN(work, from ? Resimulation::From(space, *from)
                                    : Resimulation::OfDoubtful(space));
        return absl::OkStatus();
      }));
  if (!work) return Ending(begun);
  ASSIGN_OR_RETURN(const Outcome outcome,
                   Finish(session, *work, begun.epoch(), progress));
  RETURN_IF_ERROR(outcome.game);
  return Ending(SyncedStatus(session));
}

WorkResult GetImpact(Session& session, const v1::ImpactRequest& request,
                     const ProgressSink& progress) {
  uint64_t epoch = request.caller().epoch();
  ASSIGN_OR_RETURN(const auto takes,
                   TakeIds(session, epoch, request.all_takes()));
  v1::ImpactReports reports;
  for (const uint64_t take : takes) {
    ASSIGN_OR_RETURN(*reports.add_takes(),
                     ImpactOn(session, take, epoch, progress));
  }
  ASSIGN_OR_RETURN(v1::Progress last, Ending(SyncedStatus(session)));
  *last.mutable_impact() = std::move(reports);
  return last;
}

WorkResult Audit(Session& session, const v1::PlainRequest& request,
                 const ProgressSink& progress) {
  uint64_t epoch = request.caller().epoch();
  ASSIGN_OR_RETURN(const auto takes, TakeIds(session, epoch, true));
  v1::AuditReport report;
  for (const uint64_t id : takes) {
    std::unique_ptr<FrozenTake> take;
    RETURN_IF_ERROR(session.Do(epoch, [&](Workspace& space) -> absl::Status {
      const TakeTable& all = space.timeline.takes();
      if (!all.all().contains(id) ||
          !space.timeline.SurveyOf(all.at(id)).LastValid()) {
        return absl::OkStatus();
      }
      ASSIGN_OR_RETURN(take, Freeze(space, all.at(id)));
      return absl::OkStatus();
    }));
    if (take == nullptr) continue;
    ASSIGN_OR_RETURN(const FalseStates false_states,
                     AuditTake(*take, PulseTo(session, progress), report));
    RETURN_IF_ERROR(session.Do(epoch, [&false_states](Workspace& space) {
      DropFalseStates(false_states, space.timeline);
      return absl::OkStatus();
    }));
  }
  ASSIGN_OR_RETURN(v1::Progress last, Ending(SyncedStatus(session)));
  *last.mutable_audit() = std::move(report);
  return last;
}

absl::StatusOr<v1::StorageReport> Prune(Session& session,
                                        const v1::PlainRequest& request) {
  return session.Ask<v1::StorageReport>(request.caller().epoch(),
                                        PruneAndMeasure);
}

}  // namespace retake::api
