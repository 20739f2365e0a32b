#include "editor_client/client/link.h"

#include <algorithm>
#include <condition_variable>
#include <optional>
#include <utility>

#include "common/error_detail.h"
#include "common/ids.h"
#include "common/status.h"
#include "common/wire.h"

namespace retake::client {
namespace {

constexpr std::chrono::milliseconds kLongestPause(500);

// The error, if the server itself worded it.
std::optional<absl::Status> ServerError(const grpc::ClientContext& context,
                                        const grpc::Status& status) {
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto found =
      trailers.find({kServerErrorKey.data(), kServerErrorKey.size()});
  if (found == trailers.end()) return std::nullopt;
  // gRPC's codes are Abseil's.
  const absl::Status error(static_cast<absl::StatusCode>(status.error_code()),
                           status.error_message());
  v1::ErrorDetail detail;
  const bool detailed =
      !found->second.empty() &&
      detail.ParseFromArray(found->second.data(),
                            static_cast<int>(found->second.size()));
  return detailed ? WithDetail(error, detail) : error;
}

// gRPC says so only in words. Any that are not known count as "sent".
bool NeverConnected(const std::string& cause) {
  return cause.starts_with("failed to connect") ||
         cause.starts_with("DNS resolution failed");
}

}  // namespace

Link::Link(ClientOptions options, Endpoint endpoint)
    : options_(std::move(options)), endpoint_(std::move(endpoint)) {}

std::shared_ptr<Stub> Link::stub() {
  const std::lock_guard lock(mutex_);
  if (stub_ == nullptr)
    stub_ = v1::SessionService::NewStub(endpoint_.OpenChannel());
  return stub_;
}

void Link::Discard(const std::shared_ptr<Stub>& broken) {
  const std::lock_guard lock(mutex_);
  if (stub_ == broken) stub_ = nullptr;
}

Attempt::Attempt(Link& link, const std::stop_token& stop)
    : link_(link),
      stub_(link.stub()),
      stop_(stop),
      on_stop_(stop, [this] { context_.TryCancel(); }) {
  link.endpoint().Authorise(context_);
}

Outcome Attempt::Finish(const grpc::Status& status) {
  if (status.ok()) {
    link_.NoteAnswer();
    return {};
  }
  if (stop_.stop_requested()) return {Cancelled("cancelled")};
  if (const auto error = ServerError(context_, status)) {
    link_.NoteAnswer();
    // A server that is shutting down may well be back.
    const bool leaving = DetailOf(*error).shutting_down();
    if (leaving) link_.Discard(stub_);
    return {*error, leaving};
  }
  const std::string where = link_.endpoint().address().ToString();
  const std::string cause = status.error_message();
  switch (status.error_code()) {
      // A server turns a bad token or role away before it reads the request.
    case grpc::UNAUTHENTICATED:
      return {Unauthenticated("{}", cause)};
    case grpc::PERMISSION_DENIED:
      return {Forbidden("{}", cause)};
    case grpc::RESOURCE_EXHAUSTED:
      return {absl::ResourceExhaustedError(
          "the request or its reply is too large: " + cause)};
    case grpc::UNIMPLEMENTED:
      return {Unavailable(
          "the server at {} does not know this request; check that it is a "
          "retake-server of this version",
          where)};
    case grpc::CANCELLED:
    case grpc::UNAVAILABLE:
      link_.Discard(stub_);
      if (NeverConnected(cause))
        return {link_.endpoint().ExplainNoConnection(cause), true, false};
      return {Unavailable("the connection to {} was lost", where), true};
    default:
      link_.Discard(stub_);
      return {Unavailable("the call to {} failed: {}", where, cause)};
  }
}

bool Backoff::Wait(const std::stop_token& stop) {
  // Clients that lost the same server do not all come back at once.
  const auto pause =
      next_ / 2 + next_ * static_cast<int>(RandomId() % 100) / 200;
  next_ = std::min(next_ * 2, kLongestPause);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, pause,
                                         [] { return false; });
  return !stop.stop_requested();
}

}  // namespace retake::client
