#include "sim_server/session/hosting/session_registry.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/error_detail.h"
#include "common/text.h"
#include "sim_server/session/api.h"
#include "sim_server/session/hosting/hosted_session.h"
#include "sim_server/session/hosting/session_copy.h"

namespace retake {
namespace {

// How long a listing waits for busy sessions to say who is in them.
constexpr std::chrono::milliseconds kRollPatience(500);

absl::Status CheckSessionName(const std::string& name) {
  constexpr size_t kLongestName = 64;
  const auto allowed = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '.' || letter == '_' ||
           letter == '-';
  };
  if (!name.empty() && name.size() <= kLongestName &&
      std::ranges::all_of(name, allowed)) {
    return absl::OkStatus();
  }
  return BadInput(
      "{} is not a session name; use 1 to {} letters, digits, '.', '_' or '-'",
      Quoted(name), kLongestName);
}

absl::Status CheckCaller(const v1::Caller& caller) {
  constexpr size_t kLongestId = 128;
  if (std::max({caller.user().size(), caller.client().size(),
                caller.request_id().size()}) > kLongestId) {
    return BadInput(
        "a user name, client name or request id has at most {} bytes",
        kLongestId);
  }
  return CheckSessionName(caller.session());
}

// Runs on the new session's thread, so that it cannot race with Open.
absl::Status StoreCopy(const SessionCopy& copy,
                       const v1::CopySessionRequest& request, WorkStore& work,
                       CheckpointCache& checkpoints) {
  const std::string& name = request.to();
  ASSIGN_OR_RETURN(const uint64_t epoch,
                   SessionCatalogue(work).FirstEpoch(name));
  WriteBatch batch;
  RETURN_IF_ERROR(copy.AddTo(batch, name, epoch));
  SessionCatalogue::Add(name, request.caller(), batch);
  RETURN_IF_ERROR(work.Write(batch, Durability::kSynced));
  copy.CopyKeyframes(checkpoints);
  return absl::OkStatus();
}

// False if this very request has made the copy already.
absl::StatusOr<bool> CopyIsDue(const SessionCatalogue& catalogue,
                               const v1::CopySessionRequest& request) {
  ASSIGN_OR_RETURN(const bool taken, catalogue.Holds(request.to()));
  if (!taken) return true;
  ASSIGN_OR_RETURN(const bool repeated,
                   catalogue.WasMadeBy(request.to(), request.caller()));
  if (repeated) return false;
  return Refused("there is a session {} already; choose another name",
                 Quoted(request.to()));
}

}  // namespace

SessionRegistry::SessionRegistry(GameSource games, WorkStore& work,
                                 CheckpointCache& checkpoints,
                                 SessionOptions options, uint32_t max_sessions)
    : games_(std::move(games)),
      work_(work),
      checkpoints_(checkpoints),
      catalogue_(work),
      options_(std::move(options)),
      max_sessions_(max_sessions) {}

SessionRegistry::~SessionRegistry() { Shutdown(); }

absl::StatusOr<v1::GameInfo> SessionRegistry::DescribeGame(
    const v1::Caller& caller) {
  const absl::StatusOr<Hosted> hosted = FindHosted(caller);
  ASSIGN_OR_RETURN(const GamePtr game, hosted.ok()
                                           ? api::GameOf((*hosted)->session())
                                           : games_(""));
  return game->info();
}

absl::StatusOr<v1::SessionList> SessionRegistry::List() {
  std::unique_lock lock(mutex_);
  const Table active = sessions_;
  lock.unlock();
  for (const auto& [name, hosted] : active) hosted->CallRoll();
  const auto deadline = std::chrono::steady_clock::now() + kRollPatience;

  ASSIGN_OR_RETURN(const std::vector<std::string> names, catalogue_.Names());
  v1::SessionList list;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const v1::StoredSession record, catalogue_.RecordOf(name));
    v1::SessionList::Summary& summary = *list.add_sessions();
    summary.set_name(name);
    summary.set_scenario(record.title());
    summary.set_mode(record.mode());
    summary.set_dirty(record.digest() != record.saved_digest());
    summary.set_changed_ms(record.changed_ms());
    if (const auto found = active.find(name); found != active.end()) {
      summary.MergeFrom(found->second->AwaitRoll(deadline));
    } else if (record.mode() == v1::MODE_PLAY ||
               record.mode() == v1::MODE_PLAYBACK) {
      summary.set_mode(v1::MODE_PAUSED);  // As it will be loaded.
    }
  }
  return list;
}

absl::StatusOr<v1::SessionStatus> SessionRegistry::Open(
    const v1::OpenRequest& request, const ProgressSink& progress) {
  RETURN_IF_ERROR(CheckCaller(request.caller()));
  const std::string& name = request.caller().session();
  ASSIGN_OR_RETURN(Hosted hosted, Activate(name, /*create=*/true));
  absl::StatusOr<v1::SessionStatus> status = OpenIn(*hosted, request, progress);
  Release(name, std::move(hosted));
  return status;
}

