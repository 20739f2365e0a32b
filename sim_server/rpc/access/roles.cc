#include "sim_server/rpc/access/roles.h"

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/text.h"
#include "retake/v1/session_service.pb.h"

namespace retake::rpc {
namespace {

constexpr std::string_view kRolePrefix = "ROLE_";

v1::Role RoleNeededBy(const std::string& method) {
  if (method.starts_with("grpc.health.") ||
      method.starts_with("grpc.reflection.")) {
    return v1::ROLE_VIEWER;
  }
  const auto* declared =
      google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
          method);
  if (declared == nullptr) return v1::ROLE_ADMIN;
  const v1::Role needed = declared->options().GetExtension(v1::needs);
  return needed == v1::ROLE_UNSPECIFIED ? v1::ROLE_ADMIN : needed;
}

}  // namespace

std::string RoleWord(v1::Role role) {
  return absl::AsciiStrToLower(v1::Role_Name(role).substr(kRolePrefix.size()));
}

absl::StatusOr<v1::Role> ParseRole(std::string_view word) {
  v1::Role role = v1::ROLE_UNSPECIFIED;
  v1::Role_Parse(absl::AsciiStrToUpper(fmt::format("{}{}", kRolePrefix, word)),
                 &role);
  if (role != v1::ROLE_UNSPECIFIED) return role;
  return BadInput("{} is not a role; use viewer, designer or admin",
                  Quoted(word));
}

absl::Status CheckRole(const std::string& method, v1::Role role) {
  const v1::Role needed = RoleNeededBy(method);
  if (role >= needed) return absl::OkStatus();
  return Forbidden("that needs the role {}, and yours is {}", RoleWord(needed),
                   RoleWord(role));
}

}  // namespace retake::rpc
