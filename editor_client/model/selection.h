#ifndef EDITOR_CLIENT_MODEL_SELECTION_H_
#define EDITOR_CLIENT_MODEL_SELECTION_H_

#include <algorithm>
#include <vector>

#include "common/ids.h"
#include "editor_client/model/outline.h"
#include "editor_client/model/remote.h"
#include "editor_client/model/session_view.h"

namespace retake::model {

// The objects selected. The server keeps a copy, shows it to the others, and
// brings back design mode's after Stop.
class Selection {
 public:
  // `client` is this editor's id among the session's members.
  Selection(Remote& remote, const SessionView& session, const Outline& outline,
            std::string client);

  // Ascending.
  const std::vector<EntityId>& ids() const { return ids_; }
  bool empty() const { return ids_.empty(); }
  bool Contains(EntityId id) const {
    return std::ranges::binary_search(ids_, id);
  }
  // Whether it holds the ghosts at the objects' starting places, and not the
  // objects in the world.
  bool ghosts() const { return ghosts_; }

  void Set(std::vector<EntityId> ids, bool ghosts = false);
  void Clear() { Set({}); }

  Signal<> changed;

 private:
  void Follow(const Moment& before);
  bool Adopt(std::vector<EntityId> ids, bool ghosts);

  Remote& remote_;
  const SessionView& session_;
  std::string client_;
  std::vector<EntityId> ids_;
  bool ghosts_ = false;
  Subscriptions subscriptions_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_SELECTION_H_
