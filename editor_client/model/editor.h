#ifndef EDITOR_CLIENT_MODEL_EDITOR_H_
#define EDITOR_CLIENT_MODEL_EDITOR_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor_client/model/camera.h"
#include "editor_client/model/game_view.h"
#include "editor_client/model/marks.h"
#include "editor_client/model/outline.h"
#include "editor_client/model/remote.h"
#include "editor_client/model/selection.h"
#include "editor_client/model/session_view.h"

namespace retake::model {

// A value that several panels show and set.
template <typename T>
class Setting {
 public:
  explicit Setting(T value) : value_(std::move(value)) {}

  const T& get() const { return value_; }
  void Set(T value) {
    if (value == value_) return;
    value_ = std::move(value);
    changed.Emit();
  }

  Signal<> changed;

 private:
  T value_;
};

// The state of one editor, which tools and panels share. It is used on the
// window's thread. What can be done with it is in free functions, by topic.
struct Editor {
  explicit Editor(Post its_post);
  ~Editor() { Disconnect(); }

  // Leaves the session, if any, and follows another. It does not wait.
  void Connect(client::ClientOptions next);
  void Disconnect();
  // Looks at once for a session that has just been started.
  void LookForSession();

  // Tells this editor apart among the session's members.
  const std::string client_id = RandomUuid();
  const Post post;
  client::ClientOptions options;

  Remote remote{post};
  SessionView session;
  Outline outline{session};
  GameView game{remote, session};
  Selection selection{remote, session, outline, client_id};
  Camera camera{session};
  MarkLayers marks;

  // The scope that the designer has chosen for edits in edit mode.
  Setting<v1::Scope> scope{v1::SCOPE_SCENARIO};
  // The player whom orders are given for.
  Setting<uint32_t> player{1};
  // Where input goes: the server's word or, while this editor waits for a
  // change of mode or for the server, the camera.
  Setting<v1::InputRoute> route{v1::INPUT_ROUTE_CAMERA};
  int mode_changes_pending = 0;

  // Comes before every change of mode, world or route. Whoever holds a drag,
  // the pointer or a half-typed field drops it.
  Signal<> interrupted;
  // Comes before that, when the server has gone away. Fields keep their text.
  Signal<> cut_off;
  // Comes before saving or leaving. Fields commit what has been typed, and
  // count themselves if they hold text that was refused.
  Signal<int*> finishing;
  // Something to tell the designer in passing, such as a warning.
  Signal<std::string> remarked;
  // A server has answered, so `remote` can be used.
  Signal<> connected;
  // Asks a panel to show a part of the scenario, by its dotted path.
  Signal<std::string> reveal_asked;

  void Reroute();
  // Returns the number of fields that hold refused text.
  int FinishTyping() const;
  // Whether leaving now would drop something that the designer has asked for.
  bool Busy() const { return remote.changes_pending() || remote.job(); }

 private:
  std::unique_ptr<SessionFeed> feed_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_EDITOR_H_
