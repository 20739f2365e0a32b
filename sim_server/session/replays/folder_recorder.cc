#include "sim_server/session/replays/folder_recorder.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "common/contained.h"
#include "common/growing_file.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/replays/exporting.h"

namespace retake {
namespace {

// Sorts by session and time. A client names the take, so that must not be able
// to name another folder.
std::string RecordingName(const std::string& session, std::string take) {
  constexpr size_t kLongestPart = 64;
  take.resize(std::min(take.size(), kLongestPart));
  std::ranges::replace_if(
      take, [](char letter) { return !absl::ascii_isalnum(letter); }, '-');
  return fmt::format(
      "{}_{}_{}.retake", session,
      absl::FormatTime("%Y%m%dT%H%M%E6SZ", absl::Now(), absl::UTCTimeZone()),
      take);
}

absl::Status WriteRecording(ReplayStream& replay,
                            const std::filesystem::path& path) {
  // If this fails, writing says why.
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  GrowingFile file(path);
  while (true) {
    const absl::StatusOr<OutgoingFile> piece =
        replay.Next(std::chrono::hours(1));
    if (!piece.ok()) {
      RETURN_IF_ERROR(file.Sync());
      spdlog::info("the recording {} ends: {}", Printable(path.native()),
                   Printable(MessageOf(piece.status())));
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(file.Append(piece->content));
  }
}

}  // namespace

std::shared_ptr<ReplayFeed> FolderRecorder::BeginIfDue(const Workspace& space) {
  if (folder_.empty()) return nullptr;
  const bool played = WasPlayed(space);
  // One that could not be written is not tried again with every tick.
  if (feed_ != nullptr && !feed_->closed()) return nullptr;
  unrecorded_ |= played;
  if (!unrecorded_ || !CheckExportable(space, space.take().end()).ok())
    return nullptr;
  unrecorded_ = false;

  std::erase_if(writers_, [](const std::future<void>& writer) {
    return writer.wait_for(std::chrono::seconds(0)) ==
           std::future_status::ready;
  });
  feed_ = std::make_shared<ReplayFeed>(std::nullopt);
  writers_.push_back(std::async(
      std::launch::async,
      [feed = feed_,
       path = folder_ / RecordingName(session_, space.take().record.name())] {
        ReplayStream replay(feed);
        const absl::Status written =
            Contained([&] { return WriteRecording(replay, path); });
        if (!written.ok())
          spdlog::error("a take is not recorded: {}", MessageOf(written));
      }));
  return feed_;
}

bool FolderRecorder::WasPlayed(const Workspace& space) {
  Seen now = {space.record.epoch(), 0, 0, space.timeline.takes().stamp()};
  if (IsTest(space.mode())) {
    now.take = space.take().id();
    now.end = space.take().end();
  }
  const Seen before = std::exchange(seen_, now);
  const bool same_take = now.epoch == before.epoch && now.take == before.take;
  unrecorded_ &= same_take;
  if (now.take == 0) return false;
  if (space.mode() == v1::MODE_PLAY || (same_take && now.end > before.end))
    return true;
  // After a restart, this also finds an order that has crashed the server.
  const auto is_new_order = [&before](const v1::Input& input) {
    return input.has_order() && input.id() > before.stamp;
  };
  const Take& take = space.take();
  return std::ranges::any_of(
             InputsBetween(take.inputs.all(), now.end, now.end + 1),
             is_new_order) &&
         take.unsaved();
}

}  // namespace retake
