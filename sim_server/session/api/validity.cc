#include <optional>
#include <vector>

#include "sim_server/session/api/shapes.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/checking.h"
#include "sim_server/session/housekeeping.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/audit.h"

namespace retake::api {
namespace {

// Also pins the epoch, since a take's id means nothing in another session.
absl::StatusOr<std::vector<uint64_t>> TakeIds(Session& session,
                                              v1::Caller& caller, bool all) {
  std::vector<uint64_t> ids;
  RETURN_IF_ERROR(session.Do(caller, [&](Workspace& space) {
    caller = InEpoch(caller, space.record.epoch());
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
  // Doing it again does no harm, and a retry has to finish the work.
  const v1::Caller caller =
      request.manual() ? request.caller()
                       : InEpoch(request.caller(), request.caller().epoch());
  std::optional<Resimulation> work;
  ASSIGN_OR_RETURN(
      const v1::SessionStatus begun,
      session.Change(caller, [&](Workspace& space) -> absl::Status {
        RETURN_IF_ERROR(CheckAllowed(v1::ACTION_REPAIR, space));
        Pause(space);
        space.record.clear_notice();
        LogChange(space,
                  request.manual() ? "re-simulate by hand" : "re-simulate");
        if (request.manual()) return ResimulateByHand(space, from);
        ASSIGN_OR_RETURN(work, from ? Resimulation::From(space, *from)
                                    : Resimulation::OfDoubtful(space));
        return absl::OkStatus();
      }));
  if (!work) return Ending(begun);
  ASSIGN_OR_RETURN(
      const Outcome outcome,
      Finish(session, *work, InEpoch(caller, begun.epoch()), progress));
  RETURN_IF_ERROR(outcome.game);
  return Ending(SyncedStatus(session, request.caller()));
}

WorkResult GetImpact(Session& session, const v1::ImpactRequest& request,
                     const ProgressSink& progress) {
  v1::Caller caller = request.caller();
  ASSIGN_OR_RETURN(const auto takes,
                   TakeIds(session, caller, request.all_takes()));
  v1::ImpactReports reports;
  for (const uint64_t take : takes) {
    ASSIGN_OR_RETURN(*reports.add_takes(),
                     ImpactOn(session, take, caller, progress));
  }
  ASSIGN_OR_RETURN(v1::Progress last,
                   Ending(SyncedStatus(session, request.caller())));
  *last.mutable_impact() = std::move(reports);
  return last;
}

WorkResult Audit(Session& session, const v1::PlainRequest& request,
                 const ProgressSink& progress) {
  v1::Caller caller = request.caller();
  ASSIGN_OR_RETURN(const auto takes, TakeIds(session, caller, true));
  v1::AuditReport report;
  for (const uint64_t id : takes) {
    std::unique_ptr<FrozenTake> take;
    RETURN_IF_ERROR(session.Do(caller, [&](Workspace& space) -> absl::Status {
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
    RETURN_IF_ERROR(session.Do(caller, [&false_states](Workspace& space) {
      DropFalseStates(false_states, space.timeline);
      return absl::OkStatus();
    }));
  }
  ASSIGN_OR_RETURN(v1::Progress last,
                   Ending(SyncedStatus(session, request.caller())));
  *last.mutable_audit() = std::move(report);
  return last;
}

absl::StatusOr<v1::CheckpointList> ListCheckpoints(
    Session& session, const v1::PlainRequest& request) {
  return session.Ask<v1::CheckpointList>(request.caller(), CheckpointsShown);
}

absl::StatusOr<v1::StorageReport> Prune(Session& session,
                                        const v1::PlainRequest& request) {
  return session.Ask<v1::StorageReport>(request.caller(), PruneAndMeasure);
}

}  // namespace retake::api
