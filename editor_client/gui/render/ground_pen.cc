#include "editor_client/gui/render/ground_pen.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "common/picture/geometry.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

constexpr float kDrapeMetres = 2;
// Paths are cut off at this many times the view's size.
constexpr float kGuardBand = 1.3F;

// Distances of a point in clip space inside the guard band's sides.
glm::vec4 Insets(glm::vec4 clip) {
  return kGuardBand * clip.w + glm::vec4(clip.x, -clip.x, clip.y, -clip.y);
}

QPointF PixelOfClip(glm::vec4 clip, glm::vec2 viewport) {
  const glm::vec2 pixel =
      (glm::vec2(clip.x, -clip.y) / std::max(clip.w, 1e-4F) + 1.0F) * viewport /
      2.0F;
  return {pixel.x, pixel.y};
}

// Cuts a line, or with `closed` a polygon, to the guard band. What runs outside
// is replaced by a stretch along the band's edge, which is out of sight.
std::vector<glm::vec4> Clipped(std::vector<glm::vec4> points, bool closed) {
  for (int side = 0; side < 4; ++side) {
    std::vector<glm::vec4> kept;
    for (size_t i = 0; i < points.size(); ++i) {
      const glm::vec4 previous = i > 0    ? points[i - 1]
                                 : closed ? points.back()
                                          : points[0];
      const float before = Insets(previous)[side];
      const float inset = Insets(points[i])[side];
      if ((before < 0) != (inset < 0))
        kept.push_back(
            glm::mix(previous, points[i], before / (before - inset)));
      if (inset >= 0) kept.push_back(points[i]);
    }
    points = std::move(kept);
  }
  return points;
}

}  // namespace

glm::vec3 GroundPen::OnGround(glm::vec2 place) const {
  return {place.x, editor_.session.GroundHeight(place.x, place.y), place.y};
}

WorldPath GroundPen::Circle(glm::vec2 centre, float radius) const {
  const float pixels = radius / editor_.camera.MetresPerPixel(OnGround(centre));
  const auto steps =
      static_cast<int>(picture::Bounded(6 + pixels * 0.8F, 10, 128));
  WorldPath path;
  for (int step = 0; step <= steps; ++step) {
    const picture::Vec out =
        picture::Heading(static_cast<float>(step % steps) / steps) * radius;
    path.push_back(OnGround(centre + glm::vec2(out.x, out.y)));
  }
  return path;
}

WorldPath GroundPen::Rectangle(glm::vec2 centre, glm::vec2 half,
                               float radians) const {
  const glm::vec3 middle = {centre.x, 0, centre.y};
  const glm::vec3 ahead =
      glm::vec3(std::sin(radians), 0, std::cos(radians)) * half.y;
  const glm::vec3 right =
      glm::vec3(std::cos(radians), 0, -std::sin(radians)) * half.x;
  return Draped({middle + ahead + right, middle + ahead - right,
                 middle - ahead - right, middle - ahead + right,
                 middle + ahead + right});
}

WorldPath GroundPen::Draped(const WorldPath& path) const {
  WorldPath draped;
  for (size_t i = 0; i < path.size(); ++i) {
    const glm::vec2 to = {path[i].x, path[i].z};
    const glm::vec2 from = i > 0 ? glm::vec2(path[i - 1].x, path[i - 1].z) : to;
    const auto steps = static_cast<int>(
        picture::Bounded(glm::distance(from, to) / kDrapeMetres, 1, 128));
    for (int left = steps - 1; left >= 0; --left) {
      draped.push_back(
          OnGround(glm::mix(to, from, static_cast<float>(left) / steps)));
    }
  }
  return draped;
}

std::optional<QPointF> GroundPen::Seen(glm::vec3 point, float margin) const {
  const std::optional<glm::vec2> pixel = editor_.camera.ToScreen(point);
  const glm::vec2 half = editor_.camera.viewport() / 2.0F;
  if (!pixel ||
      !glm::all(glm::lessThan(glm::abs(*pixel - half), half + margin)))
    return std::nullopt;
  return QPointF(pixel->x, pixel->y);
}

QPolygonF GroundPen::Project(const WorldPath& path) const {
  const glm::mat4 matrix = editor_.camera.ViewProjection();
  std::vector<glm::vec4> points;
  for (const glm::vec3 point : path)
    points.push_back(matrix * glm::vec4(point, 1));
  QPolygonF line;
  for (const glm::vec4 point :
       Clipped(std::move(points), path.front() == path.back())) {
    line.push_back(PixelOfClip(point, editor_.camera.viewport()));
  }
  return line;
}

void GroundPen::Stroke(const WorldPath& path, const Style& style) const {
  if (path.size() < 2) return;
  const QPolygonF line = Project(path);
  if (line.size() < 2) return;
  if (qAlpha(style.fill) > 0) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor::fromRgba(style.fill));
    painter_.drawPolygon(line);
  }
  QPen pen(QColor::fromRgba(style.colour), style.width, Qt::SolidLine,
           Qt::FlatCap, Qt::BevelJoin);
  if (style.dashed) pen.setDashPattern({3.5, 2.5});
  painter_.setPen(pen);
  if (style.width > 0) painter_.drawPolyline(line);
  if (style.arrow) PaintArrowHead(line, style);
}

void GroundPen::PaintArrowHead(const QPolygonF& line,
                               const Style& style) const {
  const QPointF tip = line.back();
  const auto tail = std::find_if(
      line.rbegin(), line.rend(),
      [tip](QPointF point) { return QLineF(point, tip).length() > 3; });
  if (tail == line.rend()) return;
  const QPointF along =
      (tip - *tail) / QLineF(*tail, tip).length() * (4 + 1.3 * style.width);
  const QPointF across = QPointF(-along.y(), along.x()) * 0.8;
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(QColor::fromRgba(style.colour));
  painter_.drawPolygon(
      QPolygonF({tip + along, tip - along + across, tip - along - across}));
}

void GroundPen::Caption(glm::vec3 at, const std::string& text, QRgb colour,
                        bool dot) const {
  const std::optional<QPointF> pixel = Seen(at, 100);
  if (!pixel) return;
  if (dot) {
    painter_.setPen(QPen(QColor(0, 0, 0, 170), 1.5));
    painter_.setBrush(QColor::fromRgba(colour));
    painter_.drawEllipse(*pixel, 4, 4);
  }
  if (text.empty()) return;
  const QFontMetrics metrics = painter_.fontMetrics();
  const QString shown =
      metrics.elidedText(Text(text).simplified(), Qt::ElideRight, 320);
  QRectF tab(0, 0, metrics.horizontalAdvance(shown) + 12, metrics.height() + 4);
  tab.moveCenter(*pixel + QPointF(dot ? tab.width() / 2 + 8 : 0, 0));
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(QColor(18, 20, 25, 185));
  painter_.drawRoundedRect(tab, 4, 4);
  painter_.setPen(QColor(colour).lighter(125));
  painter_.drawText(tab, Qt::AlignCenter, shown);
}

}  // namespace retake::gui
