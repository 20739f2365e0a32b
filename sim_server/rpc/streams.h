#ifndef SIM_SERVER_RPC_STREAMS_H_
#define SIM_SERVER_RPC_STREAMS_H_

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/sync_stream.h>

#include "absl/status/status.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/session/api.h"
#include "sim_server/session/frame_feed.h"

// Files, progress and frames as gRPC streams.

namespace retake::rpc {

// Appends the rest of an upload to `request`, its first message.
absl::Status ReceiveFile(const grpc::ServerContext& context,
                         grpc::ServerReader<v1::OpenRequest>& reader,
                         v1::OpenRequest& request);

absl::Status SendFile(const absl::StatusOr<OutgoingFile>& file,
                      grpc::ServerWriter<v1::FileChunk>& writer);

// Sends frames until the client goes or the feed closes.
absl::Status SendFrames(const grpc::ServerContext& context, FrameReader& frames,
                        grpc::ServerWriter<v1::Snapshot>& writer);

// Tells the client nothing, and cancels the work once the client has gone.
ProgressSink WhileConnected(const grpc::ServerContext& context);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_STREAMS_H_
