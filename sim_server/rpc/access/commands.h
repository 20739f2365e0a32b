#ifndef SIM_SERVER_RPC_ACCESS_COMMANDS_H_
#define SIM_SERVER_RPC_ACCESS_COMMANDS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

// `retake-server access`. Each command works on the data directory `data`,
// whether or not a server holds it, and prints what it did.
namespace retake::rpc {

// Where the certificate and the tokens are.
std::filesystem::path AccessFolder(const std::filesystem::path& data);

absl::Status WriteCertificate(const std::filesystem::path& data,
                              const std::vector<std::string>& hosts, int days,
                              bool force);
absl::Status IssueToken(const std::filesystem::path& data,
                        const std::string& user, const std::string& role);
absl::Status RevokeTokens(const std::filesystem::path& data,
                          const std::string& id_or_user);
absl::Status ListTokens(const std::filesystem::path& data);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_COMMANDS_H_
