#include "sim_server/rpc/gate.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "common/contained.h"
#include "common/error_detail.h"
#include "common/text.h"
#include "common/wire.h"
#include "sim_server/rpc/access/credentials.h"
#include "sim_server/rpc/access/roles.h"

namespace retake::rpc {
namespace {

// gRPC drops a reply whose trailers pass 8 KiB. Escaping can triple a text, and
// adds a third to a detail.
constexpr size_t kMaxErrorBytes = 1800;
constexpr size_t kMaxDetailBytes = 1600;
constexpr size_t kMaxDetailTextBytes = 400;

std::string Shortened(std::string text, size_t most) {
  if (text.size() <= most) return text;
  while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
  return text.substr(0, most) + "...";
}

void ShortenTexts(google::protobuf::Message& message) {
  const auto& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->is_repeated()) continue;
    if (field->message_type() != nullptr) {
      ShortenTexts(*reflection.MutableMessage(&message, field));
    } else if (field->type() ==
               google::protobuf::FieldDescriptor::TYPE_STRING) {
      reflection.SetString(
          &message, field,
          Shortened(reflection.GetString(message, field), kMaxDetailTextBytes));
    }
  }
}

std::string DetailForTrailer(const absl::Status& error) {
  v1::ErrorDetail detail = DetailOf(error);
  if (detail.ByteSizeLong() > kMaxDetailBytes) ShortenTexts(detail);
  return detail.ByteSizeLong() > kMaxDetailBytes ? ""
                                                 : detail.SerializeAsString();
}

}  // namespace

Gate::Gate(SessionRegistry& sessions, std::optional<TokenFile> tokens,
           const ServerLimits& limits, CallObserver* observer)
    : sessions_(sessions),
      observer_(observer),
      tokens_(std::move(tokens)),
      max_message_mib_(limits.max_message_mib),
      streams_("max-streams", limits.max_streams,
               "the server has too many open streams; try again later"),
      user_streams_("max-user-streams", limits.max_user_streams,
                    "you have too many open streams; close an editor or a "
                    "`retake watch`"),
      queued_("max-queued", limits.max_queued,
              "too many calls are waiting for this session; try again later") {
  if (tokens_) revocations_.emplace(*tokens_);
}

grpc::Status Gate::Serve(const std::string& method,
                         grpc::ServerContext& context,
                         absl::FunctionRef<absl::Status(Call&)> work) {
  const auto start = std::chrono::steady_clock::now();
  Call call(*this, method, context);
  if (observer_ != nullptr) observer_->Began(call.method_);
  absl::Status outcome = Contained([&] {
    RETURN_IF_ERROR(call.Enter());
    return work(call);
  });
  if (!call.revoked_.ok()) outcome = call.revoked_;
  const std::chrono::duration<double, std::milli> took =
      std::chrono::steady_clock::now() - start;
  if (observer_ != nullptr)
    observer_->Ended(call.method_, outcome.code(), took);

  const bool our_fault = absl::IsInternal(outcome) || absl::IsDataLoss(outcome);
  const auto level = our_fault ? spdlog::level::err : spdlog::level::debug;
  if (spdlog::should_log(level)) {
    spdlog::log(level, "{} by {} in session {}, {:.2f} ms: {}", method,
                Quoted(call.caller_.user()), Quoted(call.caller_.session()),
                took.count(),
                outcome.ToString(absl::StatusToStringMode::kWithNoExtraData));
  }
  if (outcome.ok()) return grpc::Status::OK;
  context.AddTrailingMetadata(std::string(kServerErrorKey),
                              DetailForTrailer(outcome));
  // Abseil's codes are gRPC's.
  return {static_cast<grpc::StatusCode>(outcome.code()),
          Shortened(MessageOf(outcome), kMaxErrorBytes)};
}

Call::Call(Gate& gate, const std::string& method, grpc::ServerContext& context)
    : gate_(gate),
      method_(
          *google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
              "retake.v1.SessionService." + method)),
      streams_(method_.client_streaming() || method_.server_streaming()),
      context_(context) {}

absl::Status Call::CheckSize(const google::protobuf::Message& message) const {
  const size_t bytes = message.ByteSizeLong();
  if (bytes <= size_t{gate_.max_message_mib_} << 20) return absl::OkStatus();
  return OverLimit(
      "max-message-mib", gate_.max_message_mib_,
      fmt::format("the request has {} bytes; send it in parts", bytes));
}

absl::Status Call::Queue() {
  if (streams_) return absl::OkStatus();
  // Apart, so that an audience cannot keep the designers from working.
  const bool viewer = caller_.role() == v1::ROLE_VIEWER;
  return Hold(gate_.queued_, caller_.session() + (viewer ? "/viewers" : ""));
}

absl::Status Call::CheckAlive() {
  if (gate_.tokens_ && revoked_.ok()) {
    revoked_ =
        Authenticate(*gate_.tokens_, context_.client_metadata()).status();
  }
  RETURN_IF_ERROR(revoked_);
  return context_.IsCancelled() ? Cancelled("the client has gone")
                                : absl::OkStatus();
}

absl::Status Call::Enter() {
  if (gate_.tokens_) {
    ASSIGN_OR_RETURN(grant_,
                     Authenticate(*gate_.tokens_, context_.client_metadata()));
  }
  if (!streams_) return absl::OkStatus();
  // Before the first message, which a client may never send.
  if (grant_) RETURN_IF_ERROR(Hold(gate_.user_streams_, grant_->user));
  if (gate_.revocations_) held_.push_back(gate_.revocations_->Add(context_));
  // Apart, so that watchers cannot keep anyone from saving.
  return Hold(gate_.streams_, method_.name() == "Watch" ? "watches" : "");
}

absl::Status Call::Identify(v1::Caller& caller) {
  if (grant_) caller.set_user(grant_->user);
  caller_ = caller;
  const v1::Role asked = caller.role();
  if (!v1::Role_IsValid(asked)) {
    return BadInput("caller.role: {} is not a role", static_cast<int>(asked));
  }
  const v1::Role most = grant_ ? grant_->role : v1::ROLE_ADMIN;
  caller.set_role(asked == v1::ROLE_UNSPECIFIED ? most : std::min(asked, most));
  caller_.set_role(caller.role());
  RETURN_IF_ERROR(CheckRole(method_.full_name(), caller.role()));
  if (streams_ && !grant_) return Hold(gate_.user_streams_, caller.user());
  return absl::OkStatus();
}

absl::Status Call::Hold(Quota& quota, const std::string& holder) {
  ASSIGN_OR_RETURN(Quota::Ticket ticket, quota.Take(holder));
  held_.push_back(std::move(ticket));
  return absl::OkStatus();
}

}  // namespace retake::rpc
