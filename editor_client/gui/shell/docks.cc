#include "editor_client/gui/shell/docks.h"

#include <QGuiApplication>
#include <QPainter>
#include <algorithm>

#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

Qt::DockWidgetArea AreaOf(DockPlace place) {
  if (place == DockPlace::kBottom) return Qt::BottomDockWidgetArea;
  return place <= DockPlace::kLeftBottom ? Qt::LeftDockWidgetArea
                                         : Qt::RightDockWidgetArea;
}

QSize FirstSizeOf(DockPlace place) {
  switch (place) {
    case DockPlace::kLeftTop:
      return {264, 480};
    case DockPlace::kLeftBottom:
      return {264, 200};
    case DockPlace::kRightTop:
      return {370, 460};
    case DockPlace::kRightBottom:
      return {370, 230};
    case DockPlace::kBottom:
      return {1600, 170};
  }
  return {};
}

// Stands in for the title of a dock whose tab already gives it.
class DockGrip final : public QWidget {
 public:
  DockGrip() {
    setCursor(Qt::OpenHandCursor);
    setToolTip("Drag to move this panel, or double-click to float it");
  }
  QSize sizeHint() const override { return {40, 8}; }
  QSize minimumSizeHint() const override { return sizeHint(); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter(this).fillRect(width() / 2 - 16, 3, 32, 2, QColor(ink::kLine));
  }
};

void Retitle(QMainWindow& bench) {
  // A dock that is being dragged must keep what it is held by.
  if (QGuiApplication::mouseButtons() != Qt::NoButton &&
      QWidget::mouseGrabber() != nullptr)
    return;
  for (QDockWidget* dock : bench.findChildren<QDockWidget*>()) {
    const bool tabbed = !dock->isFloating() &&
                        !std::ranges::all_of(bench.tabifiedDockWidgets(dock),
                                             &QWidget::isHidden);
    QWidget* grip = dock->titleBarWidget();
    if (tabbed == (grip != nullptr)) continue;
    dock->setTitleBarWidget(tabbed ? new DockGrip : nullptr);
    if (grip != nullptr) grip->deleteLater();
  }
}

}  // namespace

void Docks::Add(const QString& id, const QString& title, DockPlace place,
                QWidget* panel) {
  auto* dock = new QDockWidget(title, &bench_);
  dock->setObjectName(id + "-dock");
  panel->setObjectName(id);
  dock->setWidget(panel);
  docks_.emplace(place, dock);
  // Once the layout has settled.
  const auto retitle = [&bench = bench_] {
    QMetaObject::invokeMethod(
        &bench, [&bench] { Retitle(bench); }, Qt::QueuedConnection);
  };
  QObject::connect(dock, &QDockWidget::dockLocationChanged, dock, retitle);
  QObject::connect(dock, &QDockWidget::topLevelChanged, dock, retitle);
  QObject::connect(dock, &QDockWidget::visibilityChanged, dock, retitle);
}

void Docks::Raise(const QString& id) const {
  auto* dock = bench_.findChild<QDockWidget*>(id + "-dock");
  dock->show();
  dock->raise();
}

std::vector<QDockWidget*> Docks::all() const {
  std::vector<QDockWidget*> docks;
  docks.reserve(docks_.size());
  for (const auto& [place, dock] : docks_) docks.push_back(dock);
  return docks;
}

void Docks::Arrange() const {
  std::map<DockPlace, QDockWidget*> firsts;
  for (const auto& [place, dock] : docks_) {
    dock->setFloating(false);
    bench_.removeDockWidget(dock);
  }
  for (const auto& [place, dock] : docks_) {
    const auto [first, fresh] = firsts.emplace(place, dock);
    bench_.addDockWidget(AreaOf(place), dock);
    if (!fresh) bench_.tabifyDockWidget(first->second, dock);
    dock->show();
  }
  QList<QDockWidget*> leaders;
  QList<int> widths;
  QList<int> heights;
  for (const auto& [place, dock] : firsts) {
    dock->raise();
    leaders.push_back(dock);
    // On a small screen, the viewport keeps half of the width.
    widths.push_back(FirstSizeOf(place).width() *
                     std::min(bench_.window()->width(), 1280) / 1280);
    heights.push_back(FirstSizeOf(place).height());
  }
  bench_.resizeDocks(leaders, widths, Qt::Horizontal);
  bench_.resizeDocks(leaders, heights, Qt::Vertical);
}

}  // namespace retake::gui
