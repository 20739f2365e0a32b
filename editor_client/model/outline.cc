#include "editor_client/model/outline.h"

namespace retake::model {

Outline::Outline(const SessionView& session) {
  session.changed.Subscribe(
      subscriptions_, [this, &session](const Moment& /*before*/) {
        if (session.open()) {
          for (const auto& update : session.moment().outline_updates)
            Apply(*update);
        } else if (revision_ != 0) {
          v1::OutlineUpdate nothing;
          nothing.set_whole(true);
          nothing.mutable_settings();
          Apply(nothing);
        }
      });
}

const v1::OutlineObject* Outline::Find(EntityId id) const {
  const auto found = objects_.find(id);
  return found != objects_.end() ? &found->second : nullptr;
}

void Outline::Apply(const v1::OutlineUpdate& update) {
  revision_ = update.revision();

  ObjectNews news = {.whole = update.whole()};
  if (update.whole()) objects_.clear();
  for (const EntityId id : update.removed()) {
    objects_.erase(id);
    news.removed.push_back(id);
  }
  for (const v1::OutlineObject& object : update.changed()) {
    const EntityId id = object.id();
    if (!news.whole) news.changed.push_back(id);
    objects_[id] = object;
  }
  if (update.has_settings()) {
    settings_ = update.settings();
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
