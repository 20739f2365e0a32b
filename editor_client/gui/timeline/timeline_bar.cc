#include "editor_client/gui/timeline/timeline_bar.h"

#include <QMainWindow>
#include <QMouseEvent>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/timeline/timeline_menu.h"

namespace retake::gui {
namespace {

bool SamePlayhead(const v1::Member& a, const v1::Member& b) {
  return a.tick() == b.tick() && a.detached() == b.detached() &&
         a.watching() == b.watching() && a.user() == b.user();
}

}  // namespace

TimelineBar::TimelineBar(Shell& shell,
                         std::shared_ptr<model::Playhead> playhead)
    : shell_(shell), playhead_(std::move(playhead)), lanes_(shell.editor) {
  setObjectName("timeline-bar");
  setAccessibleName("Timeline");
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  shell.editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& old) { ShowSession(old); });
  shell.editor.interrupted.Subscribe(subscriptions_,
                                     [this] { panning_from_.reset(); });
  playhead_->changed.Subscribe(subscriptions_, [this] { FollowPlayhead(); });
  lanes_.changed.Subscribe(subscriptions_, [this] { Redraw(); });
}

QPoint TimelineBar::PixelOf(Tick tick) const {
  return QPointF(axis_.X(tick), chart().Band().center().y()).toPoint();
}

Chart TimelineBar::chart() const {
  QFont small = font();
  small.setPixelSize(11);
  return {shell_.editor, lanes_, axis_, playhead_->tick(), size(), small};
}

void TimelineBar::Zoom(double factor) {
  axis_.Zoom(factor, axis_.Shows(playhead_->tick())
                         ? axis_.X(playhead_->tick())
                         : (axis_.left() + axis_.right()) / 2);
  update();
}

void TimelineBar::Fit() {
  axis_.Fit();
  update();
}

void TimelineBar::ShowSession(const model::Moment& before) {
  const v1::SessionStatus& now = shell_.editor.session.status();
  const v1::SessionStatus& old = before.status;
  axis_.SetTake(now.end_tick(), now.tick_ms());
  if (now.epoch() != old.epoch()) axis_.Fit();
  if (model::StatesStamp(now) != model::StatesStamp(old) ||
      now.mode() != old.mode()) {
    Redraw();
  } else if (now.detached() != old.detached() ||
             now.has_check() != old.has_check() ||
             now.check().done() != old.check().done() ||
             now.check().finished() != old.check().finished() ||
             !std::ranges::equal(now.members(), old.members(), SamePlayhead)) {
    update();
  }
}

void TimelineBar::FollowPlayhead() {
  const v1::SessionStatus& status = shell_.editor.session.status();
  axis_.SetTake(status.end_tick(), status.tick_ms());
  const bool running = shell_.editor.session.running();
  const Tick last = std::exchange(last_playhead_, playhead_->tick());
  // A designer who has panned away from a running playhead wants to stay there.
  if (!playhead_->held() && (!running || axis_.Shows(last))) {
    axis_.Reveal(last_playhead_);
  }
  update();
}

void TimelineBar::Redraw() {
  drawn_ = {};
  update();
}

bool TimelineBar::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = *static_cast<QHelpEvent*>(event);
  QToolTip::showText(help.globalPos(), AsToolTip(chart().At(help.pos()).tip),
                     this, QRect(help.pos() - QPoint(4, 4), QSize(9, 9)));
  return true;
}

void TimelineBar::paintEvent(QPaintEvent* /*event*/) {
  const Chart now = chart();
  const auto prepare = [&now](QPainter& painter) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(now.font);
  };
  const QSize pixels = size() * devicePixelRatioF();
  if (drawn_.size() != pixels || drawn_axis_ != axis_) {
    drawn_ = QPixmap(pixels);
    drawn_.setDevicePixelRatio(devicePixelRatioF());
    drawn_axis_ = axis_;
    QPainter painter(&drawn_);
    prepare(painter);
    PaintTake(painter, now);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, drawn_);
  prepare(painter);
  PaintOverlay(painter, now, playhead_->held() ? std::nullopt : pointer_);
}

void TimelineBar::resizeEvent(QResizeEvent* /*event*/) {
  axis_.SetRoom(Chart::kGutter + Chart::kMargin,
                width() - Chart::kGutter - 2 * Chart::kMargin);
}

void TimelineBar::mousePressEvent(QMouseEvent* event) {
  const QPointF at = event->position();
  if (event->button() == Qt::MiddleButton) panning_from_ = at.x();
  if (event->button() != Qt::LeftButton || at.x() < Chart::kGutter) return;
  FocusViewport(shell_);
  pressed_at_ = at.x();
  playhead_->Grab(chart().At(at).tick);
}

void TimelineBar::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  pointer_ = event->position();
  if (panning_from_) axis_.Pan(*std::exchange(panning_from_, x) - x);
  // An unsteady click stays on the marker or event that it meant.
  if (pressed_at_ && std::abs(x - *pressed_at_) > 2) pressed_at_.reset();
  if (playhead_->held() && !pressed_at_) {
    const double inside = std::clamp(x, axis_.left(), axis_.right());
    axis_.Pan((x - inside) / 2);
    playhead_->DragTo(axis_.TickAt(inside));
  }
  update();
}

void TimelineBar::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::MiddleButton) panning_from_.reset();
  if (event->button() == Qt::LeftButton) playhead_->Release();
  update();
}

void TimelineBar::mouseDoubleClickEvent(QMouseEvent* event) {
  const v1::Marker* marker = chart().At(event->position()).marker;
  if (marker == nullptr || event->button() != Qt::LeftButton ||
      !shell_.editor.session.Allows(v1::ACTION_ORGANISE)) {
    return mousePressEvent(event);
  }
  EditMarker(shell_, *marker);
}

void TimelineBar::wheelEvent(QWheelEvent* event) {
  const QPoint turn = event->angleDelta();
  if (event->modifiers().testFlag(Qt::ShiftModifier) ||
      std::abs(turn.x()) > std::abs(turn.y())) {
    axis_.Pan(-(turn.x() + turn.y()));
  } else {
    axis_.Zoom(std::pow(1.35, turn.y() / 120.0), event->position().x());
  }
  update();
}

void TimelineBar::contextMenuEvent(QContextMenuEvent* event) {
  if (shell_.editor.session.status().ranges().empty()) return;
  ShowTimelineMenu(shell_, chart(), event->pos(), event->globalPos());
}

void TimelineBar::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

void FocusViewport(const Shell& shell) {
  shell.window.findChild<QMainWindow*>()->centralWidget()->setFocus();
}

}  // namespace retake::gui
