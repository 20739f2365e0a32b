#include "editor_client/model/selection.h"

#include <set>
#include <utility>

#include "common/scene_lookup.h"
#include "common/wire.h"

namespace retake::model {

Selection::Selection(Remote& remote, const SessionView& session,
                     const Outline& outline, std::string client)
    : remote_(remote), session_(session), client_(std::move(client)) {
  session.changed.Subscribe(subscriptions_,
                            [this](const Moment& before) { Follow(before); });
  outline.objects_changed.Subscribe(
      subscriptions_, [this](const Outline::ObjectNews& news) {
        if (!ghosts_) return;
        std::vector<EntityId> kept = ids_;
        const std::set<EntityId> gone(news.removed.begin(), news.removed.end());
        std::erase_if(kept, [&gone](EntityId id) { return gone.contains(id); });
        Set(std::move(kept), true);
      });
}

void Selection::Set(std::vector<EntityId> ids, bool ghosts) {
  if (!Adopt(std::move(ids), ghosts) || session_.link() != Link::kLive) return;
  const std::vector shared(
      ids_.begin(), ids_.begin() + std::min(ids_.size(), kMaxSharedSelection));
  remote_.SendNewest(
      "selection",
      [shared,
       epoch = session_.status().epoch()](const client::Client& server) {
        return server.InEpoch(epoch).Select(shared).status();
      },
      // One that is refused belonged to a world that has gone.
      [](const absl::Status& /*status*/) {});
}

void Selection::Follow(const Moment& before) {
  const v1::SessionStatus& status = session_.status();
  if (before.status.epoch() != status.epoch() ||
      before.status.mode() == v1::MODE_RECOVERY) {
    std::vector<EntityId> kept;
    for (const v1::Member& member : status.members()) {
      if (member.client() != client_) continue;
      kept.assign(member.selection().begin(), member.selection().end());
    }
    Adopt(std::move(kept), false);
    return;
  }
  const v1::Scene* scene = session_.scene();
  if (ghosts_ && status.mode() != v1::MODE_EDIT) Set(ids_);
  if (ghosts_ || scene == nullptr || before.scene == nullptr) return;
  // What has just been added may be selected before its frame arrives.
  const auto vanished = [&](EntityId id) {
    return !Holds(*scene, id) && Holds(*before.scene, id);
  };
  if (std::ranges::none_of(ids_, vanished)) return;
  std::vector<EntityId> kept = ids_;
  std::erase_if(kept, vanished);
  Set(std::move(kept));
}

bool Selection::Adopt(std::vector<EntityId> ids, bool ghosts) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  ghosts = ghosts && !ids.empty();
  if (ids == ids_ && ghosts == ghosts_) return false;
  ids_ = std::move(ids);
  ghosts_ = ghosts;
  changed.Emit();
  return true;
}

}  // namespace retake::model
