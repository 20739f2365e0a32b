#ifndef EDITOR_CLIENT_MODEL_SESSION_FEED_H_
#define EDITOR_CLIENT_MODEL_SESSION_FEED_H_

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "editor_client/client/client.h"
#include "editor_client/model/signal.h"

namespace retake::model {

enum class Link {
  // No server has answered yet, or the last one refused the editor.
  kNone,
  // The server holds no session of this name.
  kNoSession,
  kLive,
  // The server is away, and what is shown is stale.
  kLost,
};

// All that the editor knows of a session at one moment.
struct Moment {
  Link link = Link::kNone;
  // Why the link is not live.
  absl::Status trouble = {};
  v1::SessionStatus status = {};
  // Null if there is no picture.
  std::shared_ptr<const v1::Scene> scene = nullptr;
  // Each differs whenever that part of the scene does.
  uint64_t terrain_version = 0;
  uint64_t entities_version = 0;
  uint64_t nonentities_version = 0;
  // What brings the last moment's outline up to this one's revision, in order.
  std::vector<std::shared_ptr<const v1::OutlineUpdate>> outline_updates = {};
};

// Connects and follows a session on a thread of its own. Its callbacks run on
// the window's thread. If that falls behind, it gets only the newest moment.
class SessionFeed {
 public:
  SessionFeed(client::ClientOptions options, Post post,
              std::function<void(const client::Client&)> on_client,
              std::function<void(Moment)> on_moment);

  // Looks at once for a session that was missing.
  void Retry();

 private:
  struct Mailbox {
    std::function<void(const client::Client&)> on_client;
    std::function<void(Moment)> on_moment;
    std::mutex mutex = {};
    std::optional<Moment> newest = {};  // mutex
  };

  void Serve(const client::ClientOptions& options, const std::stop_token& stop);
  absl::Status Follow(const client::Client& server);
  void Deliver(Moment moment);
  void Rest(const std::stop_token& stop);

  Post post_;
  std::shared_ptr<Mailbox> mailbox_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool retry_ = false;  // mutex_
  std::jthread thread_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_SESSION_FEED_H_
