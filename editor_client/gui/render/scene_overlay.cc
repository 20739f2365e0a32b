#include "editor_client/gui/render/scene_overlay.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <map>
#include <set>
#include <utility>

#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr QRgb kRegionInk = 0xd0ffe9a8;
constexpr QRgb kSelectionInk = 0xffffffff;
// With more rings than this in a selection, they are hairlines, which are
// quick.
constexpr size_t kManyRings = 150;
// Figures of a smaller radius get faint hairlines, and only one to a cell of
// the screen, or a crowd's rings would merge and hide it.
constexpr float kTinyFigurePixels = 2.5F;
constexpr int kRingCellPixels = 8;
// From further away, bars would bury their units.
constexpr float kFurthestBarMetresPerPixel = 0.4F;

QRgb WithAlpha(QRgb colour, int alpha) {
  return (colour & RGB_MASK) | alpha << 24;
}

void PaintMarks(QPainter& painter, const GroundPen& pen,
                const model::Marks& marks) {
  for (const model::Marks::Ring& ring : marks.rings) {
    pen.Stroke(pen.Circle(ring.centre, ring.radius),
               {ring.colour, ring.width, ring.dashed, ring.fill});
  }
  for (const model::Marks::Line& line : marks.lines) {
    const WorldPath path =
        line.on_ground ? pen.Draped(line.points) : line.points;
    // A dark edge keeps it clear on snow and sand.
    if (!line.dashed)
      pen.Stroke(path, {WithAlpha(0, qAlpha(line.colour) / 4), line.width + 2});
    pen.Stroke(path, {line.colour, line.width, line.dashed, 0, line.arrow});
  }
  for (const model::Marks::Label& label : marks.labels)
    pen.Caption(label.at, label.text, label.colour, true);
  if (marks.box) {
    const auto [from, to] = *marks.box;
    painter.setPen(QPen(QColor(ink::kAccent).lighter(130), 1.5));
    painter.setBrush(QColor::fromRgba(WithAlpha(ink::kAccent, 45)));
    painter.drawRect(
        QRectF(QPointF(from.x, from.y), QPointF(to.x, to.y)).normalized());
  }
}

}  // namespace

std::vector<const v1::Member*> OtherMembers(const model::Editor& editor) {
  std::vector<const v1::Member*> others;
  for (const v1::Member& member : editor.session.status().members()) {
    if (member.watching() && member.client() != editor.client_id)
      others.push_back(&member);
  }
  return others;
}

SceneOverlay::SceneOverlay(const Stage& stage, QWidget* parent)
    : QWidget(parent), stage_(stage) {}

void SceneOverlay::paintEvent(QPaintEvent* /*event*/) {
  const model::Editor& editor = stage_.editor();
  if (editor.session.scene() == nullptr) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const GroundPen pen(painter, editor);
  if (stage_.show_regions.get()) PaintRegions(pen);
  PaintSelections(pen);
  PaintHealthBars(painter, pen);
  for (const auto& [owner, marks] : editor.marks.all())
    PaintMarks(painter, pen, marks);
}

void SceneOverlay::PaintRegions(const GroundPen& pen) const {
  const v1::Scene& scene = *stage_.editor().session.scene();
  const auto afloat = [level = static_cast<float>(
                           scene.terrain().water_level())](glm::vec3 at) {
    return glm::vec3(at.x, std::max(at.y, level), at.z);
  };
  std::map<std::string, glm::vec2> captions;
  for (const auto& [name, region] : scene.overlay().regions()) {
    const glm::vec2 centre = {region.x(), region.z()};
    const glm::vec2 half = glm::vec2(region.width(), region.depth()) / 2.0F;
    const auto radius = static_cast<float>(region.radius());
    WorldPath edge = radius > 0 ? pen.Circle(centre, radius)
                                : pen.Rectangle(centre, half, 0);
    std::ranges::transform(edge, edge.begin(), afloat);
    pen.Stroke(edge, {kRegionInk, 1.3F, true, WithAlpha(kRegionInk, 14)});
    // On its edge, where it hides least.
    captions[name] = centre - glm::vec2(0, radius > 0 ? radius : half.y);
  }
  for (const auto& [name, place] : captions) {
    pen.Caption(afloat(pen.OnGround(place)), name, kRegionInk, false);
  }
}

