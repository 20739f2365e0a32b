#include "sim_server/rpc/gate.h"

#include <spdlog/spdlog.h>

#include <chrono>
#include <exception>
#include <string>

#include "common/status.h"
#include "common/text.h"
#include "common/wire.h"

namespace retake::rpc {
namespace {

// gRPC drops a reply whose trailers pass 8 KiB, and escaping can triple a text.
constexpr size_t kMaxErrorBytes = 2400;

absl::Status Contained(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::exception& error) {
    return Internal("the server failed: {}", error.what());
  }
}

std::string FitForTrailer(std::string message) {
  if (message.size() <= kMaxErrorBytes) return message;
  size_t end = kMaxErrorBytes;
  while (end > 0 && (message[end] & 0xc0) == 0x80) --end;
  return message.substr(0, end) + "...";
}

}  // namespace

grpc::Status Serve(const Call& call, absl::FunctionRef<absl::Status()> work) {
  const auto start = std::chrono::steady_clock::now();
  const absl::Status outcome = Contained(work);
  const std::chrono::duration<double, std::milli> took =
      std::chrono::steady_clock::now() - start;

  const bool our_fault = absl::IsInternal(outcome) || absl::IsDataLoss(outcome);
  const auto level = our_fault ? spdlog::level::err : spdlog::level::debug;
  if (spdlog::should_log(level)) {
    spdlog::log(level, "{} by {} in session {}, {:.2f} ms: {}", call.method,
                Quoted(call.caller.user()), Quoted(call.caller.session()),
                took.count(), outcome.ToString());
  }
  if (outcome.ok()) return grpc::Status::OK;
  call.context->AddTrailingMetadata(std::string(kServerErrorKey), "1");
  // Abseil's codes are gRPC's.
  return {static_cast<grpc::StatusCode>(outcome.code()),
          FitForTrailer(MessageOf(outcome))};
}

}  // namespace retake::rpc
