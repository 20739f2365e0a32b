#ifndef EDITOR_CLIENT_GUI_RENDER_MAP_PICTURE_H_
#define EDITOR_CLIENT_GUI_RENDER_MAP_PICTURE_H_

#include <QImage>
#include <QObject>
#include <QRectF>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "common/picture/canvas.h"
#include "editor_client/model/session_feed.h"

namespace retake::gui {

// A square part of the map from above, painted off the window's thread. While
// one picture is being painted, only the newest order waits.
class MapPicture : public QObject {
 public:
  struct Order {
    std::shared_ptr<const v1::Scene> scene;
    uint64_t terrain_version;
    // In metres, with z for y.
    QRectF area;
    int pixels;
    bool with_objects = false;
  };

  explicit MapPicture(std::function<void()> on_painted)
      : on_painted_(std::move(on_painted)) {}

  // Does nothing if the picture would be the same as the last.
  void Paint(Order order);
  // The terrain of the whole map. `moment` has a scene.
  void PaintWholeMap(const model::Moment& moment, int pixels);

  // Null until one is painted.
  const QImage& image() const { return image_; }
  const QRectF& area() const { return area_; }

 private:
  void Start();
  QImage Render(const Order& order);

  std::function<void()> on_painted_;
  QImage image_;
  QRectF area_;
  std::optional<Order> newest_;
  bool busy_ = false;
  bool outdated_ = false;
  // The painting thread's: the last terrain, and the order that it was for.
  std::optional<std::pair<Order, picture::Canvas>> ground_;
  // Last, as it waits for that thread when it is destroyed.
  std::future<void> painting_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_MAP_PICTURE_H_
