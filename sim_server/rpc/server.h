#ifndef SIM_SERVER_RPC_SERVER_H_
#define SIM_SERVER_RPC_SERVER_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "sim_server/rpc/access/certificate.h"
#include "sim_server/rpc/access/token_file.h"
#include "sim_server/rpc/address_claim.h"
#include "sim_server/rpc/call_observer.h"
#include "sim_server/rpc/server_limits.h"
#include "sim_server/session/hosting/session_registry.h"

namespace retake::rpc {

// TLS and tokens, which only come together.
struct Protection {
  Certificate certificate;
  TokenFile tokens;
};

struct ServerOptions {
  // Opens a socket to the process's group, as well as to its user.
  bool group_access = false;
  // If given, it outlives the server.
  CallObserver* observer = nullptr;
};

// Serves sessions, health and reflection over gRPC. Destroying it shuts the
// sessions down and ends every call.
class Server {
 public:
  // `claim` and `sessions` outlive the server. An address that other machines
  // can reach is refused without protection.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const AddressClaim& claim, SessionRegistry& sessions,
      const std::optional<Protection>& protection, const ServerLimits& limits,
      const ServerOptions& options = {});

  virtual ~Server() = default;

  // With the port that was picked, if port 0 was asked for.
  virtual const Address& address() const = 0;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_SERVER_H_
