#include "editor_client/cli/context.h"

#include "common/status.h"

namespace retake::cli {

absl::StatusOr<client::Client> Context::Connect() {
  if (!client_.has_value()) {
    ASSIGN_OR_RETURN(client_, client::Client::Connect(options_));
  }
  return *client_;
}

absl::StatusOr<Tick> Context::Time(const std::string& text) {
  ASSIGN_OR_RETURN(const auto server, Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  return ParseTime(text, status.tick_ms());
}

absl::StatusOr<EntityId> Context::Entity(const std::string& reference) {
  ASSIGN_OR_RETURN(const auto server, Connect());
  ASSIGN_OR_RETURN(const auto ids, server.Resolve({&reference, 1}));
  if (ids.empty()) return Internal("the server gave no id");
  return ids.front();
}

}  // namespace retake::cli
