#ifndef SIM_SERVER_SESSION_LIVE_SESSION_H_
#define SIM_SERVER_SESSION_LIVE_SESSION_H_

#include <functional>
#include <memory>
#include <string>

#include "sim_server/session/command_loop.h"
#include "sim_server/session/repair.h"
#include "sim_server/session/session.h"
#include "sim_server/session/session_core.h"

namespace retake {

// Hands each request to the session's thread. Long work goes in short slices,
// which the caller's thread sends one by one, so other requests get between.
class LiveSession final : public Session {
 public:
  LiveSession(std::string name, const Game& game, WorkStore& work,
              CheckpointCache& checkpoints);

  StatusResult Open(const v1::OpenRequest& request, const Opening& opening,
                    const ProgressSink& progress);
  void Shutdown();

  absl::StatusOr<OutgoingFile> Save(const v1::PlainRequest& request) override;
  absl::StatusOr<OutgoingFile> Export(const v1::ExportRequest& request,
                                      const ProgressSink& progress) override;
  StatusResult ConfirmSaved(const v1::ConfirmSavedRequest& request) override;
  StatusResult GetStatus(const v1::PlainRequest& request) override;
  absl::StatusOr<v1::Snapshot> GetSnapshot(
      const v1::PlainRequest& request) override;
  absl::StatusOr<std::unique_ptr<FrameReader>> Watch(
      const v1::PlainRequest& request) override;
  StatusResult SetMode(const v1::SetModeRequest& request) override;
  StatusResult Run(const v1::RunRequest& request,
                   const ProgressSink& progress) override;
  StatusResult Step(const v1::PlainRequest& request) override;
  absl::StatusOr<v1::Snapshot> Seek(const v1::SeekRequest& request) override;
  StatusResult GiveOrder(const v1::OrderRequest& request) override;
  absl::StatusOr<v1::GetResponse> Get(const v1::GetRequest& request) override;
  absl::StatusOr<v1::ResolveResponse> Resolve(
      const v1::ResolveRequest& request) override;
  absl::StatusOr<v1::Findings> Lint(const v1::PlainRequest& request) override;
  absl::StatusOr<v1::TransactionResult> Transact(
      const v1::Transaction& request) override;
  StatusResult Undo(const v1::PlainRequest& request) override;
  StatusResult Redo(const v1::PlainRequest& request) override;
  StatusResult Accept(const v1::PlainRequest& request) override;
  StatusResult Resimulate(const v1::ResimulateRequest& request,
                          const ProgressSink& progress) override;
  absl::StatusOr<v1::TakeList> ListTakes(
      const v1::PlainRequest& request) override;
  StatusResult SwitchTake(const v1::TakeRequest& request) override;

 private:
  template <typename T>
  using Query = std::function<absl::StatusOr<T>(Workspace&)>;

  using Reversal = absl::StatusOr<std::string> (*)(Workspace&,
                                                   const std::string&);

  absl::Status OnLoop(const std::function<absl::Status()>& work);
  template <typename T>
  absl::StatusOr<T> Ask(uint64_t epoch, const Query<T>& query,
                        Durability durability = Durability::kLogged);
  // Runs `command` unless the request has been carried out before, and syncs.
  StatusResult Change(const v1::Caller& caller,
                      const SessionCore::Command& command);
  // The result is an error of the session or store; the outcome is the game's.
  absl::StatusOr<Outcome> Finish(Resimulation work, uint64_t epoch,
                                 const ProgressSink& progress);
  StatusResult Revert(const v1::Caller& caller, Reversal reversal);
  StatusResult SyncedStatus(uint64_t epoch);

  SessionCore core_;
  CommandLoop loop_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_LIVE_SESSION_H_
