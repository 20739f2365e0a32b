#include "editor_client/model/editor.h"

#include <chrono>
#include <utility>

namespace retake::model {

Editor::Editor(Post its_post) : post(std::move(its_post)) {}

void Editor::Connect(client::ClientOptions next) {
  Disconnect();
  interrupted.Emit();
  mode_changes_pending = 0;
  options = std::move(next);
  options.client = client_id;
  // What the designer did is kept until the server is back, however long.
  options.patience = std::chrono::hours(24);
  session.Show({});
  Reroute();
  const auto on_client = [this](const client::Client& server) {
    remote.Attach(server);
    game.Fetch();
    connected.Emit();
  };
  const auto on_moment = [this](Moment moment) {
    const v1::SessionStatus& before = session.status();
    if (moment.link == Link::kLost) cut_off.Emit();
    if (moment.link != session.link() ||
        moment.status.mode() != before.mode() ||
        moment.status.epoch() != before.epoch() ||
        moment.status.detached() != before.detached()) {
      interrupted.Emit();
    }
    session.Show(std::move(moment));
    Reroute();
  };
  feed_ = std::make_unique<SessionFeed>(options, post, on_client, on_moment);
}

void Editor::Disconnect() {
  feed_.reset();
  remote.Attach(std::nullopt);
}

void Editor::LookForSession() {
  if (feed_ != nullptr) feed_->Retry();
}

void Editor::Reroute() {
  const bool settled = session.link() == Link::kLive &&
                       mode_changes_pending == 0 &&
                       !session.status().has_transition();
  route.Set(settled ? session.status().input_route() : v1::INPUT_ROUTE_CAMERA);
}

int Editor::FinishTyping() const {
  int refused = 0;
  finishing.Emit(&refused);
  return refused;
}

}  // namespace retake::model
