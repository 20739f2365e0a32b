#include "tests/access/raw_call.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "common/address.h"
#include "common/error_detail.h"
#include "common/wire.h"

namespace retake {

struct RawCall::State {
  // Waits for the one operation that is under way.
  bool Await() {
    void* tag = nullptr;
    bool done = false;
    return queue.Next(&tag, &done) && done;
  }

  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
};

RawCall::RawCall(const Route& route, const std::string& method)
    : state_(std::make_unique<State>()) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Keeps the window small, so that a server soon waits for an idle reader.
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  grpc::SslCredentialsOptions tls;
  tls.pem_root_certs = route.trusted;
  grpc::GenericStub stub(grpc::CreateCustomChannel(
      Must(ParseAddress(route.address)).ToUri(),
      route.trusted.empty() ? grpc::InsecureChannelCredentials()
                            : grpc::SslCredentials(tls),
      arguments));
  if (!route.token.empty()) {
    state_->context.AddMetadata(std::string(kTokenKey),
                                std::string(kBearer) + route.token);
  }
  state_->stream = stub.PrepareCall(
      &state_->context,
      method.starts_with('/') ? method : "/retake.v1.SessionService/" + method,
      &state_->queue);
  state_->stream->StartCall(this);
  state_->Await();
}

RawCall::RawCall(const Route& route, const std::string& method,
                 const std::string& request)
    : RawCall(route, method) {
  const grpc::Slice slice(request);
  state_->stream->WriteLast(grpc::ByteBuffer(&slice, 1), {}, this);
  state_->Await();
}

RawCall::~RawCall() { state_->context.TryCancel(); }

std::optional<std::string> RawCall::Read() {
  grpc::ByteBuffer received;
  state_->stream->Read(&received, this);
  if (!state_->Await()) return std::nullopt;
  ++replies_;
  grpc::Slice reply;
  received.DumpToSingleSlice(&reply);
  return std::string(reply.begin(), reply.end());
}

absl::StatusOr<std::string> RawCall::Finish() {
  std::string last;
  while (std::optional<std::string> reply = Read()) last = *std::move(reply);
  grpc::Status status;
  state_->stream->Finish(&status, this);
  state_->Await();
  if (status.ok()) return last;
  v1::ErrorDetail detail;
  for (const auto& [key, value] : state_->context.GetServerTrailingMetadata()) {
    if (std::string_view(key.data(), key.size()) == kServerErrorKey) {
      detail.ParseFromString({value.data(), value.size()});
    }
  }
  return WithDetail({static_cast<absl::StatusCode>(status.error_code()),
                     status.error_message()},
                    detail);
}

void OpenExample(const Route& route, const std::string& session) {
  auto request = RequestOf<v1::OpenRequest>(R"({"example": "river-crossing"})");
  request.mutable_caller()->set_session(session);
  Must(Invoke(route, "Open", request));
}

void EnterMode(const Route& route, const std::string& mode,
               const std::string& session) {
  auto request =
      RequestOf<v1::SetModeRequest>(R"({"mode": ")" + mode + R"("})");
  request.mutable_caller()->set_session(session);
  Must(Invoke(route, "SetMode", request));
}

v1::Transaction Renaming(const std::string& name) {
  auto transaction = RequestOf<v1::Transaction>();
  auto& set = *transaction.add_edits()->mutable_set();
  set.set_path("info.name");
  set.set_json('"' + name + '"');
  return transaction;
}

}  // namespace retake
