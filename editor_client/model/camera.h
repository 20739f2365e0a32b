#ifndef EDITOR_CLIENT_MODEL_CAMERA_H_
#define EDITOR_CLIENT_MODEL_CAMERA_H_

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "editor_client/model/session_view.h"
#include "retake/v1/mission.pb.h"

// The world's x runs east, y up and z north, in metres. The screen's origin is
// the view's top left corner, in device-independent pixels.
namespace retake::model {

inline glm::vec3 PointOf(const v1::Vantage& vantage) {
  return {vantage.x(), vantage.y(), vantage.z()};
}

// Looks at a point from a distance, or straight down with north up.
class Camera {
 public:
  struct Pose {
    glm::vec3 target = {0, 0, 0};
    float distance = 100;
    // The direction of view, in degrees from north towards east.
    float yaw = 0;
    // Degrees below the horizon.
    float pitch = 50;
  };
  struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
  };

  explicit Camera(const SessionView& session) : session_(session) {}

  const Pose& pose() const { return pose_; }
  // Keeps the target on the map, and the rest within reason.
  void SetPose(Pose pose);
  // Any position and target, as a cinematic has them.
  void Follow(const v1::Camera& camera);
  v1::Camera ToMessage() const;
  // Centres a place on the ground.
  void LookAt(double x, double z);
  void ShowWholeMap();

  bool top_down() const { return top_down_; }
  void SetTopDown(bool top_down);
  glm::vec2 viewport() const { return viewport_; }
  void SetViewport(glm::vec2 size);

  glm::vec3 Eye() const;
  // To OpenGL's clip space. Both are left-handed.
  glm::mat4 ViewProjection() const;
  // Empty behind the camera.
  std::optional<glm::vec2> ToScreen(glm::vec3 point) const;
  Ray RayThrough(glm::vec2 pixel) const;
  // Where that ray first meets the terrain. Empty if it misses the map.
  std::optional<glm::vec3> GroundUnder(glm::vec2 pixel) const;
  float MetresPerPixel(glm::vec3 point) const;

  Signal<> moved;

 private:
  void Update();

  const SessionView& session_;
  Pose pose_;
  bool top_down_ = false;
  glm::vec2 viewport_ = {1280, 720};
  glm::mat4 view_projection_{1};
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_CAMERA_H_
