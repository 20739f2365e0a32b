#include "editor_client/model/tools/camera_director.h"

#include <cmath>
#include <utility>

namespace retake::tools {
namespace {

constexpr float kTrailSeconds = 0.14F;

glm::mat2x3 PointsOf(const v1::Camera& camera) {
  return {model::PointOf(camera.position()), model::PointOf(camera.target())};
}

v1::Camera CameraOf(const glm::mat2x3& points) {
  const auto set = [](glm::vec3 point, v1::Vantage& vantage) {
    vantage.set_x(point.x);
    vantage.set_y(point.y);
    vantage.set_z(point.z);
  };
  v1::Camera camera;
  set(points[0], *camera.mutable_position());
  set(points[1], *camera.mutable_target());
  return camera;
}

bool SamePose(const model::Camera::Pose& a, const model::Camera::Pose& b) {
  return a.target == b.target && a.distance == b.distance && a.yaw == b.yaw &&
         a.pitch == b.pitch;
}

}  // namespace

CameraDirector::CameraDirector(Editor& editor) : editor_(editor) {
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& before) { OnFrame(before); });
  editor.outline.settings_changed.Subscribe(subscriptions_,
                                            [this] { OnSettings(); });
  editor.camera.moved.Subscribe(subscriptions_, [this] {
    if (flight_ && !moving_ &&
        !SamePose(editor_.camera.pose(), flight_->last)) {
      BreakOff();
    }
  });
}

void CameraDirector::Advance(float seconds) {
  const v1::Camera* goal = Goal();
  if (goal == nullptr) return flight_.reset();
  model::Camera& camera = editor_.camera;
  if (!flight_) {
    const glm::mat2x3 start = PointsOf(camera.ToMessage());
    flight_ = Flight{{start, start}, camera.pose(), camera.pose()};
  }
  glm::mat2x3 ahead = PointsOf(*goal);
  const glm::mat2x3 gap = ahead - flight_->stages.back();
  if (glm::length(gap[0]) + glm::length(gap[1]) < 0.01F) return;
  const float share = 1 - std::exp(-seconds / kTrailSeconds);
  for (glm::mat2x3& stage : flight_->stages) {
    ahead = stage += (ahead - stage) * share;
  }
  moving_ = true;
  camera.Follow(CameraOf(ahead));
  moving_ = false;
  flight_->last = camera.pose();
}

void CameraDirector::BreakOff() {
  if (Goal() == nullptr) return;
  flight_.reset();
  skipped_ = !cinematic_.empty();
  in_cinematic.Set(false);
  follows_recording.Set(false);
}

void CameraDirector::OnFrame(const model::Moment& before) {
  const v1::SessionStatus& status = editor_.session.status();
  const v1::Scene* scene = editor_.session.scene();
  const v1::Mode mode = status.mode();
  const std::string name =
      scene != nullptr ? scene->overlay().gui().cinematic().name() : "";
  if (std::exchange(cinematic_, name) != name) skipped_ = false;
  const bool running = editor_.session.running();
  const bool held = mode == v1::MODE_PAUSED && in_cinematic.get();
  // Stop and Edit give the designer back the view that the cinematic took.
  if (flight_ && in_cinematic.get() && !running && !held) {
    const model::Camera::Pose pose = flight_->before;
    flight_.reset();
    editor_.camera.SetPose(pose);
  }
  in_cinematic.Set(!name.empty() && !skipped_ && (running || held));

  // Stop raises the epoch too, but not from design mode.
  const v1::Mode old = before.status.mode();
  if (before.status.epoch() != status.epoch() &&
      (old == v1::MODE_DESIGN || old == v1::MODE_UNSPECIFIED)) {
    scenario_uuid_.clear();
    ShowNewMap();
  }
}

// Catches a scenario that is opened in the middle of a test.
void CameraDirector::OnSettings() {
  const std::string& uuid = editor_.outline.settings().uuid();
  const std::string old = std::exchange(scenario_uuid_, uuid);
  if (!old.empty() && old != uuid) ShowNewMap();
}

void CameraDirector::ShowNewMap() {
  flight_.reset();
  if (editor_.session.scene() != nullptr) editor_.camera.ShowWholeMap();
}

const v1::Camera* CameraDirector::Goal() const {
  const v1::SessionStatus& status = editor_.session.status();
  const v1::Scene* scene = editor_.session.scene();
  if (scene == nullptr) return nullptr;
  if (in_cinematic.get()) return &scene->overlay().gui().camera();
  const bool watching =
      status.mode() == v1::MODE_PLAYBACK ||
      (status.mode() == v1::MODE_PAUSED && status.tick() < status.end_tick());
  return follows_recording.get() && watching && status.view().has_camera()
             ? &status.view().camera()
             : nullptr;
}

}  // namespace retake::tools
