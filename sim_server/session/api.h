#ifndef SIM_SERVER_SESSION_API_H_
#define SIM_SERVER_SESSION_API_H_

#include <memory>

#include "retake/v1/game_info.pb.h"
#include "retake/v1/outline.pb.h"
#include "retake/v1/questions.pb.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/sharing.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/session/long_work.h"
#include "sim_server/session/replays/replay_feed.h"
#include "sim_server/session/saving.h"
#include "sim_server/session/session.h"

// One function for each call of session_service.proto that concerns a session.
// Long work returns the last message of its stream.
namespace retake::api {

using StatusResult = absl::StatusOr<v1::SessionStatus>;
using WorkResult = absl::StatusOr<v1::Progress>;

// api/files.cc
StatusResult Open(Session& session, const v1::OpenRequest& request,
                  const Opening& opening, const ProgressSink& progress);
absl::StatusOr<OutgoingFile> Save(Session& session,
                                  const v1::PlainRequest& request);
absl::StatusOr<OutgoingFile> Export(Session& session,
                                    const v1::ExportRequest& request,
                                    const ProgressSink& progress);
absl::StatusOr<std::unique_ptr<ReplayStream>> FollowTake(
    Session& session, const v1::ExportRequest& request,
    const ProgressSink& progress);
StatusResult ConfirmSaved(Session& session,
                          const v1::ConfirmSavedRequest& request);

// api/playing.cc
StatusResult GetStatus(Session& session, const v1::PlainRequest& request);
absl::StatusOr<v1::Snapshot> GetSnapshot(Session& session,
                                         const v1::PlainRequest& request);
StatusResult SetMode(Session& session, const v1::SetModeRequest& request);
StatusResult Recover(Session& session, const v1::RecoverRequest& request);
WorkResult Run(Session& session, const v1::RunRequest& request,
               const ProgressSink& progress);
StatusResult Step(Session& session, const v1::PlainRequest& request);
absl::StatusOr<v1::Snapshot> Seek(Session& session,
                                  const v1::SeekRequest& request);
StatusResult GiveOrder(Session& session, const v1::OrderRequest& request);
StatusResult RecordView(Session& session, const v1::ViewRequest& request);

// api/editing.cc
absl::StatusOr<v1::GetResponse> Get(Session& session,
                                    const v1::GetRequest& request);
absl::StatusOr<v1::OutlineUpdate> GetOutline(Session& session,
                                             const v1::OutlineRequest& request);
absl::StatusOr<v1::ResolveResponse> Resolve(Session& session,
                                            const v1::ResolveRequest& request);
absl::StatusOr<v1::Findings> Lint(Session& session,
                                  const v1::PlainRequest& request);
absl::StatusOr<v1::TransactionResult> Transact(Session& session,
                                               const v1::Transaction& request);
absl::StatusOr<v1::InputListing> ListInputs(Session& session,
                                            const v1::PlainRequest& request);
absl::StatusOr<v1::TransactionResult> ReviseInputs(
    Session& session, const v1::ReviseRequest& request);
StatusResult Undo(Session& session, const v1::PlainRequest& request);
StatusResult Redo(Session& session, const v1::PlainRequest& request);
StatusResult SkipUndo(Session& session, const v1::PlainRequest& request);
absl::StatusOr<v1::UndoHistory> GetHistory(Session& session,
                                           const v1::PlainRequest& request);
StatusResult BeginInteraction(Session& session,
                              const v1::BeginInteractionRequest& request);
StatusResult UpdateInteraction(Session& session,
                               const v1::UpdateInteractionRequest& request);
absl::StatusOr<v1::TransactionResult> CommitInteraction(
    Session& session, const v1::InteractionRequest& request);
StatusResult CancelInteraction(Session& session,
                               const v1::InteractionRequest& request);

// api/sharing.cc
absl::StatusOr<std::unique_ptr<FrameReader>> Watch(
    Session& session, const v1::WatchRequest& request);
StatusResult SetPresence(Session& session, const v1::PresenceRequest& request);
absl::StatusOr<v1::Snapshot> SeekPrivately(
    Session& session, const v1::PrivateSeekRequest& request);
absl::StatusOr<v1::ChangeLog> ListChanges(Session& session,
                                          const v1::ChangesRequest& request);

// api/validity.cc
StatusResult Accept(Session& session, const v1::PlainRequest& request);
WorkResult Resimulate(Session& session, const v1::ResimulateRequest& request,
                      const ProgressSink& progress);
WorkResult GetImpact(Session& session, const v1::ImpactRequest& request,
                     const ProgressSink& progress);
WorkResult Audit(Session& session, const v1::PlainRequest& request,
                 const ProgressSink& progress);
WorkResult ReloadGame(Session& session, const v1::PlainRequest& request,
                      const ProgressSink& progress);
absl::StatusOr<GamePtr> GameOf(Session& session);
absl::StatusOr<v1::CheckpointList> ListCheckpoints(
    Session& session, const v1::PlainRequest& request);
absl::StatusOr<v1::StorageReport> Prune(Session& session,
                                        const v1::PlainRequest& request);

// api/takes.cc
absl::StatusOr<v1::TakeList> ListTakes(Session& session,
                                       const v1::PlainRequest& request);
StatusResult SwitchTake(Session& session, const v1::TakeRequest& request);
StatusResult ForkTake(Session& session, const v1::ForkRequest& request);
StatusResult RenameTake(Session& session, const v1::RenameTakeRequest& request);
StatusResult DeleteTake(Session& session, const v1::DeleteTakeRequest& request);
WorkResult CompareTakes(Session& session, const v1::CompareRequest& request,
                        const ProgressSink& progress);
StatusResult SetMarker(Session& session, const v1::MarkerRequest& request);
absl::StatusOr<v1::TakeList> SetNotes(Session& session,
                                      const v1::NotesRequest& request);

}  // namespace retake::api

#endif  // SIM_SERVER_SESSION_API_H_
