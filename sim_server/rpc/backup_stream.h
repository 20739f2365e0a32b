#ifndef SIM_SERVER_RPC_BACKUP_STREAM_H_
#define SIM_SERVER_RPC_BACKUP_STREAM_H_

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include "absl/status/status.h"
#include "retake/v1/session.pb.h"
#include "sim_server/rpc/gate.h"
#include "sim_server/store/work_store.h"

namespace retake::rpc {

// Sends a backup as it is made, at the pace at which the client reads.
absl::Status SendBackup(Call& call, WorkStore& work,
                        grpc::ServerWriter<v1::FileChunk>& writer);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_BACKUP_STREAM_H_
