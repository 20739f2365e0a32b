#include "editor_client/gui/render/map_picture.h"

#include <utility>

#include "common/picture/object_painter.h"
#include "common/picture/terrain_painter.h"
#include "common/units.h"
#include "editor_client/gui/render/stage.h"

namespace retake::gui {
namespace {

bool SameGround(const MapPicture::Order& a, const MapPicture::Order& b) {
  return a.terrain_version == b.terrain_version && a.area == b.area &&
         a.pixels == b.pixels && SameLight(a.scene.get(), b.scene.get());
}

}  // namespace

void MapPicture::Paint(Order order) {
  if (newest_ && SameGround(*newest_, order) &&
      (!order.with_objects || newest_->scene == order.scene))
    return;
  newest_ = std::move(order);
  outdated_ = true;
  if (!busy_) Start();
}

void MapPicture::PaintWholeMap(const model::Moment& moment, int pixels) {
  const double side = moment.scene->terrain().tiles() * kTileMetres;
  Paint({moment.scene, moment.terrain_version, {0, 0, side, side}, pixels});
}

void MapPicture::Start() {
  busy_ = std::exchange(outdated_, false);
  if (!busy_ || !newest_) return;
  painting_ = std::async(std::launch::async, [this, order = *newest_] {
    const auto show = [this, image = Render(order), area = order.area] {
      image_ = image;
      area_ = area;
      Start();
      on_painted_();
    };
    QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
  });
}

QImage MapPicture::Render(const Order& order) {
  const picture::Daylight sky(order.scene->overlay());
  const picture::Viewport viewport = {
      {static_cast<float>(order.area.x()), static_cast<float>(order.area.y())},
      static_cast<float>(order.pixels / order.area.width())};
  if (!ground_ || !SameGround(ground_->first, order)) {
    ground_.emplace(order, picture::Canvas(order.pixels));
    PaintTerrain(order.scene->terrain(), sky, viewport, ground_->second);
  }
  picture::Canvas canvas = ground_->second;
  if (order.with_objects) PaintObjects(*order.scene, sky, viewport, canvas);
  const Image painted = std::move(canvas).TakeImage();
  return QImage(painted.rgb.data(), painted.width, painted.height,
                3 * painted.width, QImage::Format_RGB888)
      .convertToFormat(QImage::Format_RGB32);
}

}  // namespace retake::gui
