#include "sim_server/session/session.h"

#include <utility>

#include "sim_server/session/checking.h"
#include "sim_server/session/housekeeping.h"
#include "sim_server/session/presence.h"
#include "sim_server/session/views.h"

namespace retake {

v1::Caller InEpoch(v1::Caller caller, uint64_t epoch) {
  caller.clear_request_id();
  caller.set_epoch(epoch);
  return caller;
}

Session::Session(std::string name, GameSource games, WorkStore& work,
                 CheckpointCache& checkpoints, const SessionOptions& options)
    : core_(std::move(name), std::move(games), work, checkpoints, options,
            [this] { upkeep_.Wake(); }),
      loop_([this] { return core_.KeepTime(); }),
      upkeep_([this, auto_check = options.auto_check] {
        Do({}, KeepHouse).IgnoreError();
        if (auto_check) CheckInBackground(*this);
      }) {}

absl::Status Session::Do(const v1::Caller& caller,
                         const SessionCore::Command& command,
                         Durability durability) {
  return OnLoop([&] { return core_.Execute(caller, durability, command); });
}

Session::StatusResult Session::Change(const v1::Caller& caller,
                                      const SessionCore::Command& command,
                                      v1::StoredReply* reply) {
  v1::StoredReply unwanted;
  v1::StoredReply& own = reply != nullptr ? *reply : unwanted;
  const auto once = [&](Workspace& space) -> StatusResult {
    if (const v1::StoredReply* known = space.replies.Find(caller)) {
      own = *known;
    } else {
      RETURN_IF_ERROR(command(space));
      space.replies.Add(caller, own);
    }
    return StatusOf(space);
  };
  return Ask<v1::SessionStatus>(caller, once, Durability::kSynced);
}

absl::StatusOr<std::unique_ptr<FrameReader>> Session::Watch(
    const v1::Caller& caller, bool with_scenes) {
  std::unique_ptr<FrameReader> reader;
  RETURN_IF_ERROR(Do(caller, [&](Workspace& space) -> absl::Status {
    ASSIGN_OR_RETURN(Member * member, CallingMember(space));
    reader = std::make_unique<FrameReader>(member->feeds.emplace_back(
        std::make_shared<FrameFeed>(with_scenes, [this] { loop_.Wake(); })));
    space.has_news = true;
    return absl::OkStatus();
  }));
  return reader;
}

absl::Status Session::OnLoop(const std::function<absl::Status()>& work) {
  absl::Status status;
  if (loop_.Call([&] { status = work(); })) return status;
  const std::lock_guard lock(shutdown_mutex_);
  return shut_down_;
}

void Session::Shutdown(const absl::Status& why) {
  {
    const std::lock_guard lock(shutdown_mutex_);
    shut_down_.Update(why);
  }
  if (!loop_.Stop()) return;
  upkeep_.Stop();
  core_.Close(why);
}

}  // namespace retake
