#ifndef EDITOR_CLIENT_CLIENT_CLIENT_H_
#define EDITOR_CLIENT_CLIENT_CLIENT_H_

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/backup_file.h"
#include "common/ids.h"
#include "common/units.h"
#include "editor_client/client/client_options.h"
#include "editor_client/client/snapshot_mirror.h"
#include "retake/v1/game_info.pb.h"
#include "retake/v1/outline.pb.h"
#include "retake/v1/questions.pb.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/sharing.pb.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::client {

struct Connection;

// A file from the server. Pass the receipt to ConfirmSaved once it is on disk.
struct IncomingFile {
  std::string content;
  std::string receipt;
};

// A whole replay that was written while its take was played.
struct FollowedTake {
  Tick end_tick;
  uint32_t tick_ms;
  size_t bytes;
  // Why the server ended it. Empty if the caller did.
  std::string reason;
};

// Called on the caller's thread during long work. Returning false cancels it.
using OnProgress = std::function<bool(const v1::Progress&)>;

// One user's calls to one session. The methods mirror session_service.proto,
// block until they are answered, and are safe to use from any thread. They fill
// in each request's caller, but keep a request id or epoch that it already has.
// An error carries the server's detail, for DetailOf. Copies are cheap, and
// share one connection.
//
// A call that loses the connection is sent again under the same request id, so
// it applies once. When patience runs out, or at once if no server has ever
// answered, it fails with kUnavailable, and says if its outcome is unknown.
class Client {
 public:
  using StatusResult = absl::StatusOr<v1::SessionStatus>;
  // The last message of long work, which holds its report and the status.
  using WorkResult = absl::StatusOr<v1::Progress>;

  static absl::StatusOr<Client> Connect(ClientOptions options);

  // A copy whose calls are refused once the session has left `epoch`.
  Client InEpoch(uint64_t epoch) const;
  // A copy whose calls and mirrors fail with kCancelled once `stop` is
  // requested.
  Client Until(std::stop_token stop) const;
  Client WithPatience(std::chrono::milliseconds patience) const;
  // Cancels the calls and mirrors of every copy, now and for good. A change
  // that was on its way may still be made.
  void Close() const;

  absl::StatusOr<v1::GameInfo> DescribeGame() const;
  absl::StatusOr<v1::SessionList> ListSessions() const;
  absl::StatusOr<v1::SessionList> CopySession(std::string from,
                                              std::string to) const;
  absl::StatusOr<v1::SessionList> DeleteSession(std::string name,
                                                bool force) const;
  // Replaces `path` only once the whole backup has arrived and is checked.
  absl::StatusOr<BackupSummary> Backup(const std::filesystem::path& path) const;

  // `request.content` is the whole file, if there is one.
  StatusResult Open(v1::OpenRequest request) const;
  absl::StatusOr<IncomingFile> Save() const;
  // Without an interval, the server spaces the checkpoints. 0 asks for none.
  absl::StatusOr<IncomingFile> Export(
      bool resimulate,
      std::optional<Tick> checkpoint_interval = std::nullopt) const;
  // Writes the take under test to `path` as it is played, until `stop` is
  // requested or the take is forked, edited or left. After an error, the file
  // opens as one that was cut short.
  absl::StatusOr<FollowedTake> FollowTake(
      v1::ExportRequest request, const std::filesystem::path& path,
      const std::stop_token& stop,
      const std::function<void()>& on_begun = {}) const;
  absl::StatusOr<IncomingFile> SaveGame(bool resimulate) const;
  StatusResult ConfirmSaved(std::string receipt) const;
  // Writes a file and, once it is safe on disk, confirms that.
  absl::Status Keep(const IncomingFile& file,
                    const std::filesystem::path& path) const;

  StatusResult GetStatus() const;
  absl::StatusOr<v1::Snapshot> GetSnapshot() const;
  // Joins the session, for as long as the mirror lives.
  SnapshotMirror Watch(bool with_scenes = true) const;

