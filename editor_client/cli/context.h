#ifndef EDITOR_CLIENT_CLI_CONTEXT_H_
#define EDITOR_CLIENT_CLI_CONTEXT_H_

#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "common/ids.h"
#include "common/units.h"
#include "editor_client/cli/output/output.h"
#include "editor_client/client/client.h"

namespace retake::cli {

// What commands share: the server, reached on first use, and the output.
class Context {
 public:
  Context(client::ClientOptions options, bool json)
      : options_(std::move(options)), json_(json) {}

  // Prints it at once, in the form that the user asked for.
  absl::Status Show(const Output& output) const;

  const client::ClientOptions& options() const { return options_; }
  absl::StatusOr<client::Client> Connect();

  // A tick or a clock time, by the length of the session's ticks.
  absl::StatusOr<Tick> Duration(const std::string& text);
  // A moment: the same, or the name of one of the current take's markers.
  absl::StatusOr<Tick> Time(const std::string& text);
  // The object that an id, the start of one, a UUID, a name or "@X,Z" stands
  // for.
  absl::StatusOr<EntityId> Entity(const std::string& reference,
                                  uint64_t base_revision = 0);

 private:
  client::ClientOptions options_;
  bool json_;
  std::optional<client::Client> client_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_CONTEXT_H_
