#ifndef SIM_SERVER_RPC_ACCESS_TOKEN_FILE_H_
#define SIM_SERVER_RPC_ACCESS_TOKEN_FILE_H_

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/members.pb.h"

namespace retake::rpc {

// What is kept of a token.
struct Grant {
  // Names it in lists. It tells nothing of the token.
  std::string id() const { return digest.substr(0, 12); }

  // The token's SHA-256, in hexadecimal.
  std::string digest;
  v1::Role role = v1::ROLE_VIEWER;
  // In UTC, as ISO 8601.
  std::string issued;
  std::string user;
};

// The tokens of a data directory. Every use reads the file, so a change holds
// at once in every process. Safe to use from any thread.
class TokenFile {
 public:
  // `folder` must exist before anything is changed.
  explicit TokenFile(const std::filesystem::path& folder)
      : path_(folder / "tokens") {}

  // Oldest first.
  absl::StatusOr<std::vector<Grant>> List() const;
  // Fails with kUnauthenticated for a token that is unknown or revoked.
  absl::StatusOr<Grant> Verify(std::string_view token) const;

  // Returns the token, which is kept nowhere.
  absl::StatusOr<std::string> Issue(const std::string& user,
                                    v1::Role role) const;
  // Revokes the token with this id, or all of this user's, and returns them.
  absl::StatusOr<std::vector<Grant>> Revoke(std::string_view id_or_user) const;

 private:
  absl::Status Rewrite(
      const std::function<absl::Status(std::vector<Grant>&)>& change) const;

  std::filesystem::path path_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_TOKEN_FILE_H_
