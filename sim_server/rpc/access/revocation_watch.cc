#include "sim_server/rpc/access/revocation_watch.h"

#include <chrono>
#include <utility>

#include "sim_server/rpc/access/credentials.h"

namespace retake::rpc {

RevocationWatch::RevocationWatch(TokenFile tokens)
    : tokens_(std::move(tokens)), thread_([this] { Patrol(); }) {}

RevocationWatch::~RevocationWatch() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

std::shared_ptr<void> RevocationWatch::Add(grpc::ServerContext& context) {
  // The headers are indexed on first use, which two threads must not share.
  context.client_metadata();
  const std::lock_guard lock(mutex_);
  calls_[&context] = false;
  return {&context, [this](grpc::ServerContext* ended) {
            const std::lock_guard removing(mutex_);
            calls_.erase(ended);
          }};
}

void RevocationWatch::Patrol() {
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, std::chrono::seconds(1),
                            [this] { return stopping_; })) {
    for (auto& [context, revoked] : calls_) {
      // A call gets one round in which to end by itself, and say why.
      if (revoked) context->TryCancel();
      revoked = absl::IsUnauthenticated(
          Authenticate(tokens_, context->client_metadata()).status());
    }
  }
}

}  // namespace retake::rpc
