#include "editor_client/client/endpoint.h"

#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/channel_arguments.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "common/wire.h"
#include "editor_client/client/local_server.h"

namespace retake::client {
namespace {

// How long something that accepts a connection gets to answer as a server.
constexpr int kConnectTimeoutMs = 5000;
// Pings find a connection that has died without a word.
constexpr int kPingMs = 10'000;
constexpr int kFirstBackoffMs = 100;
constexpr int kLongestBackoffMs = 1000;
constexpr size_t kLongestToken = 1024;

std::shared_ptr<grpc::Channel> MakeChannel(
    const Address& address,
    const std::shared_ptr<grpc::ChannelCredentials>& credentials) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxFileBytes);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // Despite its name, this is what bounds an attempt to connect.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, kFirstBackoffMs);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kLongestBackoffMs);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  return grpc::CreateCustomChannel(address.ToUri(), credentials, arguments);
}

// Only connects. It makes no call, and so sends no token.
bool SpeaksInClear(const Address& address) {
  const auto channel = MakeChannel(address, grpc::InsecureChannelCredentials());
  const auto deadline =
      std::chrono::system_clock::now() + std::chrono::seconds(2);
  grpc_connectivity_state state = channel->GetState(true);
  while ((state == GRPC_CHANNEL_IDLE || state == GRPC_CHANNEL_CONNECTING) &&
         channel->WaitForStateChange(state, deadline)) {
    state = channel->GetState(false);
  }
  return state == GRPC_CHANNEL_READY;
}

absl::StatusOr<std::string> ReadCertificates(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  std::string text = DecodeText(bytes).value_or("");
  if (absl::StrContains(text, "-----BEGIN CERTIFICATE-----") &&
      absl::StrContains(text, "-----END CERTIFICATE-----")) {
    return text;
  }
  return BadInput(
      "{} holds no certificate in PEM form; ask the server's host for it",
      path);
}

}  // namespace

absl::StatusOr<Endpoint> Endpoint::From(const ClientOptions& options) {
  // Every failure reaches the caller as a status, so gRPC's log is only noise.
  static std::once_flag silenced;
  std::call_once(silenced, [] {
    if (EnvironmentValue("GRPC_VERBOSITY").empty()) {
      gpr_set_log_function([](gpr_log_func_args*) {});
    }
  });
  if (options.token.size() > kLongestToken ||
      !std::ranges::all_of(options.token, absl::ascii_isgraph)) {
    return BadInput(
        "that is not a token, which is one word, as `retake-server access "
        "issue` prints it");
  }
  Endpoint endpoint;
  ASSIGN_OR_RETURN(endpoint.address_, options.address.empty()
                                          ? EnsureLocalServer(options.game)
                                          : ParseAddress(options.address));
  endpoint.token_ = options.token;
  endpoint.ca_file_ = options.ca_file;
  endpoint.tls_ = !endpoint.address_.is_socket() &&
                  !(options.token.empty() && options.ca_file.empty());
  if (endpoint.tls_ && !options.ca_file.empty()) {
    ASSIGN_OR_RETURN(endpoint.trusted_, ReadCertificates(options.ca_file));
  }
  return endpoint;
}

std::shared_ptr<grpc::Channel> Endpoint::OpenChannel() const {
  if (!tls_) return MakeChannel(address_, grpc::InsecureChannelCredentials());
  grpc::SslCredentialsOptions trust;
  trust.pem_root_certs = trusted_;
  return MakeChannel(address_, grpc::SslCredentials(trust));
}

void Endpoint::Authorise(grpc::ClientContext& context) const {
  if (!token_.empty())
    context.AddMetadata(std::string(kTokenKey), std::string(kBearer) + token_);
}

absl::Status Endpoint::ExplainNoConnection(const std::string& cause) const {
  const std::string where = address_.ToString();
  const std::string lower = absl::AsciiStrToLower(cause);
  const auto says = [&](const char* words) {
    return absl::StrContains(lower, words);
  };
  const bool hung_up =
      says("socket closed") || says("reset by peer") || says("broken pipe");
  if (says("not in peer certificate")) {
    return Unavailable(
        "the certificate of the server at {} is not for the name {}; use a "
        "name that it was made for",
        where, Quoted(address_.host));
  }
  if (tls_ && (hung_up || says("handshake"))) {
    if (SpeaksInClear(address_)) {
      return Unavailable(
          "the server at {} does not use TLS, so nothing was sent; leave out "
          "the token and the CA file",
          where);
    }
    if (says("ssl")) {
      return Unavailable(
          "the certificate of the server at {} has expired, or is not vouched "
          "for by {}; give the server's own with --ca",
          where, ca_file_.empty() ? "this system's authorities" : ca_file_);
    }
  }
  if (!tls_ && !address_.is_socket() && hung_up) {
    return Unavailable(
        "the server at {} hung up; if it uses TLS, give --ca and --token-file",
        where);
  }
  if (address_.is_socket() && access(address_.socket.c_str(), W_OK) != 0 &&
      errno == EACCES) {
    return Unavailable(
        "you may not use the socket {}; join its server's group, and log in "
        "again",
        where);
  }
  if (says("dns resolution failed"))
    return Unavailable("no host is called {}; check the address",
                       Quoted(address_.host));
  return Unavailable(
      "no server answers at {}; check the address, or start one with "
      "`retake-server --listen {}`",
      where, where);
}

}  // namespace retake::client
