#include "sim_server/session/session_registry.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/text.h"
#include "sim_server/session/api.h"

namespace retake {
namespace {

// Lists the names without a scan of the sessions' own records.
constexpr std::string_view kNameTable = "names/";

absl::Status CheckCaller(const v1::Caller& caller) {
  constexpr size_t kLongestName = 64;
  constexpr size_t kLongestId = 128;
  const auto allowed = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '.' || letter == '_' ||
           letter == '-';
  };
  const std::string& name = caller.session();
  if (name.empty() || name.size() > kLongestName ||
      !std::ranges::all_of(name, allowed)) {
    return BadInput(
        "{} is not a session name; use 1 to {} letters, digits, '.', '_' or "
        "'-'",
        Quoted(name), kLongestName);
  }
  if (std::max(caller.user().size(), caller.request_id().size()) > kLongestId) {
    return BadInput("a user name or request id has at most {} bytes",
                    kLongestId);
  }
  return absl::OkStatus();
}

}  // namespace

SessionRegistry::SessionRegistry(const Game& game, WorkStore& work,
                                 CheckpointCache& checkpoints,
                                 SessionOptions options)
    : game_(game), work_(work), checkpoints_(checkpoints), options_(options) {}

SessionRegistry::~SessionRegistry() { Shutdown(); }

absl::StatusOr<v1::SessionList> SessionRegistry::List() {
  std::vector<std::string> names;
  RETURN_IF_ERROR(work_.Scan(
      kNameTable, [&names](std::string_view key, std::string_view /*value*/) {
        names.emplace_back(key.substr(kNameTable.size()));
        return absl::OkStatus();
      }));
  v1::SessionList list;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const bool stored, IsStored(name));
    if (stored) list.add_sessions(name);
  }
  return list;
}

absl::StatusOr<v1::SessionStatus> SessionRegistry::Open(
    const v1::OpenRequest& request, const ProgressSink& progress) {
  RETURN_IF_ERROR(CheckCaller(request.caller()));
  ASSIGN_OR_RETURN(const Opening opening, PrepareOpening(request, game_));
  const std::string& name = request.caller().session();
  ASSIGN_OR_RETURN(const auto session, Activate(name));
  WriteBatch listing;
  listing.Put(std::string(kNameTable) + name, "");
  RETURN_IF_ERROR(work_.Write(listing, Durability::kLogged));
  return api::Open(*session, request, opening, progress);
}

absl::StatusOr<std::shared_ptr<Session>> SessionRegistry::Find(
    const v1::Caller& caller) {
  RETURN_IF_ERROR(CheckCaller(caller));
  ASSIGN_OR_RETURN(const bool stored, IsStored(caller.session()));
  if (!stored) {
    return NotFound(
        "there is no session {}; start it with `retake new` or `retake open`",
        Quoted(caller.session()));
  }
  return Activate(caller.session());
}

void SessionRegistry::Shutdown() {
  const std::lock_guard lock(mutex_);
  shut_down_ = true;
  for (const auto& [name, session] : sessions_) session->Shutdown();
  sessions_.clear();
}

absl::StatusOr<bool> SessionRegistry::IsStored(const std::string& name) {
  ASSIGN_OR_RETURN(const auto record,
                   work_.Get(SessionPrefix(name) + std::string(kSessionKey)));
  return record.has_value();
}

absl::StatusOr<std::shared_ptr<Session>> SessionRegistry::Activate(
    const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (shut_down_) return Unavailable("the server is shutting down");
  std::shared_ptr<Session>& session = sessions_[name];
  if (session == nullptr) {
    session =
        std::make_shared<Session>(name, game_, work_, checkpoints_, options_);
  }
  return session;
}

}  // namespace retake
