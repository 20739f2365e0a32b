#ifndef EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_BAR_H_
#define EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_BAR_H_

#include <QPixmap>
#include <QWidget>
#include <memory>
#include <optional>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/timeline/chart.h"
#include "editor_client/model/timeline/playhead.h"

namespace retake::gui {

// The current take against time. Dragging scrubs.
class TimelineBar : public QWidget {
 public:
  TimelineBar(Shell& shell, std::shared_ptr<model::Playhead> playhead);

  // Where a tick is on the band of states.
  QPoint PixelOf(Tick tick) const;
  Chart chart() const;

  // About the playhead, if that is in sight.
  void Zoom(double factor);
  void Fit();

  QSize sizeHint() const override { return {600, 132}; }
  QSize minimumSizeHint() const override { return {200, 100}; }

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void ShowSession(const model::Moment& before);
  void FollowPlayhead();
  void Redraw();

  Shell& shell_;
  std::shared_ptr<model::Playhead> playhead_;
  model::TakeLanes lanes_;
  model::TimeAxis axis_;
  // What PaintTake drew, for `drawn_axis_`. Null when that is out of date.
  QPixmap drawn_;
  model::TimeAxis drawn_axis_;
  Tick last_playhead_ = 0;
  std::optional<QPointF> pointer_;
  // Where the left button went down, until the pointer leaves that place.
  std::optional<double> pressed_at_;
  std::optional<double> panning_from_;
  model::Subscriptions subscriptions_;
};

// Gives the keyboard back to the map.
void FocusViewport(const Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_BAR_H_