void SceneOverlay::PaintRing(const GroundPen& pen, const Figure& figure,
                             GroundPen::Style style, float gap_pixels) const {
  const model::Camera& camera = stage_.editor().camera;
  const auto [at, angle] = figure.At(stage_.progress());
  const float metres_per_pixel = camera.MetresPerPixel(at);
  const glm::vec2 half =
      figure.half * figure.Boost(metres_per_pixel, camera.top_down()) + 0.45F +
      gap_pixels * metres_per_pixel;
  if (!pen.Seen(at, 2 * glm::length(half) / metres_per_pixel)) return;
  WorldPath ring = figure.round ? pen.Circle({at.x, at.z}, half.x)
                                : pen.Rectangle({at.x, at.z}, half, angle);
  const float afloat = at.y - pen.OnGround({at.x, at.z}).y;
  for (glm::vec3& point : ring) point.y += afloat;
  if (camera.top_down() || style.width <= 1) return pen.Stroke(ring, style);

  // The stretch that passes behind the figure is faint.
  const glm::vec2 away = glm::normalize(
      glm::vec2(at.x - camera.Eye().x, at.z - camera.Eye().z) + 1e-4F);
  const auto behind = [&, centre = at](glm::vec3 point) {
    return glm::dot(glm::normalize(
                        glm::vec2(point.x - centre.x, point.z - centre.z)),
                    away) > 0.6F;
  };
  for (auto start = ring.begin(); start + 1 != ring.end();) {
    const bool hidden = behind(*start);
    const auto end =
        std::find_if(start + 1, ring.end() - 1,
                     [&](glm::vec3 point) { return behind(point) != hidden; });
    pen.Stroke({start, end + 1},
               {WithAlpha(style.colour, hidden ? 70 : 240), style.width});
    start = end;
  }
}

void SceneOverlay::PaintSelections(const GroundPen& pen) const {
  const model::Editor& editor = stage_.editor();
  const auto paint = [&](const auto& ids, QRgb colour, float gap_pixels) {
    const float width = static_cast<size_t>(ids.size()) > kManyRings ? 1 : 2;
    std::set<std::pair<int, int>> ringed_cells;
    for (const EntityId id : ids) {
      const Figure* figure = stage_.Find(id);
      if (figure == nullptr) continue;
      const glm::vec3 at = figure->At(stage_.progress()).at;
      if (figure->half.x >=
          kTinyFigurePixels * editor.camera.MetresPerPixel(at)) {
        PaintRing(pen, *figure, {colour, width}, gap_pixels);
      } else if (const std::optional<QPointF> pixel =
                     pen.Seen(at, kRingCellPixels)) {
        const QPoint cell = (*pixel / kRingCellPixels).toPoint();
        if (ringed_cells.emplace(cell.x(), cell.y()).second) {
          PaintRing(pen, *figure, {WithAlpha(colour, 200), 1}, gap_pixels + 1);
        }
      }
    }
  };
  for (const v1::Member* member : OtherMembers(editor))
    paint(member->selection(), WithAlpha(member->colour(), 255), 4.5F);
  if (!editor.selection.ghosts())
    paint(editor.selection.ids(), kSelectionInk, 1);
  for (const Figure& ghost : stage_.ghosts()) {
    if (ghost.shade > 1) PaintRing(pen, ghost, {kSelectionInk}, 1);
  }
}

void SceneOverlay::PaintHealthBars(QPainter& painter,
                                   const GroundPen& pen) const {
  const model::Editor& editor = stage_.editor();
  for (const Figure& figure : stage_.entities()) {
    if (figure.health < 0) continue;
    if (figure.health < 1 ? !bars_for_the_hurt
                          : editor.selection.ghosts() ||
                                !editor.selection.Contains(figure.id))
      continue;
    const glm::vec3 at = figure.At(stage_.progress()).at;
    const float metres_per_pixel = editor.camera.MetresPerPixel(at);
    if (metres_per_pixel >
        kFurthestBarMetresPerPixel * std::max(figure.half.x, 1.0F))
      continue;
    const float boost =
        figure.Boost(metres_per_pixel, editor.camera.top_down());
    const glm::vec3 above =
        editor.camera.top_down()
            ? glm::vec3(0, 0, figure.half.y * boost + 0.6F)
            : glm::vec3(0,
                        figure.shape->height * figure.scale.y * boost *
                            std::max(figure.built, 0.5F),
                        0);
    const std::optional<QPointF> pixel = pen.Seen(at + above, 40);
    if (!pixel) continue;
    const int length = qRound(
        std::clamp(2.6F * figure.half.x / metres_per_pixel, 13.0F, 64.0F));
    const int thickness = length > 24 ? 3 : 2;
    const QRect bar(pixel->toPoint() - QPoint(length / 2, 7),
                    QSize(length, thickness));
    const float share = std::min(figure.health, 1.0F);
    painter.fillRect(bar.adjusted(-1, -1, 1, 1), QColor(16, 18, 22, 210));
    painter.fillRect(
        QRect(bar.topLeft(), QSize(qCeil(length * share), thickness)),
        QColor::fromHsvF(0.33F * share, 0.75F, 0.95F));
  }
}

}  // namespace retake::gui
