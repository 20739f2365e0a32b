#include "sim_server/session/session.h"

#include <utility>

#include "sim_server/session/checking.h"
#include "sim_server/session/housekeeping.h"
#include "sim_server/session/views.h"

namespace retake {

Session::Session(std::string name, const Game& game, WorkStore& work,
                 CheckpointCache& checkpoints, SessionOptions options)
    : core_(std::move(name), game, work, checkpoints,
            [this] { upkeep_.Wake(); }),
      loop_([this] { return core_.KeepTime(); }),
      upkeep_([this, options] {
        Do(0, KeepHouse).IgnoreError();
        if (options.auto_check) CheckInBackground(*this);
      }) {}

absl::Status Session::Do(uint64_t epoch, const SessionCore::Command& command,
                         Durability durability) {
  return OnLoop([&] { return core_.Execute(epoch, durability, command); });
}

Session::StatusResult Session::Change(const v1::Caller& caller,
                                      const SessionCore::Command& command,
                                      v1::StoredReply* reply) {
  v1::StoredReply unwanted;
  v1::StoredReply& own = reply != nullptr ? *reply : unwanted;
  const auto once = [&](Workspace& space) -> StatusResult {
    if (const v1::StoredReply* known =
            space.replies.Find(caller.request_id())) {
      own = *known;
    } else {
      RETURN_IF_ERROR(command(space));
      own.set_request_id(caller.request_id());
      space.replies.Add(own);
    }
    return StatusOf(space);
  };
  return Ask<v1::SessionStatus>(caller.epoch(), once, Durability::kSynced);
}

absl::Status Session::OnLoop(const std::function<absl::Status()>& work) {
  absl::Status status = Unavailable("the server is shutting down");
  loop_.Call([&] { status = work(); });
  return status;
}

void Session::Shutdown() {
  if (!loop_.Stop()) return;
  upkeep_.Stop();
  core_.Close();
}

}  // namespace retake
