#include "editor_client/model/game_view.h"

#include <google/protobuf/util/message_differencer.h>

#include <utility>

namespace retake::model {

GameView::GameView(Remote& remote, SessionView& session) : remote_(remote) {
  // Anyone in the session may reload the game, which shows in one of these.
  session.changed.Subscribe(
      subscriptions_, [this, &session](const Moment& old) {
        const v1::SessionStatus& now = session.status();
        if (session.link() == Link::kLive &&
            (old.link != Link::kLive || old.status.epoch() != now.epoch() ||
             old.status.notice() != now.notice() ||
             old.status.last_change() != now.last_change())) {
          Fetch();
        }
      });
}

void GameView::Fetch() {
  remote_.Ask(
      "game",
      [](const client::Client& server) { return server.DescribeGame(); },
      [this](absl::StatusOr<v1::GameInfo> game) {
        if (!game.ok() ||
            google::protobuf::util::MessageDifferencer::Equals(*game, info_)) {
          return;
        }
        info_ = *std::move(game);
        ++version_;
        changed.Emit();
      });
}

}  // namespace retake::model
