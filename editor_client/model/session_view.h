#ifndef EDITOR_CLIENT_MODEL_SESSION_VIEW_H_
#define EDITOR_CLIENT_MODEL_SESSION_VIEW_H_

#include <memory>
#include <optional>
#include <string>

#include "common/terrain_brush.h"
#include "editor_client/model/session_feed.h"
#include "editor_client/model/signal.h"

namespace retake::model {

// The session as the server last showed it.
class SessionView {
 public:
  Link link() const { return now_.link; }
  // Whether there is a session to show, even if the server is away.
  bool open() const { return link() == Link::kLive || link() == Link::kLost; }
  const Moment& moment() const { return now_; }
  const v1::SessionStatus& status() const { return now_.status; }
  // Null if there is no picture.
  const v1::Scene* scene() const { return now_.scene.get(); }

  bool testing() const;
  // Whether time passes by itself, in play or playback.
  bool running() const;
  // The server's word on an action, or why there is none.
  v1::Availability Availability(v1::Action action) const;
  bool Allows(v1::Action action) const {
    return Availability(action).available();
  }

  // In metres. 0 without a picture.
  double MapSize() const;
  double GroundHeight(double x, double z) const;

  void Show(Moment next);

  // After every frame. It passes the moment before.
  Signal<Moment> changed;

 private:
  Moment now_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_SESSION_VIEW_H_
