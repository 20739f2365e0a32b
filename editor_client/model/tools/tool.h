#ifndef EDITOR_CLIENT_MODEL_TOOLS_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_TOOL_H_

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "editor_client/model/editor.h"

namespace retake::tools {

using model::Editor;
using model::Marks;

enum class Button { kLeft, kMiddle, kRight };

struct Pointer {
  glm::vec2 pixel = {0, 0};
  bool shift = false;
  bool control = false;
  bool alt = false;
  // Whether this press is the second of a double click.
  bool twice = false;
};

// A hand that clicks moves a little.
inline bool IsDrag(const Pointer& pressed, const Pointer& now) {
  return glm::distance(pressed.pixel, now.pixel) > 4;
}

// Colours of marks.
inline constexpr uint32_t kPlainMark = 0xffffffff;
inline constexpr uint32_t kActiveMark = 0xffffd24a;
inline constexpr uint32_t kRedMark = 0xffff5f56;
inline constexpr uint32_t kGreenMark = 0xff62e08a;
inline constexpr uint32_t kBlueMark = 0xff5aa9ff;
inline constexpr uint32_t kFaintFill = 0x22ffffff;

// What the left button does. A Press is followed by any number of Drags, and
// then by Release or Cancel.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual void Press(const Pointer& pointer) = 0;
  virtual void Drag(const Pointer& pointer) = 0;
  virtual void Release(const Pointer& pointer) = 0;
  // Leaves no trace of what was under way, if anything.
  virtual void Cancel() = 0;
  // Time passes with the button down.
  virtual void Hold(float /*seconds*/) {}

  // `pointer` is empty outside the view.
  virtual Marks Draw(const std::optional<Pointer>& pointer) = 0;
  virtual std::string Hint() const = 0;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_TOOL_H_
