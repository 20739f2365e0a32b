#ifndef SIM_SERVER_RPC_ACCESS_ROLES_H_
#define SIM_SERVER_RPC_ACCESS_ROLES_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "retake/v1/members.pb.h"

namespace retake::rpc {

// "viewer", "designer" or "admin".
std::string RoleWord(v1::Role role);
absl::StatusOr<v1::Role> ParseRole(std::string_view word);

// Refuses a call that needs more than `role`. `method` is a full name, such as
// "retake.v1.SessionService.Seek". What declares no role needs an admin.
absl::Status CheckRole(const std::string& method, v1::Role role);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_ROLES_H_
