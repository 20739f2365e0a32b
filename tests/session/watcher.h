#ifndef TESTS_SESSION_WATCHER_H_
#define TESTS_SESSION_WATCHER_H_

#include <memory>
#include <optional>

#include "common/scene_delta.h"
#include "tests/session/rig.h"

namespace retake {

// Follows a session's frames as the rig's caller of the moment.
class Watcher {
 public:
  explicit Watcher(Rig& rig)
      : reader_(Must(api::Watch(rig.session(), rig.Ask<v1::WatchRequest>()))) {}

  // Takes in the newest frame, if one comes in time.
  bool Poll(std::chrono::milliseconds patience = {}) {
    std::optional<v1::Snapshot> frame = Must(reader_->Next(patience));
    if (!frame) return false;
    status = frame->status();
    if (frame->has_delta()) {
      Must(ApplyDelta(frame->delta(), scene.value()));
    } else {
      scene = frame->has_scene() ? std::optional(frame->scene()) : std::nullopt;
    }
    return true;
  }

  // Reads frames until one, with no transition under way, satisfies `wanted`.
  template <typename Predicate>
  void Await(Predicate wanted) {
    while (status.epoch() == 0 || status.has_transition() || !wanted(status)) {
      if (!Poll(std::chrono::seconds(20))) throw std::runtime_error("no frame");
    }
  }

  // Takes in the frame that follows from all commands so far.
  void CatchUp(Rig& rig) {
    Must(rig.session().OnLoop(absl::OkStatus));
    Poll();
  }

  v1::SessionStatus status;
  std::optional<v1::Scene> scene;

 private:
  std::unique_ptr<FrameReader> reader_;
};

}  // namespace retake

#endif  // TESTS_SESSION_WATCHER_H_
