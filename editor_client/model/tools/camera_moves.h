#ifndef EDITOR_CLIENT_MODEL_TOOLS_CAMERA_MOVES_H_
#define EDITOR_CLIENT_MODEL_TOOLS_CAMERA_MOVES_H_

#include <glm/vec2.hpp>

#include "editor_client/model/tools/tool.h"

// The ways in which the designer moves the camera.
namespace retake::tools {

// Pulls the ground from one pixel to another.
void PanCamera(model::Camera& camera, glm::vec2 from, glm::vec2 to);
// To the right and ahead, in shares of the camera's distance.
void SlideCamera(Editor& editor, glm::vec2 way);
// Round the ground in the middle of the view. `degrees` is yaw and pitch.
void OrbitCamera(model::Camera& camera, glm::vec2 degrees);
// Keeps what is under `pixel` there. A factor below 1 goes nearer.
void ZoomCamera(model::Camera& camera, glm::vec2 pixel, float factor);
void FrameSelection(Editor& editor);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_CAMERA_MOVES_H_
