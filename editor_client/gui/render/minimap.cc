#include <QMouseEvent>
#include <QPainter>
#include <QTimer>
#include <algorithm>
#include <glm/glm.hpp>
#include <unordered_map>

#include "editor_client/gui/render/map_picture.h"
#include "editor_client/gui/render/scene_overlay.h"
#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr int kMinimapPixels = 384;
constexpr int kMinimapMargin = 4;
// It follows the game no more often than this.
constexpr int kMinimapRestMs = 200;

// The whole map, north up, with the cameras on it.
class Minimap : public QWidget {
 public:
  explicit Minimap(model::Editor& editor) : editor_(editor) {
    setCursor(Qt::CrossCursor);
    setAccessibleName("Minimap");
    setMinimumSize(96, 96);
    rest_.setSingleShot(true);
    rest_.setInterval(kMinimapRestMs);
    connect(&rest_, &QTimer::timeout, this, [this] { Refresh(); });
    editor.camera.moved.Subscribe(subscriptions_, [this] { update(); });
    editor.interrupted.Subscribe(subscriptions_, [this] { dragging_ = false; });
    editor.session.changed.Subscribe(subscriptions_,
                                     [this](const model::Moment&) {
                                       if (isVisible() && !rest_.isActive())
                                         rest_.start();
                                     });
  }

  QSize sizeHint() const override { return {240, 240}; }

 protected:
  void showEvent(QShowEvent* /*event*/) override { Refresh(); }
  void resizeEvent(QResizeEvent* /*event*/) override { Refresh(); }
  void mousePressEvent(QMouseEvent* event) override {
    dragging_ = event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
  }
  void mouseReleaseEvent(QMouseEvent* /*event*/) override { dragging_ = false; }
  void mouseMoveEvent(QMouseEvent* event) override {
    if (!dragging_ || editor_.session.scene() == nullptr) return;
    const QPointF place = ToPixels().inverted().map(event->position());
    editor_.camera.LookAt(place.x(), place.y());
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(ink::kWell));
    if (editor_.session.scene() == nullptr) return;
    painter.drawImage(Square().topLeft(), picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(Square());
    for (const v1::Member* member : OtherMembers(editor_)) {
      if (member->has_camera())
        PaintCamera(painter, member->camera(), QColor(member->colour()));
    }
    painter.setPen(QPen(Qt::white, 1.3));
    painter.setBrush(QColor(255, 255, 255, 26));
    painter.drawPolygon(ToPixels().map(Footprint()));
  }

 private:
  QRect Square() const {
    const int side = std::min(width(), height()) - 2 * kMinimapMargin;
    return {(width() - side) / 2, (height() - side) / 2, side, side};
  }

  // From metres.
  QTransform ToPixels() const {
    const QRectF square = Square();
    const double scale = square.width() / editor_.session.MapSize();
    return {scale, 0, 0, -scale, square.left(), square.bottom()};
  }

  // Where the view's corners meet the level of its target.
  QPolygonF Footprint() const {
    const model::Camera& camera = editor_.camera;
    QPolygonF corners;
    for (const glm::vec2 corner :
         {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)}) {
      const auto [origin, direction] =
          camera.RayThrough(corner * camera.viewport());
      const glm::vec3 at =
          origin + direction * (std::abs(origin.y - camera.pose().target.y) /
                                std::max(-direction.y, 0.02F));
      corners.push_back({at.x, at.z});
    }
    return corners;
  }

  // A dot where it looks, with a wedge from where it stands.
  void PaintCamera(QPainter& painter, const v1::Camera& camera,
                   QColor colour) const {
    const QPointF eye =
        ToPixels().map(QPointF(camera.position().x(), camera.position().z()));
    const QPointF target =
        ToPixels().map(QPointF(camera.target().x(), camera.target().z()));
    const QPointF across =
        QPointF(eye.y() - target.y(), target.x() - eye.x()) * 0.6;
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 50));
    painter.drawPolygon(QPolygonF({eye, target + across, target - across}));
    painter.setPen(QPen(Qt::black, 1));
    painter.setBrush(colour);
    painter.drawEllipse(target, 4, 4);
  }

  void Refresh() {
    const model::Moment& moment = editor_.session.moment();
    update();
    if (moment.scene == nullptr) return;
    terrain_.PaintWholeMap(moment, kMinimapPixels);
    const QSize pixels = Square().size() * devicePixelRatioF();
    const bool new_ground =
        ground_.size() != pixels || ground_key_ != terrain_.image().cacheKey();
    if (terrain_.image().isNull() ||
        (!new_ground && shown_.lock() == moment.scene))
      return;
    if (new_ground) {
      ground_ = terrain_.image().scaled(pixels, Qt::IgnoreAspectRatio,
                                        Qt::SmoothTransformation);
      ground_key_ = terrain_.image().cacheKey();
    }
    shown_ = moment.scene;
    picture_ = ground_;
    PaintObjectDots(*moment.scene);
    picture_.setDevicePixelRatio(devicePixelRatioF());
  }

  void PaintObjectDots(const v1::Scene& scene) {
    std::unordered_map<TemplateKey, const Shape*> shapes;
    for (const auto& [key, view] : scene.templates())
      shapes[key] = &ShapeFor(view.name(), view.kind(), view.look().model());
    const double scale = picture_.width() / editor_.session.MapSize();
    const v1::ObjectColumns& objects = scene.entities();
    QPainter painter(&picture_);
    // Nature lies under the players, and their dots' dark rims under the dots.
    enum Pass { kNature, kRims, kDots };
    for (const Pass pass : {kNature, kRims, kDots}) {
      for (int row = 0; row < objects.id_size(); ++row) {
        if ((objects.player(row) == 0) != (pass == kNature)) continue;
        const Shape* shape = shapes[objects.template_(row)];
        if (shape == nullptr) continue;
        const double least = (pass == kNature ? 1 : 2.5) * devicePixelRatioF();
        const int side = qRound(std::max(1.4 * shape->radius * scale, least)) +
                         (pass == kRims ? 2 : 0);
        QColor colour(pass == kRims ? ink::kWell
                                    : PlayerColour(scene, objects.player(row)));
        if (pass == kNature && shape->tone != kTeam)
          colour = QColor(shape->tone).darker(120);
        painter.fillRect(qRound(objects.x(row) * scale / 1000) - side / 2,
                         picture_.height() -
                             qRound(objects.z(row) * scale / 1000) - side / 2,
                         side, side, colour);
      }
    }
  }

  model::Editor& editor_;
  // The terrain at the widget's size, and then with the objects of `shown_`.
  QImage ground_;
  qint64 ground_key_ = 0;
  QImage picture_;
  std::weak_ptr<const v1::Scene> shown_;
  bool dragging_ = false;
  QTimer rest_;
  MapPicture terrain_{[this] { Refresh(); }};
  model::Subscriptions subscriptions_;
};

}  // namespace

void AddMinimap(Shell& shell) {
  shell.docks.Add("minimap", "Minimap", DockPlace::kLeftBottom,
                  new Minimap(shell.editor));
}

}  // namespace retake::gui
