#ifndef SIM_SERVER_SESSION_HOSTING_SESSION_CATALOGUE_H_
#define SIM_SERVER_SESSION_HOSTING_SESSION_CATALOGUE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/storage.pb.h"
#include "sim_server/store/work_store.h"

namespace retake {

// What the store says of its sessions, without loading any: which there are,
// and which there were.
class SessionCatalogue {
 public:
  explicit SessionCatalogue(WorkStore& work) : work_(work) {}

  // In order.
  absl::StatusOr<std::vector<std::string>> Names() const;
  absl::StatusOr<bool> Holds(const std::string& name) const;
  // Empty if it is missing or damaged.
  absl::StatusOr<v1::StoredSession> RecordOf(const std::string& name) const;
  // Above every epoch of the deleted sessions of that name.
  absl::StatusOr<uint64_t> FirstEpoch(const std::string& name) const;

  // Whether this very request has made the session `name`.
  absl::StatusOr<bool> WasMadeBy(const std::string& name,
                                 const v1::Caller& caller) const;
  // Whether this very request has deleted its session.
  absl::StatusOr<bool> WasDeletedBy(const v1::Caller& caller) const;

  // Lists a session, from the moment that its records are stored.
  static void Add(const std::string& name, const v1::Caller& maker,
                  WriteBatch& batch);
  // Deletes the caller's session with all its records, and syncs.
  absl::Status Erase(const v1::Caller& caller) const;

 private:
  // The deletions of a name, oldest first, numbered by their last epochs.
  absl::StatusOr<std::vector<v1::StoredReply>> Deletions(
      const std::string& name) const;

  WorkStore& work_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOSTING_SESSION_CATALOGUE_H_
