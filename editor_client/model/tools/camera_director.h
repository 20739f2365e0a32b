#ifndef EDITOR_CLIENT_MODEL_TOOLS_CAMERA_DIRECTOR_H_
#define EDITOR_CLIENT_MODEL_TOOLS_CAMERA_DIRECTOR_H_

#include <array>
#include <glm/mat2x3.hpp>
#include <optional>
#include <string>

#include "editor_client/model/tools/tool.h"

namespace retake::tools {

// Moves the camera when the designer does not: over a scenario that has been
// opened, through a cinematic, and after the recorded view. Any other move of
// the camera breaks that off.
class CameraDirector {
 public:
  explicit CameraDirector(Editor& editor);

  void Advance(float seconds);
  void BreakOff();
  bool directing() const { return flight_.has_value(); }

  model::Setting<bool> follows_recording{false};
  // Whether a cinematic has the camera.
  model::Setting<bool> in_cinematic{false};

 private:
  struct Flight {
    // Position and target. Each stage trails the one before, which smooths the
    // steps from tick to tick.
    std::array<glm::mat2x3, 2> stages;
    model::Camera::Pose before;
    // Where this has last put the camera.
    model::Camera::Pose last;
  };

  void OnFrame(const model::Moment& before);
  void OnSettings();
  void ShowNewMap();
  // Null if the camera is free.
  const v1::Camera* Goal() const;

  Editor& editor_;
  std::optional<Flight> flight_;
  bool moving_ = false;
  // The cinematic under way, and whether the designer has left it.
  std::string cinematic_;
  bool skipped_ = false;
  std::string scenario_uuid_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_CAMERA_DIRECTOR_H_