absl::Status SessionRegistry::Copy(const v1::CopySessionRequest& request) {
  RETURN_IF_ERROR(CheckSessionName(request.to()));
  ASSIGN_OR_RETURN(const bool due, CopyIsDue(catalogue_, request));
  if (!due) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Hosted original, FindHosted(request.caller()));
  ASSIGN_OR_RETURN(
      const SessionCopy copy,
      original->session().Ask<SessionCopy>(request.caller(), [&](Workspace&) {
        return SessionCopy::Of(original->store(), request.caller().session());
      }));
  ASSIGN_OR_RETURN(Hosted hosted, Activate(request.to(), /*create=*/true));
  absl::Status status = hosted->session().OnLoop([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const bool still_due, CopyIsDue(catalogue_, request));
    if (!still_due) return absl::OkStatus();
    return StoreCopy(copy, request, hosted->store(), checkpoints_);
  });
  Release(request.to(), std::move(hosted));
  return status;
}

absl::Status SessionRegistry::Delete(const v1::DeleteSessionRequest& request) {
  const v1::Caller& caller = request.caller();
  RETURN_IF_ERROR(CheckCaller(caller));
  if (catalogue_.WasDeletedBy(caller).value_or(false)) return absl::OkStatus();
  absl::StatusOr<Hosted> hosted = FindHosted(caller);
  absl::Status status =
      hosted.ok() ? (*hosted)->Delete(request) : hosted.status();
  if (hosted.ok()) Release(caller.session(), *std::move(hosted));
  // A retry may have been queued behind the first attempt.
  if (catalogue_.WasDeletedBy(caller).value_or(false)) return absl::OkStatus();
  return status;
}

absl::StatusOr<std::shared_ptr<Session>> SessionRegistry::Find(
    const v1::Caller& caller) {
  ASSIGN_OR_RETURN(const Hosted hosted, FindHosted(caller));
  return std::shared_ptr<Session>(hosted, &hosted->session());
}

void SessionRegistry::Shutdown() {
  std::unique_lock lock(mutex_);
  shut_down_ = true;
  const Table ending = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [name, hosted] : ending) hosted->session().Shutdown();
}

absl::StatusOr<v1::SessionStatus> SessionRegistry::OpenIn(
    HostedSession& hosted, const v1::OpenRequest& request,
    const ProgressSink& progress) {
  const std::string& name = request.caller().session();
  ASSIGN_OR_RETURN(const GamePtr game, api::GameOf(hosted.session()));
  ASSIGN_OR_RETURN(const Opening opening, PrepareOpening(request, *game));
  RETURN_IF_ERROR(hosted.session().OnLoop([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const bool held, catalogue_.Holds(name));
    if (held) return absl::OkStatus();
    WriteBatch listing;
    SessionCatalogue::Add(name, request.caller(), listing);
    return hosted.store().Write(listing, Durability::kLogged);
  }));
  return api::Open(hosted.session(), request, opening, progress);
}

absl::StatusOr<SessionRegistry::Hosted> SessionRegistry::FindHosted(
    const v1::Caller& caller) {
  RETURN_IF_ERROR(CheckCaller(caller));
  return Activate(caller.session(), /*create=*/false);
}

absl::StatusOr<SessionRegistry::Hosted> SessionRegistry::Activate(
    const std::string& name, bool create) {
  const std::lock_guard lock(mutex_);
  if (shut_down_) return ShuttingDown();
  // Whoever is deleting it still holds it, so dropping it waits for nothing.
  const auto found = sessions_.find(name);
  if (found != sessions_.end() && found->second->deleted())
    sessions_.erase(found);
  ASSIGN_OR_RETURN(const bool held, catalogue_.Holds(name));
  if (!held && !create) {
    return NotFound(
        "there is no session {}; start it with `retake new` or `retake open`",
        Quoted(name));
  }
  if (sessions_.contains(name)) return sessions_.at(name);
  if (!held) RETURN_IF_ERROR(CheckHasRoom());
  SessionOptions options = options_;
  ASSIGN_OR_RETURN(options.first_epoch, catalogue_.FirstEpoch(name));
  return sessions_[name] = std::make_shared<HostedSession>(
             name, games_, work_, checkpoints_, options);
}

// `hosted` outlives the lock, so the session's threads are joined without it.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void SessionRegistry::Release(const std::string& name, Hosted hosted) {
  const std::lock_guard lock(mutex_);
  const auto found = sessions_.find(name);
  if (found == sessions_.end() || found->second != hosted) return;
  const bool unused = hosted.use_count() == 2;
  if (hosted->deleted() || (unused && !catalogue_.Holds(name).value_or(true))) {
    sessions_.erase(found);
  }
}

absl::Status SessionRegistry::CheckHasRoom() {
  ASSIGN_OR_RETURN(const std::vector<std::string> stored, catalogue_.Names());
  std::set<std::string> names(stored.begin(), stored.end());
  for (const auto& [name, hosted] : sessions_) names.insert(name);
  if (names.size() < max_sessions_) return absl::OkStatus();
  return OverLimit("max-sessions", max_sessions_,
                   "the server holds too many sessions; delete one with "
                   "`retake session delete`");
}

}  // namespace retake
