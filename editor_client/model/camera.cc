#include "editor_client/model/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "common/limits.h"

namespace retake::model {
namespace {

// Of half the vertical field of view, which is about 40 degrees.
constexpr float kTangent = 0.364F;
constexpr float kNearestMetres = 6;
// Above any terrain.
constexpr float kSkyMetres = kMaxHeightMm / 1000.0F + 200;

struct Axes {
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 ahead;
};

Axes AxesOf(const Camera::Pose& pose, bool top_down) {
  if (top_down) return {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
  const float yaw = glm::radians(pose.yaw);
  const float pitch = glm::radians(pose.pitch);
  const glm::vec3 ahead = {std::sin(yaw) * std::cos(pitch), -std::sin(pitch),
                           std::cos(yaw) * std::cos(pitch)};
  const glm::vec3 right = {std::cos(yaw), 0, -std::sin(yaw)};
  return {right, glm::cross(ahead, right), ahead};
}

void SetVantage(glm::vec3 point, v1::Vantage& vantage) {
  const auto rounded = [](double metres) {
    return std::round(metres * 100) / 100;
  };
  vantage.set_x(rounded(point.x));
  vantage.set_y(rounded(point.y));
  vantage.set_z(rounded(point.z));
}

}  // namespace

void Camera::SetPose(Pose pose) {
  const auto size = static_cast<float>(session_.MapSize());
  pose.target.x = std::clamp(pose.target.x, 0.0F, size);
  pose.target.z = std::clamp(pose.target.z, 0.0F, size);
  pose.distance =
      std::clamp(pose.distance, kNearestMetres, std::max(size, 64.0F) * 3);
  pose.yaw = std::remainder(pose.yaw, 360.0F);
  pose.pitch = std::clamp(pose.pitch, 8.0F, 89.0F);
  pose_ = pose;
  Update();
}

void Camera::Follow(const v1::Camera& camera) {
  const glm::vec3 line = PointOf(camera.target()) - PointOf(camera.position());
  pose_ = {PointOf(camera.target()), std::max(glm::length(line), 0.1F),
           glm::degrees(std::atan2(line.x, line.z)),
           glm::degrees(std::atan2(-line.y, std::hypot(line.x, line.z)))};
  Update();
}

v1::Camera Camera::ToMessage() const {
  v1::Camera camera;
  SetVantage(pose_.target - AxesOf(pose_, top_down_).ahead * pose_.distance,
             *camera.mutable_position());
  SetVantage(pose_.target, *camera.mutable_target());
  return camera;
}

void Camera::LookAt(double x, double z) {
  Pose pose = pose_;
  pose.target = {x, session_.GroundHeight(x, z), z};
  SetPose(pose);
}

void Camera::ShowWholeMap() {
  const auto size = static_cast<float>(session_.MapSize());
  const float narrowness = std::max(1.0F, viewport_.y / viewport_.x);
  pose_ = {.distance =
               size / 2 / kTangent * narrowness * (top_down_ ? 1.05F : 1)};
  LookAt(size / 2, size * (top_down_ ? 0.5F : 0.44F));
}

void Camera::SetTopDown(bool top_down) {
  top_down_ = top_down;
  Update();
}

void Camera::SetViewport(glm::vec2 size) {
  viewport_ = glm::max(size, glm::vec2(1));
  Update();
}

glm::vec3 Camera::Eye() const {
  if (top_down_) return {pose_.target.x, kSkyMetres, pose_.target.z};
  return pose_.target - AxesOf(pose_, false).ahead * pose_.distance;
}

glm::mat4 Camera::ViewProjection() const { return view_projection_; }

std::optional<glm::vec2> Camera::ToScreen(glm::vec3 point) const {
  const glm::vec4 clip = view_projection_ * glm::vec4(point, 1);
  if (clip.w <= 0.01F) return std::nullopt;
  return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * viewport_ / 2.0F;
}

Camera::Ray Camera::RayThrough(glm::vec2 pixel) const {
  const Axes axes = AxesOf(pose_, top_down_);
  const glm::vec2 slope = (pixel * 2.0F - viewport_) / viewport_.y * kTangent;
  const glm::vec3 aside = axes.right * slope.x - axes.up * slope.y;
  if (top_down_) return {Eye() + aside * pose_.distance, axes.ahead};
  return {Eye(), glm::normalize(axes.ahead + aside)};
}

std::optional<glm::vec3> Camera::GroundUnder(glm::vec2 pixel) const {
  if (session_.scene() == nullptr) return std::nullopt;
  const Ray ray = RayThrough(pixel);
  const auto size = static_cast<float>(session_.MapSize());
  const auto on_map = [size](glm::vec3 at) {
    return at.x >= 0 && at.z >= 0 && at.x <= size && at.z <= size;
  };
  const auto point = [&ray](float along) {
    return ray.origin + ray.direction * along;
  };
  const auto above = [&](float along) {
    const glm::vec3 at = point(along);
    return at.y > session_.GroundHeight(at.x, at.z);
  };
  constexpr float kStride = 1;
  const float reach = 2 * (kSkyMetres + size) + pose_.distance;
  float near = 0;
  while (above(near + kStride) ||
         !(on_map(point(near)) || on_map(point(near + kStride)))) {
    near += kStride;
    if (near > reach) return std::nullopt;
  }
  // It has come in under the map's edge.
  if (!above(near)) return std::nullopt;
  float far = near + kStride;
  for (int i = 0; i < 10; ++i) {
    const float middle = (near + far) / 2;
    (above(middle) ? near : far) = middle;
  }
  if (!on_map(point(far))) return std::nullopt;
  return point(far);
}

float Camera::MetresPerPixel(glm::vec3 point) const {
  const float depth = top_down_
                          ? pose_.distance
                          : glm::dot(point - Eye(), AxesOf(pose_, false).ahead);
  return std::max(depth, 0.1F) * 2 * kTangent / viewport_.y;
}

void Camera::Update() {
  const Axes axes = AxesOf(pose_, top_down_);
  const float aspect = viewport_.x / viewport_.y;
  const float half = pose_.distance * kTangent;
  const float far =
      pose_.distance + 2 * static_cast<float>(session_.MapSize()) + kSkyMetres;
  const glm::mat4 projection =
      top_down_
          ? glm::orthoLH_NO(-half * aspect, half * aspect, -half, half, 0.0F,
                            2 * kSkyMetres)
          : glm::perspectiveLH_NO(2 * std::atan(kTangent), aspect,
                                  std::max(0.5F, pose_.distance / 50), far);
  view_projection_ =
      projection * glm::lookAtLH(Eye(), Eye() + axes.ahead, axes.up);
  moved.Emit();
}

}  // namespace retake::model
