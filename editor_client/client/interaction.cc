#include "editor_client/client/interaction.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "common/error_detail.h"
#include "common/status.h"

namespace retake::client {

// Stays in one place, for its thread's sake.
class Interaction::Held {
 public:
  Held(Client server, std::string id, std::chrono::milliseconds heartbeat)
      : server_(std::move(server)),
        id_(std::move(id)),
        heart_([this, heartbeat](const std::stop_token& stop) {
          Beat(heartbeat, stop);
        }) {}
  ~Held() {
    // A server that is out of reach cancels it by itself.
    if (End()) server_.WithPatience({}).CancelInteraction(id_).IgnoreError();
  }

  const Client& server() const { return server_; }
  const std::string& id() const { return id_; }

  Client::StatusResult Show(bool append, std::span<const v1::Edit> edits) {
    const std::lock_guard lock(mutex_);
    const uint32_t keep = append ? shown_ : 0;
    auto status = server_.UpdateInteraction(id_, keep, edits);
    if (status.ok()) shown_ = keep + edits.size();
    return status;
  }

  // False if it had been ended before.
  bool End() {
    if (!heart_.request_stop()) return false;
    heart_.join();
    return true;
  }

 private:
  void Beat(std::chrono::milliseconds heartbeat, const std::stop_token& stop) {
    const Client brief = server_.WithPatience({}).Until(stop);
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (!timer.wait_for(lock, stop, heartbeat,
                           [&] { return stop.stop_requested(); })) {
      const auto status = brief.HoldInteraction(id_);
      if (DetailOf(status.status()).has_ended_interaction()) return;
    }
  }

  const Client server_;
  const std::string id_;
  std::mutex mutex_;
  uint32_t shown_ = 0;
  std::jthread heart_;
};

absl::StatusOr<Interaction> Interaction::Begin(
    const Client& server, const InteractionOptions& options) {
  v1::BeginInteractionRequest request;
  request.set_interaction(RandomUuid());
  request.set_label(options.label);
  request.set_scope(options.scope);
  request.set_base_revision(options.base_revision);
  RETURN_IF_ERROR(server.BeginInteraction(request).status());
  return Interaction(
      std::make_unique<Held>(server, request.interaction(), options.heartbeat));
}

Interaction::Interaction(std::unique_ptr<Held> held) : held_(std::move(held)) {}
Interaction::Interaction(Interaction&&) noexcept = default;
Interaction& Interaction::operator=(Interaction&&) noexcept = default;
Interaction::~Interaction() = default;

const std::string& Interaction::id() const { return held_->id(); }

Client::StatusResult Interaction::Replace(std::span<const v1::Edit> edits) {
  return held_->Show(false, edits);
}

Client::StatusResult Interaction::Append(std::span<const v1::Edit> edits) {
  return held_->Show(true, edits);
}

absl::StatusOr<v1::TransactionResult> Interaction::Commit() {
  held_->End();
  return held_->server().CommitInteraction(id());
}

Client::StatusResult Interaction::Cancel() {
  held_->End();
  return held_->server().CancelInteraction(id());
}

}  // namespace retake::client
