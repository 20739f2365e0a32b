#ifndef EDITOR_CLIENT_MODEL_MARKS_H_
#define EDITOR_CLIENT_MODEL_MARKS_H_

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/ids.h"
#include "editor_client/model/signal.h"

namespace retake::model {

// What tools and panels ask the view to draw over the scene. Places are x and z
// in metres, widths are pixels, and colours are 0xAARRGGBB.
struct Marks {
  // A circle that follows the ground.
  struct Ring {
    glm::vec2 centre;
    float radius;
    uint32_t colour;
    float width = 2;
    bool dashed = false;
    uint32_t fill = 0;
  };
  struct Line {
    std::vector<glm::vec3> points;
    uint32_t colour;
    float width = 2;
    // Whether it follows the ground, whatever its points' y.
    bool on_ground = true;
    bool dashed = false;
    // A head at its last point.
    bool arrow = false;
  };
  // A translucent model.
  struct Ghost {
    // Its name in the scenario, whether or not the scene uses it.
    std::string template_name;
    uint32_t player;
    glm::vec2 at;
    float degrees = 0;
    bool selected = false;
  };
  // Plain text beside a dot.
  struct Label {
    glm::vec3 at;
    std::string text;
    uint32_t colour;
  };

  std::vector<Ring> rings = {};
  std::vector<Line> lines = {};
  std::vector<Ghost> ghosts = {};
  std::vector<Label> labels = {};
  // Two corners on the screen.
  std::optional<std::pair<glm::vec2, glm::vec2>> box = {};
};

// The marks of each owner, drawn in the order of the owners' names.
class MarkLayers {
 public:
  const std::map<std::string, Marks>& all() const { return layers_; }
  void Set(const std::string& owner, Marks marks) {
    layers_[owner] = std::move(marks);
    changed.Emit();
  }
  void Clear(const std::string& owner) {
    if (layers_.erase(owner) > 0) changed.Emit();
  }

  Signal<> changed;

 private:
  std::map<std::string, Marks> layers_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_MARKS_H_
