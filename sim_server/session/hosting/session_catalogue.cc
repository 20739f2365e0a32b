#include "sim_server/session/hosting/session_catalogue.h"

#include <algorithm>

#include "sim_server/session/session_core.h"
#include "sim_server/store/journal.h"

namespace retake {
namespace {

// Lists the names without a scan of the sessions' own records.
constexpr std::string_view kNameTable = "names/";
constexpr size_t kDeletionsKept = 16;

std::string NameKey(const std::string& name) {
  return std::string(kNameTable) + name;
}
std::string DeletionTable(const std::string& name) { return "deleted/" + name; }
std::string RecordKey(const std::string& name) {
  return SessionPrefix(name) + std::string(kSessionKey);
}

// Stands for one request.
std::string RequestMark(const v1::Caller& caller) {
  return fmt::format("{} {} {}", caller.session(), caller.request_id(),
                     caller.user());
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SessionCatalogue::Names() const {
  std::vector<std::string> listed;
  RETURN_IF_ERROR(work_.Scan(
      kNameTable, [&listed](std::string_view key, std::string_view /*value*/) {
        listed.emplace_back(key.substr(kNameTable.size()));
        return absl::OkStatus();
      }));
  std::vector<std::string> names;
  for (const std::string& name : listed) {
    ASSIGN_OR_RETURN(const bool held, Holds(name));
    if (held) names.push_back(name);
  }
  return names;
}

absl::StatusOr<bool> SessionCatalogue::Holds(const std::string& name) const {
  ASSIGN_OR_RETURN(const auto bytes, work_.Get(RecordKey(name)));
  return bytes.has_value();
}

absl::StatusOr<v1::StoredSession> SessionCatalogue::RecordOf(
    const std::string& name) const {
  ASSIGN_OR_RETURN(const auto bytes, work_.Get(RecordKey(name)));
  v1::StoredSession record;
  if (bytes && !record.ParseFromString(*bytes)) record.Clear();
  return record;
}

absl::StatusOr<uint64_t> SessionCatalogue::FirstEpoch(
    const std::string& name) const {
  ASSIGN_OR_RETURN(const auto deletions, Deletions(name));
  return deletions.empty() ? 1 : deletions.back().number() + 1;
}

absl::StatusOr<bool> SessionCatalogue::WasMadeBy(
    const std::string& name, const v1::Caller& caller) const {
  ASSIGN_OR_RETURN(const auto mark, work_.Get(NameKey(name)));
  return !caller.request_id().empty() && mark == RequestMark(caller);
}

absl::StatusOr<bool> SessionCatalogue::WasDeletedBy(
    const v1::Caller& caller) const {
  ASSIGN_OR_RETURN(const auto deletions, Deletions(caller.session()));
  return !caller.request_id().empty() &&
         std::ranges::any_of(deletions, [&](const v1::StoredReply& deletion) {
           return deletion.request_id() == caller.request_id() &&
                  deletion.user() == caller.user();
         });
}

void SessionCatalogue::Add(const std::string& name, const v1::Caller& maker,
                           WriteBatch& batch) {
  batch.Put(NameKey(name), RequestMark(maker));
}

absl::Status SessionCatalogue::Erase(const v1::Caller& caller) const {
  const std::string& name = caller.session();
  ASSIGN_OR_RETURN(const v1::StoredSession record, RecordOf(name));
  ASSIGN_OR_RETURN(const uint64_t first_epoch, FirstEpoch(name));
  ASSIGN_OR_RETURN(const auto earlier, Deletions(name));
  v1::StoredReply deletion;
  deletion.set_number(std::max(record.epoch(), first_epoch));
  deletion.set_request_id(caller.request_id());
  deletion.set_user(caller.user());

  WriteBatch batch;
  batch.DeletePrefix(SessionPrefix(name));
  batch.Delete(NameKey(name));
  batch.Put(StoreKey(DeletionTable(name), deletion.number()),
            deletion.SerializeAsString());
  if (earlier.size() >= kDeletionsKept) {
    batch.Delete(StoreKey(DeletionTable(name), earlier.front().number()));
  }
  return work_.Write(batch, Durability::kSynced);
}

absl::StatusOr<std::vector<v1::StoredReply>> SessionCatalogue::Deletions(
    const std::string& name) const {
  return Journal(work_, "").List<v1::StoredReply>(
      StoreKey(DeletionTable(name)));
}

}  // namespace retake
