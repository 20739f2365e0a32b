#ifndef SIM_SERVER_RPC_ACCESS_CREDENTIALS_H_
#define SIM_SERVER_RPC_ACCESS_CREDENTIALS_H_

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/support/string_ref.h>

#include <map>
#include <memory>

#include "sim_server/rpc/access/certificate.h"
#include "sim_server/rpc/access/token_file.h"
#include "sim_server/rpc/call_observer.h"

namespace retake::rpc {

using Headers = std::multimap<grpc::string_ref, grpc::string_ref>;

// What the token in a call's headers grants now.
absl::StatusOr<Grant> Authenticate(const TokenFile& tokens,
                                   const Headers& headers);

// TLS, under which gRPC checks the token and role of every call, of whatever
// service, before it reads a message or looks for a handler.
std::shared_ptr<grpc::ServerCredentials> GuardedCredentials(
    const Certificate& certificate, TokenFile tokens, CallObserver* observer);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_CREDENTIALS_H_