  // A mirror that reconnects sends these three again.
  StatusResult SetCamera(v1::Camera camera) const;
  StatusResult Select(std::span<const EntityId> ids) const;
  // Without a tick, returns to the shared playhead.
  absl::StatusOr<v1::Snapshot> SeekPrivately(std::optional<Tick> tick,
                                             bool with_scene = false) const;

  StatusResult SetMode(v1::Mode mode, const v1::Pace& pace = {}) const;
  StatusResult Recover(bool reload) const;
  StatusResult Run(Tick ticks, const OnProgress& progress = {}) const;
  StatusResult Step() const;
  absl::StatusOr<v1::Snapshot> Seek(Tick tick, bool with_scene = false) const;
  StatusResult GiveOrder(v1::Order order) const;

  // The part of the scenario at a dotted path, as JSON.
  absl::StatusOr<std::string> Get(std::string path) const;
  absl::StatusOr<std::vector<EntityId>> Resolve(
      std::span<const std::string> references,
      uint64_t base_revision = 0) const;
  // What has changed since that revision. 0 asks for the whole.
  absl::StatusOr<v1::OutlineUpdate> GetOutline(uint64_t revision,
                                               uint64_t digest) const;
  absl::StatusOr<v1::Findings> Lint() const;
  absl::StatusOr<v1::TransactionResult> Transact(
      v1::Transaction transaction) const;
  StatusResult Undo() const;
  StatusResult Redo() const;
  StatusResult SkipUndo() const;
  absl::StatusOr<v1::UndoHistory> GetHistory() const;
  absl::StatusOr<v1::ChangeLog> ListChanges(
      v1::ChangesRequest request = {}) const;

  // A program that stays running is better served by Interaction.
  StatusResult BeginInteraction(v1::BeginInteractionRequest request) const;
  StatusResult UpdateInteraction(std::string id, uint32_t keep,
                                 std::span<const v1::Edit> edits) const;
  // Only puts off its timeout.
  StatusResult HoldInteraction(std::string id) const;
  absl::StatusOr<v1::TransactionResult> CommitInteraction(std::string id) const;
  StatusResult CancelInteraction(std::string id) const;

  StatusResult Accept() const;
  StatusResult Resimulate(v1::ResimulateRequest request,
                          const OnProgress& progress = {}) const;
  WorkResult GetImpact(bool all_takes, const OnProgress& progress = {}) const;
  WorkResult Audit(const OnProgress& progress = {}) const;
  WorkResult ReloadGame(const OnProgress& progress = {}) const;
  absl::StatusOr<v1::CheckpointList> ListCheckpoints() const;
  absl::StatusOr<v1::StorageReport> Prune() const;

  absl::StatusOr<v1::InputListing> ListInputs() const;
  absl::StatusOr<v1::TransactionResult> ReviseInputs(
      v1::ReviseRequest request) const;
  StatusResult RecordView(v1::View view) const;
  StatusResult SetMarker(v1::MarkerRequest request) const;
  absl::StatusOr<v1::TakeList> SetNotes(v1::NotesRequest request) const;

  absl::StatusOr<v1::TakeList> ListTakes() const;
  StatusResult SwitchTake(std::string name) const;
  StatusResult ForkTake(v1::ForkRequest request) const;
  StatusResult RenameTake(std::string name, std::string new_name) const;
  StatusResult DeleteTake(std::string name, bool force) const;
  WorkResult CompareTakes(std::string before, std::string after,
                          const OnProgress& progress = {}) const;

  absl::StatusOr<v1::EventList> ListEvents(v1::EventsRequest request) const;
  absl::StatusOr<v1::FieldList> Inspect(v1::InspectRequest request) const;
  absl::StatusOr<v1::FieldHistory> GetFieldHistory(
      v1::FieldHistoryRequest request) const;
  absl::StatusOr<v1::FindResponse> Find(v1::FindRequest request) const;
  absl::StatusOr<v1::TrailResponse> GetTrail(v1::TrailRequest request) const;
  absl::StatusOr<v1::DiffResponse> DiffTicks(v1::DiffRequest request) const;

 private:
  explicit Client(Connection connection);

  absl::Status ConfirmKept(std::string receipt,
                           const std::filesystem::path& path) const;

  std::shared_ptr<const Connection> connection_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_CLIENT_H_
