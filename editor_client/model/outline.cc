#include "editor_client/model/outline.h"

#include <utility>

namespace retake::model {

Outline::Outline(Remote& remote, const SessionView& session) : remote_(remote) {
  session.changed.Subscribe(subscriptions_, [this,
                                             &session](const Moment& old) {
    const v1::SessionStatus& now = session.status();
    if (!session.open() && revision_ != 0) {
      v1::OutlineUpdate nothing;
      nothing.set_whole(true);
      nothing.mutable_settings();
      Apply(std::move(nothing));
    } else if (session.link() == Link::kLive &&
               (old.link != Link::kLive || old.status.epoch() != now.epoch() ||
                old.status.revision() != now.revision())) {
      Fetch();
    }
  });
}

const v1::OutlineObject* Outline::Find(EntityId id) const {
  const auto found = objects_.find(id);
  return found != objects_.end() ? &found->second : nullptr;
}

void Outline::Fetch() {
  remote_.Ask(
      "outline",
      [revision = revision_, digest = digest_](const client::Client& server) {
        return server.GetOutline(revision, digest);
      },
      [this, base = digest_](absl::StatusOr<v1::OutlineUpdate> update) {
        if (!update.ok()) return remote_.failed.Emit(update.status());
        // An earlier answer has moved the copy on since this was asked.
        if (!update->whole() && base != digest_) return Fetch();
        Apply(*std::move(update));
      });
}

void Outline::Apply(v1::OutlineUpdate update) {
  revision_ = update.revision();
  digest_ = update.digest();
  ObjectNews news = {.whole = update.whole()};
  if (update.whole()) objects_.clear();
  for (const EntityId id : update.removed()) {
    objects_.erase(id);
    news.removed.push_back(id);
  }
  for (v1::OutlineObject& object : *update.mutable_changed()) {
    const EntityId id = object.id();
    if (!news.whole) news.changed.push_back(id);
    objects_[id] = std::move(object);
  }
  if (update.has_settings()) {
    settings_ = std::move(*update.mutable_settings());
    settings_changed.Emit();
  }
  if (news.whole || !news.changed.empty() || !news.removed.empty()) {
    objects_changed.Emit(news);
  }
}

std::string PathOf(const v1::OutlineObject& object) {
  return (object.decoration() ? "nonentities." : "entities.") + object.uuid();
}

}  // namespace retake::model
