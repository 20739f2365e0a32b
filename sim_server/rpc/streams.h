#ifndef SIM_SERVER_RPC_STREAMS_H_
#define SIM_SERVER_RPC_STREAMS_H_

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/sync_stream.h>

#include "absl/status/status.h"
#include "retake/v1/session.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/rpc/gate.h"
#include "sim_server/session/api.h"
#include "sim_server/session/frame_feed.h"

// Files, progress and frames as gRPC streams.

namespace retake::rpc {

// Appends the rest of an upload to `request`, its first message.
absl::Status ReceiveFile(Call& call,
                         grpc::ServerReader<v1::OpenRequest>& reader,
                         v1::OpenRequest& request);

absl::Status SendFile(Call& call, const absl::StatusOr<OutgoingFile>& file,
                      grpc::ServerWriter<v1::FileChunk>& writer);

// Sends a replay as it grows. The last message of each run of whole chunks has
// a receipt. The result says why the replay has ended.
absl::Status SendReplay(Call& call, ReplayStream& replay,
                        grpc::ServerWriter<v1::FileChunk>& writer);

// Sends frames until the call ends or the feed closes.
absl::Status SendFrames(Call& call, FrameReader& frames,
                        grpc::ServerWriter<v1::Snapshot>& writer);

// Sends the progress of long work, and then its result.
absl::Status SendProgress(
    Call& call, absl::FunctionRef<api::WorkResult(const ProgressSink&)> work,
    grpc::ServerWriter<v1::Progress>& writer);

// Tells the client nothing, and cancels the work once the call has ended.
ProgressSink WhileAlive(Call& call);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_STREAMS_H_
