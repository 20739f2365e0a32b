// The method of Client that writes a take to a file while it is played.
#include <string>
#include <utility>

#include "common/growing_file.h"
#include "common/replay_chunks.h"
#include "common/replay_file.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/client/client.h"
#include "editor_client/client/connection.h"

namespace retake::client {
namespace {

// Writes only whole chunks, so that an end mark can follow at any moment.
class ArrivingReplay {
 public:
  explicit ArrivingReplay(const std::filesystem::path& path) : file_(path) {}

  bool begun() const { return !written_.content.empty(); }
  const IncomingFile& written() const { return written_; }

  absl::Status Take(const v1::FileChunk& piece) {
    waiting_ += piece.content();
    if (piece.receipt().empty()) return absl::OkStatus();
    written_.receipt = piece.receipt();
    return Write(std::exchange(waiting_, {}));
  }

  absl::Status End(Tick last) {
    v1::ReplayChunk chunk;
    chunk.mutable_end()->set_end_tick(last);
    ASSIGN_OR_RETURN(const std::string bytes, EncodeReplayChunk(chunk));
    return Write(bytes);
  }

  absl::Status Sync() { return file_.Sync(); }

 private:
  absl::Status Write(const std::string& bytes) {
    written_.content += bytes;
    return file_.Append(bytes);
  }

  GrowingFile file_;
  std::string waiting_;
  IncomingFile written_;
};

// Returns why the stream ended. `unwritten` gets an error of the file.
absl::Status ReceiveReplay(Connection connection, v1::ExportRequest request,
                           const std::function<void()>& on_begun,
                           ArrivingReplay& replay, absl::Status& unwritten) {
  // A second attempt might find another take, and put that in this one's place.
  connection.patience = {};
  connection.Sign(*request.mutable_caller());
  return connection.Retry(Effect::kNone, [&](Attempt& attempt,
                                             std::stop_source& give_up) {
    const auto reader = attempt.stub().FollowTake(attempt.context(), request);
    for (v1::FileChunk piece; unwritten.ok() && reader->Read(&piece);) {
      const bool begun = replay.begun();
      unwritten = replay.Take(piece);
      if (!unwritten.ok()) {
        give_up.request_stop();
      } else if (!begun && replay.begun() && on_begun) {
        on_begun();
      }
    }
    return reader->Finish();
  });
}

}  // namespace

absl::StatusOr<FollowedTake> Client::FollowTake(
    v1::ExportRequest request, const std::filesystem::path& path,
    const std::stop_token& stop, const std::function<void()>& on_begun) const {
  ArrivingReplay arriving(path);
  absl::Status unwritten;
  const absl::Status ended =
      ReceiveReplay(*Until(stop).connection_, std::move(request), on_begun,
                    arriving, unwritten);
  RETURN_IF_ERROR(unwritten);
  if (!arriving.begun())
    return ended.ok() ? Internal("the server sent no replay") : ended;

  ASSIGN_OR_RETURN(const Replay replay,
                   ParseReplay(arriving.written().content));
  const bool stopped = replay.cut_short && stop.stop_requested();
  if (stopped) RETURN_IF_ERROR(arriving.End(replay.end_tick()));
  RETURN_IF_ERROR(arriving.Sync());
  if (replay.cut_short && !stopped) {
    return At(fmt::format("{} is cut short, and holds the take up to tick {}",
                          Printable(path.native()), replay.end_tick()),
              ended);
  }
  // Otherwise the server or the session has gone.
  if (stopped || absl::IsFailedPrecondition(ended))
    RETURN_IF_ERROR(ConfirmKept(arriving.written().receipt, path));
  return FollowedTake{replay.end_tick(), replay.header.rules().tick_ms(),
                      arriving.written().content.size(),
                      stopped ? "" : MessageOf(ended)};
}

}  // namespace retake::client
