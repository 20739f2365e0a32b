#include "sim_server/rpc/backup_stream.h"

#include <string>
#include <string_view>

#include "common/status.h"
#include "common/wire.h"
#include "sim_server/store/backup.h"

namespace retake::rpc {

absl::Status SendBackup(Call& call, WorkStore& work,
                        grpc::ServerWriter<v1::FileChunk>& writer) {
  return WriteBackup(work, [&](std::string_view bytes) -> absl::Status {
    v1::FileChunk chunk;
    for (size_t sent = 0; sent < bytes.size(); sent += kFileChunkBytes) {
      RETURN_IF_ERROR(call.CheckAlive());
      chunk.set_content(std::string(bytes.substr(sent, kFileChunkBytes)));
      if (!writer.Write(chunk)) return Cancelled("the client has gone");
    }
    return absl::OkStatus();
  });
}

}  // namespace retake::rpc
