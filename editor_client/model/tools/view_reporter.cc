#include "editor_client/model/tools/view_reporter.h"

#include <utility>

namespace retake::tools {

ViewReporter::ViewReporter(Editor& editor) : editor_(editor) {
  const auto unrecord = [this] { recorded_ = false; };
  editor.camera.moved.Subscribe(subscriptions_,
                                [this] { shared_ = recorded_ = false; });
  editor.selection.changed.Subscribe(subscriptions_, unrecord);
  editor.route.changed.Subscribe(subscriptions_, unrecord);
}

void ViewReporter::Advance(float seconds, bool directed) {
  constexpr float kSecondsBetweenReports = 0.3F;
  rest_seconds_ -= seconds;
  if (rest_seconds_ > 0 || editor_.session.link() != model::Link::kLive) return;
  rest_seconds_ = kSecondsBetweenReports;
  // A report that is refused came too late, and the next will do.
  const auto ignore = [](const absl::Status& /*status*/) {};
  if (!std::exchange(shared_, true)) {
    editor_.remote.SendNewest(
        "camera",
        [camera = editor_.camera.ToMessage()](const client::Client& server) {
          return server.SetCamera(camera).status();
        },
        ignore);
  }
  const v1::SessionStatus& status = editor_.session.status();
  if (directed || status.mode() != v1::MODE_PLAY ||
      editor_.route.get() != v1::INPUT_ROUTE_GAME ||
      std::exchange(recorded_, true)) {
    return;
  }
  v1::View view;
  *view.mutable_camera() = editor_.camera.ToMessage();
  for (const EntityId id : editor_.selection.ids()) view.add_selection(id);
  editor_.remote.SendNewest(
      "view",
      [view, epoch = status.epoch()](const client::Client& server) {
        return server.InEpoch(epoch).RecordView(view).status();
      },
      ignore);
}

}  // namespace retake::tools
