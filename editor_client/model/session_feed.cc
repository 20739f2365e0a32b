#include "editor_client/model/session_feed.h"

#include <google/protobuf/util/message_differencer.h>

#include <atomic>
#include <chrono>
#include <utility>

#include "common/status.h"
#include "editor_client/client/full_queue.h"

namespace retake::model {
namespace {

// Unique in the process, so that no renderer takes a new session for the last.
uint64_t NextSceneVersion() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

void TakeScene(const client::SnapshotMirror& mirror, Moment& moment) {
  using SceneChange = client::SnapshotMirror::SceneChange;
  if (mirror.change() == SceneChange::kNone) return;
  const v1::SceneDelta& delta = mirror.delta();
  const bool whole = mirror.change() == SceneChange::kWhole;
  const bool restyled = whole || !delta.templates().empty();
  const auto touched = [restyled](const v1::ObjectDelta& objects) {
    return restyled || !objects.changed().id().empty() ||
           !objects.removed().empty();
  };
  if (whole || delta.terrain().ByteSizeLong() > 0) {
    moment.terrain_version = NextSceneVersion();
  }
  if (touched(delta.entities())) moment.entities_version = NextSceneVersion();
  if (touched(delta.nonentities())) {
    moment.nonentities_version = NextSceneVersion();
  }
  // Most frames of an idle session only bring news of its members.
  const auto none = [](const auto& part) { return part.ByteSizeLong() == 0; };
  if (!restyled && none(delta.terrain()) && !touched(delta.entities()) &&
      !touched(delta.nonentities()) && moment.scene != nullptr &&
      google::protobuf::util::MessageDifferencer::Equals(
          delta.overlay(), moment.scene->overlay())) {
    return;
  }
  moment.scene = mirror.has_scene()
                     ? std::make_shared<v1::Scene>(mirror.scene())
                     : nullptr;
}

// Tools and forms judge the picture by the outline, so it must never be behind.
// Null if the connection is lost, of which the next frame tells.
std::shared_ptr<const v1::OutlineUpdate> FetchOutline(
    const client::Client& server, const v1::OutlineUpdate& held) {
  auto update = client::RetryWhileQueueIsFull([&] {
    return server.WithPatience({}).GetOutline(held.revision(), held.digest());
  });
  if (!update.ok()) return nullptr;
  return std::make_shared<v1::OutlineUpdate>(*std::move(update));
}

}  // namespace

SessionFeed::SessionFeed(client::ClientOptions options, Post post,
                         std::function<void(const client::Client&)> on_client,
                         std::function<void(Moment)> on_moment)
    : post_(std::move(post)),
      mailbox_(new Mailbox{std::move(on_client), std::move(on_moment)}),
      thread_([this, options = std::move(options)](
                  const std::stop_token& stop) { Serve(options, stop); }) {}

void SessionFeed::Retry() {
  const std::lock_guard lock(mutex_);
  retry_ = true;
  woken_.notify_one();
}

void SessionFeed::Serve(const client::ClientOptions& options,
                        const std::stop_token& stop) {
  const absl::StatusOr<client::Client> server =
      client::Client::Connect(options);
  if (!server.ok()) return Deliver({Link::kNone, server.status()});
  bool announced = false;
  while (!stop.stop_requested()) {
    const client::Client stoppable = server->Until(stop);
    absl::Status ended = stoppable.DescribeGame().status();
    if (ended.ok()) {
      if (!std::exchange(announced, true)) {
        post_([mailbox = std::weak_ptr(mailbox_), server] {
          if (const auto open = mailbox.lock()) open->on_client(*server);
        });
      }
      ended = Follow(stoppable);
    }
    if (stop.stop_requested()) return;
    Deliver({absl::IsNotFound(ended) ? Link::kNoSession : Link::kNone, ended});
    // No amount of waiting mends a token.
    if (absl::IsUnauthenticated(ended)) return;
    Rest(stop);
  }
}

absl::Status SessionFeed::Follow(const client::Client& server) {
  client::SnapshotMirror mirror = server.Watch();
  Moment moment;
  v1::OutlineUpdate held;
  while (true) {
    RETURN_IF_ERROR(mirror.Advance());
    moment.link = mirror.connected() ? Link::kLive : Link::kLost;
    moment.trouble = mirror.outage();
    if (mirror.connected()) {
      moment.status = mirror.status();
      TakeScene(mirror, moment);
    }
    // The server may be back with other data, whose revisions count otherwise.
    const bool behind =
        moment.status.revision() > held.revision() ||
        mirror.change() == client::SnapshotMirror::SceneChange::kWhole;
    moment.outline_updates.clear();
    if (const auto update = mirror.connected() && behind
                                ? FetchOutline(server, held)
                                : nullptr) {
      held.set_revision(update->revision());
      held.set_digest(update->digest());
      moment.outline_updates.push_back(update);
    }
    Deliver(moment);
  }
}

void SessionFeed::Deliver(Moment moment) {
  const std::lock_guard lock(mailbox_->mutex);
  if (const std::optional<Moment>& unread = mailbox_->newest) {
    moment.outline_updates.insert(moment.outline_updates.begin(),
                                  unread->outline_updates.begin(),
                                  unread->outline_updates.end());
  }
  if (std::exchange(mailbox_->newest, std::move(moment))) return;
  post_([mailbox = std::weak_ptr(mailbox_)] {
    const auto open = mailbox.lock();
    if (open == nullptr) return;
    std::unique_lock taking(open->mutex);
    std::optional<Moment> newest = std::exchange(open->newest, std::nullopt);
    taking.unlock();
    if (newest) open->on_moment(*std::move(newest));
  });
}

void SessionFeed::Rest(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  woken_.wait_for(lock, stop, std::chrono::seconds(1),
                  [this] { return retry_; });
  retry_ = false;
}

}  // namespace retake::model
