#include "sim_server/rpc/access/credentials.h"

#include <grpcpp/security/auth_metadata_processor.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <string>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/text.h"
#include "common/wire.h"
#include "sim_server/rpc/access/roles.h"

namespace retake::rpc {
namespace {

std::string HeaderValue(const Headers& headers, std::string_view key) {
  const auto found = headers.find({key.data(), key.size()});
  if (found == headers.end()) return "";
  return {found->second.data(), found->second.size()};
}

// "/package.Service/Method" as "package.Service.Method".
std::string MethodIn(const Headers& headers) {
  std::string method = HeaderValue(headers, ":path").erase(0, 1);
  std::ranges::replace(method, '/', '.');
  return method;
}

class TokenCheck final : public grpc::AuthMetadataProcessor {
 public:
  TokenCheck(TokenFile tokens, CallObserver* observer)
      : tokens_(std::move(tokens)), observer_(observer) {}

  // Otherwise every call, even a stranger's, could start a thread.
  bool IsBlocking() const override { return false; }

  grpc::Status Process(const InputMetadata& headers,
                       grpc::AuthContext* /*context*/,
                       OutputMetadata* /*consumed*/,
                       OutputMetadata* /*response*/) override {
    const std::string method = MethodIn(headers);
    const absl::StatusOr<Grant> grant = Authenticate(tokens_, headers);
    const absl::Status verdict =
        grant.ok() ? CheckRole(method, grant->role) : grant.status();
    if (verdict.ok()) return grpc::Status::OK;
    if (observer_ != nullptr) observer_->TurnedAway(verdict.code());
    spdlog::debug("refused {}: {}", Quoted(method), MessageOf(verdict));
    return {static_cast<grpc::StatusCode>(verdict.code()), MessageOf(verdict)};
  }

 private:
  const TokenFile tokens_;
  CallObserver* const observer_;
};

}  // namespace

absl::StatusOr<Grant> Authenticate(const TokenFile& tokens,
                                   const Headers& headers) {
  const std::string header = HeaderValue(headers, kTokenKey);
  if (!absl::StartsWithIgnoreCase(header, std::string(kBearer))) {
    return Unauthenticated(
        "this server needs a token; give one with --token-file or "
        "RETAKE_TOKEN");
  }
  absl::StatusOr<Grant> grant = tokens.Verify(header.substr(kBearer.size()));
  if (grant.ok() || absl::IsUnauthenticated(grant.status())) return grant;
  // The cause names a path, which is not for strangers.
  spdlog::error("{}", MessageOf(grant.status()));
  return Unavailable("the server cannot read its tokens; its log says why");
}

std::shared_ptr<grpc::ServerCredentials> GuardedCredentials(
    const Certificate& certificate, TokenFile tokens, CallObserver* observer) {
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({certificate.key, certificate.chain});
  auto credentials = grpc::SslServerCredentials(options);
  credentials->SetAuthMetadataProcessor(
      std::make_shared<TokenCheck>(std::move(tokens), observer));
  return credentials;
}

}  // namespace retake::rpc
