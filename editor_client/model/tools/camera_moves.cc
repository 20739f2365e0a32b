#include "editor_client/model/tools/camera_moves.h"

#include <algorithm>
#include <cmath>

#include "editor_client/model/tools/objects.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

using model::Camera;

// The same view, with its target on the ground.
Camera::Pose Grounded(const Camera& camera) {
  Camera::Pose pose = camera.pose();
  const auto ground = camera.GroundUnder(camera.viewport() / 2.0F);
  if (ground && !camera.top_down()) {
    pose.target = *ground;
    pose.distance = glm::distance(camera.Eye(), *ground);
  }
  return pose;
}

}  // namespace

void PanCamera(Camera& camera, glm::vec2 from, glm::vec2 to) {
  Camera::Pose pose = Grounded(camera);
  const float level = camera.GroundUnder(from).value_or(pose.target).y;
  const auto held = LevelUnder(camera, from, level);
  const auto reached = LevelUnder(camera, to, level);
  if (!held || !reached) return;
  pose.target += *held - *reached;
  camera.SetPose(pose);
}

void SlideCamera(Editor& editor, glm::vec2 way) {
  Camera::Pose pose = editor.camera.pose();
  const glm::vec2 move =
      Turned(way * pose.distance, editor.camera.top_down() ? 0 : pose.yaw);
  const glm::vec3 ground =
      OnGround(editor, glm::vec2(pose.target.x, pose.target.z) + move);
  const float settling = std::min(6 * glm::length(way), 1.0F);
  pose.target = {ground.x, std::lerp(pose.target.y, ground.y, settling),
                 ground.z};
  editor.camera.SetPose(pose);
}

void OrbitCamera(Camera& camera, glm::vec2 degrees) {
  if (camera.top_down()) return;
  Camera::Pose pose = Grounded(camera);
  pose.yaw += degrees.x;
  pose.pitch += degrees.y;
  camera.SetPose(pose);
}

void ZoomCamera(Camera& camera, glm::vec2 pixel, float factor) {
  Camera::Pose pose = Grounded(camera);
  const glm::vec3 fixed = camera.GroundUnder(pixel).value_or(pose.target);
  const float before = pose.distance;
  // The camera has limits, so it says how far the zoom goes.
  pose.distance *= factor;
  camera.SetPose(pose);
  pose.distance = camera.pose().distance;
  pose.target = fixed + (pose.target - fixed) * (pose.distance / before);
  camera.SetPose(pose);
}

void FrameSelection(Editor& editor) {
  const Objects objects = Selected(editor);
  if (objects.empty()) return;
  const Bounds bounds = BoundsOf(objects);
  const float span =
      glm::distance(bounds.least, bounds.most) +
      2 * ReachOf(TemplateOf(editor, objects.front().template_name));
  Camera::Pose pose = editor.camera.pose();
  pose.target = OnGround(editor, bounds.centre());
  pose.distance = 30 + 1.5F * span;
  editor.camera.SetPose(pose);
}

}  // namespace retake::tools
