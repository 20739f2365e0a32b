#include "editor_client/cli/context.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

#include "common/status.h"
#include "common/text.h"

namespace retake::cli {

absl::Status Context::Show(const Output& output) const {
  const std::string text =
      json_ && !output.json.empty() ? output.json + "\n" : output.text;
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
      std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return BadInput("cannot write the output: {}", std::strerror(errno));
}

absl::StatusOr<client::Client> Context::Connect() {
  if (!client_.has_value()) {
    ASSIGN_OR_RETURN(client_, client::Client::Connect(options_));
  }
  return *client_;
}

absl::StatusOr<Tick> Context::Duration(const std::string& text) {
  ASSIGN_OR_RETURN(const auto server, Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  return ParseTime(text, status.tick_ms());
}

absl::StatusOr<Tick> Context::Time(const std::string& text) {
  ASSIGN_OR_RETURN(const auto server, Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  absl::StatusOr<Tick> tick = ParseTime(text, status.tick_ms());
  if (tick.ok() || status.markers().empty()) return tick;
  std::vector<std::string> names;
  for (const v1::Marker& marker : status.markers()) {
    if (marker.name() == text) return marker.tick();
    names.push_back(marker.name());
  }
  return BadInput("{} is not a time, such as 450 or 0:45, or a marker{}",
                  Quoted(text), Suggestion(text, names));
}

absl::StatusOr<EntityId> Context::Entity(const std::string& reference,
                                         uint64_t base_revision) {
  ASSIGN_OR_RETURN(const auto server, Connect());
  ASSIGN_OR_RETURN(const auto ids,
                   server.Resolve({&reference, 1}, base_revision));
  if (ids.empty()) return Internal("the server gave no id");
  return ids.front();
}

}  // namespace retake::cli
