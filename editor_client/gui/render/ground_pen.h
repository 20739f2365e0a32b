#ifndef EDITOR_CLIENT_GUI_RENDER_GROUND_PEN_H_
#define EDITOR_CLIENT_GUI_RENDER_GROUND_PEN_H_

#include <QPainter>
#include <vector>

#include "editor_client/model/editor.h"

namespace retake::gui {

using WorldPath = std::vector<glm::vec3>;

// Draws things that are given in the world's metres, as the camera sees them.
class GroundPen {
 public:
  struct Style {
    QRgb colour;
    float width = 2;
    bool dashed = false;
    QRgb fill = 0;
    bool arrow = false;
  };

  GroundPen(QPainter& painter, const model::Editor& editor)
      : painter_(painter), editor_(editor) {}

  // These paths follow the ground. A closed one ends where it starts.
  WorldPath Circle(glm::vec2 centre, float radius) const;
  WorldPath Rectangle(glm::vec2 centre, glm::vec2 half, float radians) const;
  WorldPath Draped(const WorldPath& path) const;
  glm::vec3 OnGround(glm::vec2 place) const;

  // Empty unless it is in the view, or within `margin` pixels of it.
  std::optional<QPointF> Seen(glm::vec3 point, float margin) const;

  void Stroke(const WorldPath& path, const Style& style) const;
  // Plain text on a dark tab: centred on the point, or beside a dot on it.
  void Caption(glm::vec3 at, const std::string& text, QRgb colour,
               bool dot) const;

 private:
  // Cut to a little more than the view.
  QPolygonF Project(const WorldPath& path) const;
  void PaintArrowHead(const QPolygonF& line, const Style& style) const;

  QPainter& painter_;
  const model::Editor& editor_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_GROUND_PEN_H_
