#include "sim_server/rpc/streams.h"

#include <chrono>
#include <optional>
#include <string_view>

#include "common/limits.h"
#include "common/status.h"
#include "common/wire.h"

namespace retake::rpc {
namespace {

// How long an idle stream takes to notice that its client has gone.
constexpr std::chrono::milliseconds kIdlePatience(200);

absl::Status ClientHasGone() { return Cancelled("the client has gone"); }

absl::Status CheckFileSize(uint64_t bytes) {
  if (bytes <= kMaxFileBytes) return absl::OkStatus();
  return BadInput("the file is over the limit of {} MiB", kMaxFileBytes >> 20);
}

}  // namespace

absl::Status ReceiveFile(const grpc::ServerContext& context,
                         grpc::ServerReader<v1::OpenRequest>& reader,
                         v1::OpenRequest& request) {
  RETURN_IF_ERROR(CheckFileSize(request.content_size()));
  std::string& content = *request.mutable_content();
  for (v1::OpenRequest piece; reader.Read(&piece);) {
    RETURN_IF_ERROR(CheckFileSize(content.size() + piece.content().size()));
    content += piece.content();
  }
  if (context.IsCancelled()) return ClientHasGone();
  if (request.content_size() != 0 && request.content_size() != content.size()) {
    return BadInput("{} bytes arrived of a file of {}; send it again",
                    content.size(), request.content_size());
  }
  return absl::OkStatus();
}

absl::Status SendFile(const absl::StatusOr<OutgoingFile>& file,
                      grpc::ServerWriter<v1::FileChunk>& writer) {
  RETURN_IF_ERROR(file.status());
  v1::FileChunk chunk;
  chunk.set_receipt(file->receipt);
  size_t sent = 0;
  do {
    chunk.set_content(file->content.substr(sent, kFileChunkBytes));
    if (!writer.Write(chunk)) return ClientHasGone();
    sent += chunk.content().size();
    chunk.clear_receipt();
  } while (sent < file->content.size());
  return absl::OkStatus();
}

absl::Status SendFrames(const grpc::ServerContext& context, FrameReader& frames,
                        grpc::ServerWriter<v1::Snapshot>& writer) {
  while (!context.IsCancelled()) {
    ASSIGN_OR_RETURN(const std::optional<v1::Snapshot> frame,
                     frames.Next(kIdlePatience));
    if (frame.has_value() && !writer.Write(*frame)) break;
  }
  return ClientHasGone();
}

ProgressSink WhileConnected(const grpc::ServerContext& context) {
  return [&context](const v1::Progress&) { return !context.IsCancelled(); };
}

}  // namespace retake::rpc
