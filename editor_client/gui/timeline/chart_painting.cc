#include <QFontMetricsF>
#include <algorithm>
#include <array>
#include <cmath>

#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/timeline/chart.h"
#include "editor_client/gui/timeline/looks.h"

namespace retake::gui {
namespace {

constexpr std::array<const char*, Chart::Lane::kLaneCount> kLaneNames = {
    "Checkpoints", "Inputs", "Story", "Losses", "Gains"};

QColor Faded(QRgb colour, int alpha) {
  return {qRed(colour), qGreen(colour), qBlue(colour), alpha};
}

void PaintUpright(QPainter& painter, double x, double top, double bottom,
                  const QColor& colour, double width = 1) {
  painter.fillRect(QRectF(std::round(x - width / 2), top, width, bottom - top),
                   colour);
}

void PaintPill(QPainter& painter, const QRectF& box, const QString& text,
               const QColor& ground, const QColor& letters) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(ground);
  painter.drawRoundedRect(box, 3, 3);
  painter.setPen(letters);
  painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine,
                   QFontMetricsF(painter.font())
                       .elidedText(text, Qt::ElideRight, box.width() - 6));
}

void PaintRowNames(QPainter& painter, const Chart& chart) {
  painter.fillRect(QRectF(0, 0, Chart::kGutter, chart.size.height()),
                   QColor(ink::kWindow));
  painter.setPen(QColor(ink::kQuiet));
  const auto name = [&painter](const QRectF& row, const QString& text) {
    painter.drawText(QRectF(0, row.top(), Chart::kGutter - 8, row.height()),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     text);
  };
  name(chart.MarkerRow(), "Markers");
  name(chart.Band(), "States");
  for (int lane = 0; lane < Chart::Lane::kLaneCount; ++lane) {
    const QRectF row = chart.RowOf(static_cast<Chart::Lane>(lane));
    name(row, kLaneNames[lane]);
    if (lane % 2 == 1) painter.fillRect(row, Faded(ink::kText, 7));
  }
}

void PaintRuler(QPainter& painter, const Chart& chart) {
  const model::TimeAxis& axis = chart.axis;
  const QRectF ruler = chart.Ruler();
  painter.fillRect(ruler, QColor(ink::kWindow).lighter(112));
  const Tick major = axis.RoundStep(80);
  Tick minor = major;
  for (const Tick parts : {2, 3, 5}) {
    if (major % parts == 0) minor = major / parts;
  }
  painter.setPen(QColor(ink::kQuiet));
  for (Tick tick = static_cast<Tick>(axis.first()) / major * major;
       tick <= axis.first() + axis.span(); tick += minor) {
    const double x = axis.X(tick);
    const bool named = tick % major == 0;
    PaintUpright(painter, x, ruler.bottom() - (named ? 12 : 4), ruler.bottom(),
                 QColor(ink::kDisabled));
    if (!named) continue;
    PaintUpright(painter, x, ruler.bottom(), chart.size.height(),
                 Faded(ink::kText, 16));
    const QString time = chart.Time(tick);
    const QRectF box(x + 4, ruler.top(),
                     QFontMetricsF(chart.font).horizontalAdvance(time) + 2,
                     ruler.height() - 3);
    if (box.right() < ruler.right()) {
      painter.drawText(box, Qt::AlignVCenter, time);
    }
  }
}

void PaintBand(QPainter& painter, const Chart& chart) {
  const QRectF band = chart.Band().adjusted(0, 1, 0, -1);
  PaintRanges(painter, band, chart.status().ranges(),
              [&chart](double tick) { return chart.axis.X(tick); });
  for (const v1::Range& range : chart.status().ranges()) {
    if (range.status() == v1::TICK_STATUS_VALID) continue;
    const QString text = RangeSummary(range);
    const double left = std::max(chart.axis.X(range.from()), band.left()) + 14;
    const double room =
        std::min(chart.axis.X(range.to()), band.right()) - left - 24;
    if (room < 60) continue;
    const double width = std::min(
        room * 0.8, QFontMetricsF(chart.font).horizontalAdvance(text) + 12);
    PaintPill(painter, {left, band.top() + 2, width, band.height() - 4}, text,
              Faded(ink::kWell, 225), QColor(ink::kText));
  }
}

// Where the view is in the whole, when zoomed in.
void PaintThumb(QPainter& painter, const Chart& chart) {
  const model::TimeAxis& axis = chart.axis;
  if (axis.fitted()) return;
  const double scale = (axis.right() - axis.left()) / axis.whole();
  painter.fillRect(
      QRectF(axis.left() + axis.first() * scale, chart.size.height() - 3,
             std::max(axis.span() * scale, 6.0), 3),
      QColor(ink::kQuiet));
}

