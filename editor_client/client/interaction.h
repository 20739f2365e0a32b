#ifndef EDITOR_CLIENT_CLIENT_INTERACTION_H_
#define EDITOR_CLIENT_CLIENT_INTERACTION_H_

#include <chrono>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/client/client.h"

namespace retake::client {

struct InteractionOptions {
  // Names it to the others and in the history. Empty: the server describes it.
  std::string label = {};
  v1::Scope scope = v1::SCOPE_SCENARIO;
  // The revision that the user saw. 0 stands for the current one.
  uint64_t base_revision = 0;
  // How often to tell the server that it is still held.
  std::chrono::milliseconds heartbeat = std::chrono::seconds(10);
};

// A drag, a brush stroke or a field being typed, which the others see live. It
// does not time out while this object lives, and is cancelled with it. Once the
// server has ended it, as on a mode change, calls fail with `ended_interaction`
// in their detail.
class Interaction {
 public:
  static absl::StatusOr<Interaction> Begin(
      const Client& server, const InteractionOptions& options = {});
  Interaction(Interaction&&) noexcept;
  Interaction& operator=(Interaction&&) noexcept;
  ~Interaction();

  const std::string& id() const;

  // Shows `edits` in place of those so far, as a drag does.
  Client::StatusResult Replace(std::span<const v1::Edit> edits);
  // Shows them after those so far, as a stroke does.
  Client::StatusResult Append(std::span<const v1::Edit> edits);
  // Makes the edits as one undo step. It ends, even if that is refused.
  absl::StatusOr<v1::TransactionResult> Commit();
  Client::StatusResult Cancel();

 private:
  class Held;
  explicit Interaction(std::unique_ptr<Held> held);

  std::unique_ptr<Held> held_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_INTERACTION_H_
