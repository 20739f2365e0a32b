#ifndef EDITOR_CLIENT_CLIENT_PRESENCE_MEMORY_H_
#define EDITOR_CLIENT_CLIENT_PRESENCE_MEMORY_H_

#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "retake/v1/sharing.pb.h"
#include "retake/v1/snapshot.pb.h"

// Internal to the client library.

namespace retake::client {

struct Connection;

// Sends a client's camera, selection and private playhead, and keeps them for a
// server that has forgotten the client. Calls take turns, so that what is
// restored never overtakes something newer.
class PresenceMemory {
 public:
  absl::StatusOr<v1::SessionStatus> Set(const Connection& connection,
                                        const v1::PresenceRequest& request);
  absl::StatusOr<v1::Snapshot> Seek(const Connection& connection,
                                    const v1::PrivateSeekRequest& request);
  // The server has taken away the private playhead that stood at `tick`.
  void ForgetPlayhead(uint32_t tick);

  // Sends again whatever still makes sense in a session that stands at `now`.
  void Restore(const Connection& connection, const v1::SessionStatus& now);

 private:
  std::mutex mutex_;
  std::optional<v1::Camera> camera_;
  v1::PresenceRequest::Selection selection_;
  // The session just after each was sent.
  std::optional<v1::SessionStatus> selected_in_;
  std::optional<v1::SessionStatus> detached_in_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_PRESENCE_MEMORY_H_