void PaintCheck(QPainter& painter, const Chart& chart) {
  const v1::CheckStatus& check = chart.status().check();
  if (chart.status().has_check() && !check.finished()) {
    const double end = chart.status().end_tick();
    // It works through the take's last ticks.
    const double total = std::min<double>(check.total(), end);
    const double from = chart.axis.X(end - total);
    const double to = chart.axis.X(
        end - total + total * check.done() / std::max(check.total(), 1U));
    painter.fillRect(QRectF(from, chart.Band().bottom() - 1, to - from, 3),
                     QColor(ink::kAccent));
  }
  const std::optional<QPointF> first = chart.FirstDifference();
  if (!first) return;
  painter.setPen(QPen(QColor(ink::kInvalid), 1, Qt::DashLine));
  painter.drawLine(QLineF(*first, QPointF(first->x(), chart.size.height())));
  painter.setPen(QPen(QColor(ink::kText), 1.3));
  painter.setBrush(QColor(ink::kWell));
  painter.drawEllipse(*first, 7.5, 7.5);
  for (const QLineF& stroke :
       {QLineF(-3.5, -1.7, 3.5, -1.7), QLineF(-3.5, 1.7, 3.5, 1.7),
        QLineF(1.8, -4.2, -1.8, 4.2)}) {
    painter.drawLine(stroke.translated(*first));
  }
}

}  // namespace

void PaintTake(QPainter& painter, const Chart& chart) {
  const QRectF whole(QPointF(), chart.size);
  painter.fillRect(whole, QColor(ink::kWell));
  if (chart.status().ranges().empty()) {
    painter.setPen(QColor(ink::kQuiet));
    return painter.drawText(
        whole, Qt::AlignCenter,
        "No play-test yet. Press Play (F5) to record one.\nThen drag here to "
        "go back in time, and see what your edits change.");
  }
  PaintRowNames(painter, chart);
  painter.setClipRect(whole.adjusted(Chart::kGutter, 0, 0, 0));
  PaintRuler(painter, chart);
  PaintBand(painter, chart);
  for (int index = 0; index < Chart::Lane::kLaneCount; ++index) {
    const auto lane = static_cast<Chart::Lane>(index);
    for (const model::Cluster cluster : chart.ClustersOf(lane)) {
      PaintCluster(painter, cluster, chart.XOf(cluster), chart.RowOf(lane));
    }
  }
  for (const Chart::Tag& tag : chart.MarkerTags()) {
    PaintPill(painter, tag.box, tag.text, QColor(tag.colour).darker(290),
              QColor(tag.colour).lighter(115));
    PaintUpright(painter, chart.axis.X(tag.tick), tag.box.top(),
                 chart.Band().bottom(), QColor(tag.colour), 2);
  }
  if (!chart.editor.session.testing()) {
    painter.fillRect(whole.adjusted(0, chart.Ruler().bottom(), 0, 0),
                     Faded(ink::kWindow, 150));
  }
  PaintThumb(painter, chart);
}

void PaintOverlay(QPainter& painter, const Chart& chart,
                  std::optional<QPointF> pointer) {
  if (chart.status().ranges().empty()) return;
  const double bottom = chart.size.height();
  painter.save();
  painter.setClipRect(QRectF(Chart::kGutter, 0, chart.size.width(), bottom));
  PaintCheck(painter, chart);
  painter.restore();
  if (!chart.editor.session.testing()) return;
  const auto paint = [&](const Chart::Tag& tag, double width) {
    PaintUpright(painter, chart.axis.X(tag.tick), tag.box.bottom(), bottom,
                 QColor(tag.colour), width);
    PaintPill(painter, tag.box, tag.text, QColor(tag.colour),
              QColor(ink::kWell));
  };
  const Chart::Tag own = chart.PlayheadTag();
  if (pointer && pointer->x() >= Chart::kGutter) {
    const Tick tick = chart.axis.TickAt(pointer->x());
    QRectF box(0, own.box.top(), 56, own.box.height());
    box.moveLeft(std::min(chart.axis.X(tick) - 28, chart.size.width() - 56));
    PaintUpright(painter, chart.axis.X(tick), box.bottom(), bottom,
                 Faded(ink::kText, 70));
    PaintPill(painter, box, chart.Time(tick), QColor(ink::kLine),
              QColor(ink::kText));
  }
  for (const Chart::Tag& tag : chart.MemberTags(own.box)) paint(tag, 1);
  if (chart.axis.Shows(own.tick)) paint(own, 2);
  if (!chart.status().detached()) return;
  painter.setPen(QPen(QColor(kPrivateInk), 2));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(QRectF(QPointF(), chart.size).adjusted(1, 1, -1, -1));
}

}  // namespace retake::gui
