#include "sim_server/rpc/streams.h"

#include <chrono>
#include <optional>
#include <string_view>

#include "common/limits.h"
#include "common/status.h"
#include "common/wire.h"

namespace retake::rpc {
namespace {

// How long an idle stream takes to notice that its call has ended.
constexpr std::chrono::milliseconds kIdlePatience(200);

absl::Status ClientHasGone() { return Cancelled("the client has gone"); }

absl::Status CheckFileSize(uint64_t bytes) {
  if (bytes <= kMaxFileBytes) return absl::OkStatus();
  return BadInput("the file is over the limit of {} MiB", kMaxFileBytes >> 20);
}

}  // namespace

absl::Status ReceiveFile(Call& call,
                         grpc::ServerReader<v1::OpenRequest>& reader,
                         v1::OpenRequest& request) {
  RETURN_IF_ERROR(CheckFileSize(request.content_size()));
  std::string& content = *request.mutable_content();
  for (v1::OpenRequest piece; reader.Read(&piece);) {
    RETURN_IF_ERROR(call.CheckAlive());
    RETURN_IF_ERROR(call.CheckSize(piece));
    RETURN_IF_ERROR(CheckFileSize(content.size() + piece.content().size()));
    content += piece.content();
  }
  RETURN_IF_ERROR(call.CheckAlive());
  if (request.content_size() != 0 && request.content_size() != content.size()) {
    return BadInput("{} bytes arrived of a file of {}; send it again",
                    content.size(), request.content_size());
  }
  return absl::OkStatus();
}

absl::Status SendFile(Call& call, const absl::StatusOr<OutgoingFile>& file,
                      grpc::ServerWriter<v1::FileChunk>& writer) {
  RETURN_IF_ERROR(file.status());
  v1::FileChunk chunk;
  chunk.set_receipt(file->receipt);
  size_t sent = 0;
  do {
    RETURN_IF_ERROR(call.CheckAlive());
    chunk.set_content(file->content.substr(sent, kFileChunkBytes));
    if (!writer.Write(chunk)) return ClientHasGone();
    sent += chunk.content().size();
    chunk.clear_receipt();
  } while (sent < file->content.size());
  return absl::OkStatus();
}

absl::Status SendReplay(Call& call, ReplayStream& replay,
                        grpc::ServerWriter<v1::FileChunk>& writer) {
  while (true) {
    ASSIGN_OR_RETURN(const OutgoingFile piece, replay.Next(kIdlePatience));
    RETURN_IF_ERROR(call.CheckAlive());
    for (std::string_view rest = piece.content; !rest.empty();) {
      v1::FileChunk chunk;
      chunk.set_content(std::string(rest.substr(0, kFileChunkBytes)));
      rest.remove_prefix(chunk.content().size());
      if (rest.empty()) chunk.set_receipt(piece.receipt);
      if (!writer.Write(chunk)) return ClientHasGone();
    }
  }
}

absl::Status SendFrames(Call& call, FrameReader& frames,
                        grpc::ServerWriter<v1::Snapshot>& writer) {
  while (true) {
    ASSIGN_OR_RETURN(const std::optional<v1::Snapshot> frame,
                     frames.Next(kIdlePatience));
    RETURN_IF_ERROR(call.CheckAlive());
    if (frame.has_value() && !writer.Write(*frame)) return ClientHasGone();
  }
}

absl::Status SendProgress(
    Call& call, absl::FunctionRef<api::WorkResult(const ProgressSink&)> work,
    grpc::ServerWriter<v1::Progress>& writer) {
  uint32_t total = 0;
  ASSIGN_OR_RETURN(v1::Progress result, work([&](const v1::Progress& progress) {
                     total = progress.total();
                     return call.CheckAlive().ok() && writer.Write(progress);
                   }));
  RETURN_IF_ERROR(call.CheckAlive());
  result.set_total(total);
  result.set_done(total);
  writer.Write(result);
  return absl::OkStatus();
}

ProgressSink WhileAlive(Call& call) {
  return [&call](const v1::Progress&) { return call.CheckAlive().ok(); };
}

}  // namespace retake::rpc
