#ifndef EDITOR_CLIENT_CLIENT_WATCH_STREAM_H_
#define EDITOR_CLIENT_CLIENT_WATCH_STREAM_H_

#include <memory>
#include <optional>

#include "editor_client/client/connection.h"
#include "editor_client/client/snapshot_mirror.h"

// Internal to the client library, whose public headers hide gRPC.

namespace retake::client {

// A server's frames, across as many connections as it takes.
class WatchStream final : public SnapshotStream {
 public:
  WatchStream(Connection connection, bool with_scenes);
  ~WatchStream() override;

  absl::StatusOr<News> Next() override;
  void Cancel() override { stop_.source().request_stop(); }

 private:
  void Open();
  void Reopen();
  Outcome Finish();
  void KeepPresence(const v1::SessionStatus& status);

  Connection connection_;
  CallStop stop_;
  v1::WatchRequest request_;
  std::optional<Attempt> attempt_;
  // Null between attempts.
  std::unique_ptr<grpc::ClientReader<v1::Snapshot>> reader_;
  Backoff backoff_;
  bool away_ = false;
  std::optional<uint32_t> private_tick_;
  absl::Status end_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_WATCH_STREAM_H_
