#ifndef SIM_SERVER_SESSION_SESSION_H_
#define SIM_SERVER_SESSION_SESSION_H_

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "retake/v1/game.pb.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/session/frame_feed.h"

namespace retake {

// A file for a client, and what ConfirmSaved needs to hear of it.
struct OutgoingFile {
  std::string content;
  std::string receipt;
};

// Called now and then on the caller's thread. Returning false cancels the work.
using ProgressSink = std::function<bool(const v1::Progress&)>;

// One named session. The methods mirror session_service.proto. They are safe to
// call from any thread, and block until the session's own thread has answered.
class Session {
 public:
  using StatusResult = absl::StatusOr<v1::SessionStatus>;

  virtual ~Session() = default;

  virtual absl::StatusOr<OutgoingFile> Save(
      const v1::PlainRequest& request) = 0;
  virtual absl::StatusOr<OutgoingFile> Export(const v1::ExportRequest& request,
                                              const ProgressSink& progress) = 0;
  virtual StatusResult ConfirmSaved(const v1::ConfirmSavedRequest& request) = 0;

  virtual StatusResult GetStatus(const v1::PlainRequest& request) = 0;
  virtual absl::StatusOr<v1::Snapshot> GetSnapshot(
      const v1::PlainRequest& request) = 0;
  virtual absl::StatusOr<std::unique_ptr<FrameReader>> Watch(
      const v1::PlainRequest& request) = 0;

  virtual StatusResult SetMode(const v1::SetModeRequest& request) = 0;
  virtual StatusResult Run(const v1::RunRequest& request,
                           const ProgressSink& progress) = 0;
  virtual StatusResult Step(const v1::PlainRequest& request) = 0;
  virtual absl::StatusOr<v1::Snapshot> Seek(const v1::SeekRequest& request) = 0;
  virtual StatusResult GiveOrder(const v1::OrderRequest& request) = 0;

  virtual absl::StatusOr<v1::GetResponse> Get(
      const v1::GetRequest& request) = 0;
  virtual absl::StatusOr<v1::ResolveResponse> Resolve(
      const v1::ResolveRequest& request) = 0;
  virtual absl::StatusOr<v1::Findings> Lint(
      const v1::PlainRequest& request) = 0;
  virtual absl::StatusOr<v1::TransactionResult> Transact(
      const v1::Transaction& request) = 0;
  virtual StatusResult Undo(const v1::PlainRequest& request) = 0;
  virtual StatusResult Redo(const v1::PlainRequest& request) = 0;

  virtual StatusResult Accept(const v1::PlainRequest& request) = 0;
  virtual StatusResult Resimulate(const v1::ResimulateRequest& request,
                                  const ProgressSink& progress) = 0;
  virtual absl::StatusOr<v1::TakeList> ListTakes(
      const v1::PlainRequest& request) = 0;
  virtual StatusResult SwitchTake(const v1::TakeRequest& request) = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SESSION_H_
