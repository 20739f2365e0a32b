#include "editor_client/gui/render/flat_view.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr int kMostFlatPixels = 2048;
constexpr double kLeastGridPixels = 8;

// The painter is in metres, where an image would be upside down.
void PaintMapPicture(QPainter& painter, const MapPicture& picture) {
  const QRectF& area = picture.area();
  painter.save();
  painter.scale(1, -1);
  painter.drawImage(
      QRectF(area.x(), -area.bottom(), area.width(), area.height()),
      picture.image());
  painter.restore();
}

}  // namespace

FlatView::FlatView(const Stage& stage, QWidget* parent)
    : QWidget(parent), stage_(stage) {
  setObjectName("flat-view");
  setAttribute(Qt::WA_OpaquePaintEvent);
}

void FlatView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), QColor(ink::kWell));
  const model::Editor& editor = stage_.editor();
  const model::Moment& moment = editor.session.moment();
  if (moment.scene == nullptr) return;
  const glm::vec3 centre = editor.camera.pose().target;
  const double metres_per_pixel = editor.camera.MetresPerPixel(centre);
  const int longer = std::max(width(), height());
  const double side = longer * metres_per_pixel;
  const QRectF seen(centre.x - side / 2, centre.z - side / 2, side, side);
  whole_.PaintWholeMap(moment, 512);
  near_.Paint({moment.scene, moment.terrain_version, seen,
               std::min(qRound(longer * devicePixelRatioF()), kMostFlatPixels),
               true});

  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.translate(width() / 2.0, height() / 2.0);
  painter.scale(1 / metres_per_pixel, -1 / metres_per_pixel);
  painter.translate(-centre.x, -centre.z);
  const QRectF map(0, 0, editor.session.MapSize(), editor.session.MapSize());
  painter.setClipRect(map);
  if (near_.area() != seen) PaintMapPicture(painter, whole_);
  PaintMapPicture(painter, near_);
  if (stage_.GridSpacing() >= kLeastGridPixels * metres_per_pixel)
    PaintGrid(painter, seen & map);
  PaintGhosts(painter);
}

void FlatView::PaintGrid(QPainter& painter, const QRectF& seen) const {
  const double spacing = stage_.GridSpacing();
  painter.setPen(QPen(QColor(0, 0, 0, 30), 0));
  for (int i = qCeil(seen.left() / spacing); i * spacing <= seen.right(); ++i) {
    painter.drawLine(
        QLineF(i * spacing, seen.top(), i * spacing, seen.bottom()));
  }
  for (int i = qCeil(seen.top() / spacing); i * spacing <= seen.bottom(); ++i) {
    painter.drawLine(
        QLineF(seen.left(), i * spacing, seen.right(), i * spacing));
  }
}

void FlatView::PaintGhosts(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(Qt::white, 0));
  for (const Figure& ghost : stage_.ghosts()) {
    painter.save();
    painter.setOpacity(0.55 * ghost.shade);
    painter.setBrush(
        QColor(ghost.shape->tone == kTeam ? ghost.colour : ghost.shape->tone));
    painter.translate(ghost.to.at.x, ghost.to.at.z);
    painter.rotate(-glm::degrees(ghost.to.angle));
    const glm::vec2 half = glm::max(ghost.half, 0.9F);
    const QRectF footprint(-half.x, -half.y, 2 * half.x, 2 * half.y);
    ghost.round ? painter.drawEllipse(footprint) : painter.drawRect(footprint);
    painter.drawLine(QLineF(0, 0, 0, half.y));
    painter.restore();
  }
}

}  // namespace retake::gui
