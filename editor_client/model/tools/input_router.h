#ifndef EDITOR_CLIENT_MODEL_TOOLS_INPUT_ROUTER_H_
#define EDITOR_CLIENT_MODEL_TOOLS_INPUT_ROUTER_H_

#include <optional>
#include <set>
#include <string>

#include "editor_client/model/tools/camera_director.h"
#include "editor_client/model/tools/game_tool.h"
#include "editor_client/model/tools/place_tool.h"
#include "editor_client/model/tools/region_tool.h"
#include "editor_client/model/tools/scatter_tool.h"
#include "editor_client/model/tools/select_tool.h"
#include "editor_client/model/tools/terrain_tool.h"
#include "editor_client/model/tools/view_reporter.h"

namespace retake::tools {

// Keys that move the camera for as long as they are down.
enum class CameraKey { kLeft, kRight, kAhead, kBack, kTurnLeft, kTurnRight };

// Takes the view's input to the camera and, by `editor.route`, to the chosen
// tool or to the game.
class InputRouter {
 public:
  explicit InputRouter(Editor& editor);

  void Press(Button button, const Pointer& pointer);
  void Move(const Pointer& pointer);
  void Release(Button button, const Pointer& pointer);
  void Leave();
  void Zoom(glm::vec2 pixel, float factor);
  void SetKey(CameraKey key, bool down);
  // Backs out of one thing: a drag, a cinematic, a tool or the selection.
  void Escape();
  // Forgets all buttons and keys, and cancels what they had begun.
  void Drop();

  void Advance(float seconds);
  // Whether Advance is worth calling for every picture.
  bool animating() const;
  // Brings the tool's marks and the hint up to date.
  void Refresh();

  // Empty outside the view.
  const std::optional<Pointer>& pointer() const { return pointer_; }
  ToolOptions& options() { return options_; }
  GameTool& game() { return game_; }
  CameraDirector& director() { return director_; }

  // What the left button does, and the place under the pointer.
  model::Setting<std::string> hint{""};

 private:
  // A click, where there is no tool, selects. If it moves, it is a pan.
  enum class Gesture { kNone, kTool, kClick, kPan, kOrbit };

  // Null if input goes to the camera alone.
  Tool* CurrentTool();
  void KeepPlayersKnown();

  Editor& editor_;
  ToolOptions options_;
  CameraDirector director_{editor_};
  ViewReporter reporter_{editor_};
  SelectTool select_{editor_};
  PlaceTool place_{editor_, options_};
  ScatterTool scatter_{editor_, options_};
  RegionTool region_{editor_, options_};
  TerrainTool terrain_{editor_, options_};
  GameTool game_{editor_};

  std::optional<Pointer> pointer_;
  Pointer pressed_;
  Gesture gesture_ = Gesture::kNone;
  Button button_ = Button::kLeft;
  std::set<CameraKey> keys_;
  bool fading_ = false;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_INPUT_ROUTER_H_
