#include <algorithm>
#include <memory>
#include <vector>

#include "common/text.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/api.h"
#include "sim_server/session/api/shapes.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/transport.h"

namespace retake::api {
namespace {

using Reruns = std::vector<std::unique_ptr<Rerun>>;

absl::StatusOr<Reruns> PrepareReruns(Workspace& space, const GamePtr& build) {
  const std::string& name = build->info().rules().game();
  if (!IsWorkOf(space.record.rules().game(), name)) {
    return Refused(
        "the session is of the game {}, but the command now gives {}",
        Quoted(space.record.rules().game()), Quoted(name));
  }
  Pause(space);
  Reruns reruns;
  for (const auto& [id, take] : space.timeline.takes().all()) {
    reruns.push_back(Rerun::Under(build, RerunSource(space, take)));
  }
  return reruns;
}

absl::StatusOr<v1::ImpactReports> Play(const Reruns& reruns,
                                       const Pulse& pulse) {
  v1::ImpactReports reports;
  for (const auto& rerun : reruns) {
    ASSIGN_OR_RETURN(*reports.add_takes(), rerun->Run(pulse));
  }
  return reports;
}

bool LostTheGame(const Reruns& reruns) {
  return std::ranges::any_of(
      reruns, [](const auto& rerun) { return IsGameLost(rerun->failure()); });
}

absl::Status TakeIn(const Reruns& reruns, Workspace& space) {
  Pause(space);
  LogChange(space, "reload the game");
  // Acceptances that are left mean that every state has stayed.
  if (!space.timeline.takes().HasAcceptances()) {
    for (const auto& rerun : reruns) {
      rerun->HandOver(space.timeline, space.document, space.journal);
    }
  }
  // Refusing would leave no way to mend the scenario for the new build.
  const absl::Status fits =
      Validate(*space.document.head(), nullptr, space.game);
  if (!fits.ok()) {
    space.record.set_notice("the new build refuses the scenario: " +
                            MessageOf(fits));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<GamePtr> GameOf(Session& session) {
  absl::StatusOr<GamePtr> game;
  RETURN_IF_ERROR(session.OnLoop([&] {
    game = session.core().game();
    return absl::OkStatus();
  }));
  return game;
}

// The old build serves the session until every take has been played by the new
// one, so a reload that fails or is cancelled changes nothing.
WorkResult ReloadGame(Session& session, const v1::PlainRequest& request,
                      const ProgressSink& progress) {
  v1::Caller caller = request.caller();
  if (RoleOf(caller) == v1::ROLE_VIEWER) {
    return Forbidden("a viewer cannot reload the game");
  }
  ASSIGN_OR_RETURN(const GamePtr build, session.core().StartGame());
  Reruns reruns;
  v1::ImpactReports reports;
  const auto play = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(reruns, session.Ask<Reruns>(caller, [&](Workspace& space) {
      caller = InEpoch(caller, space.record.epoch());
      return PrepareReruns(space, build);
    }));
    ASSIGN_OR_RETURN(reports, Play(reruns, PulseTo(session, progress)));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(play());
  // The process may have been killed, so only a second death counts.
  if (LostTheGame(reruns)) RETURN_IF_ERROR(play());
  RETURN_IF_ERROR(session.OnLoop([&] {
    return session.core().ChangeGame(
        caller, build, [&](Workspace& space) { return TakeIn(reruns, space); });
  }));
  for (const auto& rerun : reruns) rerun->KeepCheckpoints();
  ASSIGN_OR_RETURN(v1::Progress last,
                   Ending(SyncedStatus(session, request.caller())));
  *last.mutable_impact() = std::move(reports);
  return last;
}

}  // namespace retake::api
