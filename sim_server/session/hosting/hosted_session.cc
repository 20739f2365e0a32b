#include "sim_server/session/hosting/hosted_session.h"

#include <chrono>

#include "common/text.h"
#include "sim_server/session/hosting/session_catalogue.h"
#include "sim_server/session/opening.h"

namespace retake {
namespace {

absl::Status CheckNobodyLoses(const Workspace& space,
                              const v1::Caller& caller) {
  RETURN_IF_ERROR(CheckAllSaved(space));
  std::vector<std::string> others = space.members.OthersWatching(caller);
  if (others.empty()) return absl::OkStatus();
  for (std::string& user : others) user = Quoted(user);
  return Refused(
      "the session is being watched by {}; use --force to delete it anyway",
      fmt::join(others, ", "));
}

}  // namespace

HostedSession::HostedSession(const std::string& name, GameSource games,
                             WorkStore& work, CheckpointCache& checkpoints,
                             const SessionOptions& options)
    : store_(work, NotFound("the session {} has been deleted", Quoted(name))),
      checkpoints_(checkpoints),
      session_(name, std::move(games), store_, checkpoints, options) {}

void HostedSession::CallRoll() {
  const std::lock_guard lock(mutex_);
  if (roll_.valid()) {
    if (roll_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return;
    }
    last_roll_ = roll_.get();
  }
  roll_ = std::async(std::launch::async, [this] {
    return session_
        .Ask<Roll>(v1::Caller(),
                   [](Workspace& space) {
                     Roll roll;
                     roll.set_mode(space.mode());
                     for (const std::string& user : space.members.Users())
                       roll.add_users(user);
                     return roll;
                   })
        .value_or(Roll());
  });
}

HostedSession::Roll HostedSession::AwaitRoll(
    std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  const std::shared_future<Roll> roll = roll_;
  const Roll last = last_roll_;
  lock.unlock();
  return roll.wait_until(deadline) == std::future_status::ready ? roll.get()
                                                                : last;
}

absl::Status HostedSession::Delete(const v1::DeleteSessionRequest& request) {
  const v1::Caller& caller = request.caller();
  std::vector<uint64_t> segments;

  bool erased = false;
  const auto erase = [&]() -> absl::Status {
    RETURN_IF_ERROR(SessionCatalogue(store_).Erase(caller));
    store_.closed = erased = true;
    return absl::OkStatus();
  };
  absl::Status status = session_.Do(caller, [&](Workspace& space) {
    if (!request.force()) RETURN_IF_ERROR(CheckNobodyLoses(space, caller));
    for (const auto& [id, segment] : space.timeline.segments().all()) {
      segments.push_back(id);
    }

    return erase();
  });
  // One that cannot be loaded can still be got rid of.
  if (!erased && request.force() && caller.epoch() == 0) {
    status = session_.OnLoop(erase);
  }
  if (!erased) return status;
  session_.Shutdown(store_.why_closed);

  for (const uint64_t segment : segments) checkpoints_.EraseSegment(segment);
  return absl::OkStatus();
}

absl::StatusOr<std::optional<std::string>> HostedSession::ClosableStore::Get(
    std::string_view key) {
  if (closed) return why_closed;
  return real_.Get(key);
}

absl::Status HostedSession::ClosableStore::Scan(std::string_view prefix,
                                                const Visitor& visit) {
  return closed ? why_closed : real_.Scan(prefix, visit);
}

absl::Status HostedSession::ClosableStore::Write(const WriteBatch& batch,
                                                 Durability durability) {
  return closed && !batch.entries().empty() ? why_closed
                                            : real_.Write(batch, durability);
}

}  // namespace retake
