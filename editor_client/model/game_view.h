#ifndef EDITOR_CLIENT_MODEL_GAME_VIEW_H_
#define EDITOR_CLIENT_MODEL_GAME_VIEW_H_

#include "editor_client/model/remote.h"
#include "editor_client/model/session_view.h"
#include "retake/v1/game_info.pb.h"

namespace retake::model {

// What the server's game declares. It follows a game that is reloaded.
class GameView {
 public:
  GameView(Remote& remote, SessionView& session);

  // Empty until a server has answered.
  const v1::GameInfo& info() const { return info_; }
  // Rises with every change.
  int version() const { return version_; }

  void Fetch();

  Signal<> changed;

 private:
  Remote& remote_;
  v1::GameInfo info_;
  int version_ = 0;
  Subscriptions subscriptions_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_GAME_VIEW_H_
