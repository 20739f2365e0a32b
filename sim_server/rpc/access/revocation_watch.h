#ifndef SIM_SERVER_RPC_ACCESS_REVOCATION_WATCH_H_
#define SIM_SERVER_RPC_ACCESS_REVOCATION_WATCH_H_

#include <grpcpp/server_context.h>

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "sim_server/rpc/access/token_file.h"

namespace retake::rpc {

// Cuts off the streams of revoked tokens that cannot notice by themselves,
// since they wait for a client that neither reads nor writes.
class RevocationWatch {
 public:
  explicit RevocationWatch(TokenFile tokens);
  ~RevocationWatch();

  // Watches the call until the result is destroyed.
  std::shared_ptr<void> Add(grpc::ServerContext& context);

 private:
  void Patrol();

  const TokenFile tokens_;
  std::mutex mutex_;
  std::condition_variable stopped_;
  // Whether the last round found the call's token revoked.
  std::map<grpc::ServerContext*, bool> calls_;  // mutex_
  bool stopping_ = false;                       // mutex_
  std::thread thread_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_REVOCATION_WATCH_H_
