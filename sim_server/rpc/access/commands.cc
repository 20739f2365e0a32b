#include "sim_server/rpc/access/commands.h"

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/access/certificate.h"
#include "sim_server/rpc/access/roles.h"
#include "sim_server/rpc/access/token_file.h"
#include "sim_server/store/data_directory.h"

namespace retake::rpc {
namespace {

namespace fs = std::filesystem;

absl::Status MakeAccessFolder(const fs::path& data) {
  RETURN_IF_ERROR(DataDirectory::CheckIsOurs(data));
  RETURN_IF_ERROR(DataDirectory::Prepare(data));
  std::error_code error;
  fs::create_directory(AccessFolder(data), error);
  if (!error) return absl::OkStatus();
  return BadInput("cannot create {}: {}",
                  Printable(AccessFolder(data).string()), error.message());
}

// A mistyped --data must not look like a server that nobody has access to.
absl::Status CheckHasAccessFolder(const fs::path& data) {
  RETURN_IF_ERROR(DataDirectory::CheckIsOurs(data));
  std::error_code ignored;
  if (fs::is_directory(AccessFolder(data), ignored)) return absl::OkStatus();
  return NotFound("no token was ever issued in {}; is --data right?",
                  Printable(data.string()));
}

}  // namespace

fs::path AccessFolder(const fs::path& data) { return data / "access"; }

absl::Status WriteCertificate(const fs::path& data,
                              const std::vector<std::string>& hosts, int days,
                              bool force) {
  ASSIGN_OR_RETURN(const Certificate made, MakeCertificate(hosts, days));
  RETURN_IF_ERROR(MakeAccessFolder(data));
  const auto files = CertificateFiles::In(AccessFolder(data));
  std::error_code ignored;
  if (!force && fs::exists(files.chain, ignored)) {
    return Refused(
        "{} exists; --force replaces it, and every client will need the new "
        "one",
        Printable(files.chain.string()));
  }
  RETURN_IF_ERROR(WriteFile(files.key, made.key));
  RETURN_IF_ERROR(WriteFile(files.chain, made.chain));
  fmt::print("{}\n", Printable(files.chain.string()));
  fmt::print(stderr,
             "Give clients this file, for `retake --ca`. It holds no secret. "
             "The server reads it when it starts.\n");
  return absl::OkStatus();
}

absl::Status IssueToken(const fs::path& data, const std::string& user,
                        const std::string& role) {
  ASSIGN_OR_RETURN(const v1::Role parsed, ParseRole(role));
  RETURN_IF_ERROR(MakeAccessFolder(data));
  ASSIGN_OR_RETURN(const std::string token,
                   TokenFile(AccessFolder(data)).Issue(user, parsed));
  fmt::print("{}\n", token);
  fmt::print(stderr,
             "Issued a token to {} as {}. It is shown only this once.\n",
             Quoted(user), RoleWord(parsed));
  return absl::OkStatus();
}

absl::Status RevokeTokens(const fs::path& data, const std::string& id_or_user) {
  RETURN_IF_ERROR(CheckHasAccessFolder(data));
  ASSIGN_OR_RETURN(const std::vector<Grant> revoked,
                   TokenFile(AccessFolder(data)).Revoke(id_or_user));
  for (const Grant& grant : revoked) {
    fmt::print("Revoked the {} token {} of {}.\n", RoleWord(grant.role),
               Printable(grant.id()), Quoted(grant.user));
  }
  return absl::OkStatus();
}

absl::Status ListTokens(const fs::path& data) {
  RETURN_IF_ERROR(CheckHasAccessFolder(data));
  ASSIGN_OR_RETURN(const std::vector<Grant> grants,
                   TokenFile(AccessFolder(data)).List());
  static constexpr std::string_view kRow = "{:<12}  {:<8}  {:<20}  {}\n";
  fmt::print(kRow, "ID", "ROLE", "ISSUED", "USER");
  for (const Grant& grant : grants) {
    fmt::print(kRow, Printable(grant.id()), RoleWord(grant.role),
               Printable(grant.issued), grant.user);
  }
  return absl::OkStatus();
}

}  // namespace retake::rpc
