#ifndef EDITOR_CLIENT_GUI_RENDER_FIGURE_H_
#define EDITOR_CLIENT_GUI_RENDER_FIGURE_H_

#include <QColor>
#include <optional>
#include <vector>

#include "editor_client/gui/render/shapes.h"
#include "editor_client/model/editor.h"

namespace retake::gui {

struct Placement {
  glm::vec3 at = {};
  // Radians from north towards east.
  float angle = 0;
};

// One object, ready to draw.
struct Figure {
  // Where it is when `progress` of its glide is done.
  Placement At(float progress) const;
  // By how much it is enlarged, to stay readable.
  float Boost(float metres_per_pixel, bool from_above) const;

  EntityId id = 0;
  const Shape* shape = nullptr;
  Placement from = {};
  Placement to = {};
  glm::vec3 scale = {1, 1, 1};
  // Half its footprint's width and depth.
  glm::vec2 half = {};
  bool round = true;
  // Of the shape within its footprint, in radians.
  float twist = 0;
  // Rise for each metre ahead.
  float tilt = 0;
  float shade = 1;
  // The owner's colour.
  QRgb colour = 0;
  // Shares, from 0 to 1. Health is negative if it has none.
  float health = -1;
  float built = 1;
};

QRgb PlayerColour(const v1::Scene& scene, uint32_t player);

// These need a scene. The figures are in the order of the rows.
std::vector<Figure> FiguresOf(const model::SessionView& session,
                              const v1::ObjectColumns& objects);
std::vector<Figure> MissilesOf(const model::SessionView& session);
// Those whose templates are known. Selected ones are brighter.
std::vector<Figure> GhostsOf(const model::Editor& editor);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_FIGURE_H_
