#include "editor_client/gui/timeline/looks.h"

#include <algorithm>
#include <cmath>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

using PinKind = model::Pin::Kind;

// Tied to the widget's origin, so that it stands still while a range grows.
void PaintPattern(QPainter& painter, const QRectF& box, v1::TickStatus status) {
  constexpr int kPitch = 8;
  const QColor dark = QColor(InkOf(status)).darker(175);
  const int start = static_cast<int>(box.left() - box.height()) / kPitch - 1;
  painter.save();
  painter.setClipRect(box, Qt::IntersectClip);
  painter.setPen(QPen(dark, 2.4, Qt::SolidLine, Qt::RoundCap));
  for (int x = start * kPitch; x < box.right() + kPitch; x += kPitch) {
    if (status == v1::TICK_STATUS_INVALID) {
      painter.drawLine(QLineF(x, box.bottom(), x + box.height(), box.top()));
      continue;
    }
    for (int row = 0; row * 5 < box.height(); ++row) {
      painter.drawPoint(QPointF(x + row % 2 * 4, box.top() + 2.5 + row * 5));
    }
  }
  painter.restore();
}

QRgb PinInk(PinKind kind) {
  switch (kind) {
    case PinKind::kCheckpoint:
    case PinKind::kMessage:
      return ink::kQuiet;
    case PinKind::kOrder:
      return ink::kAccent;
    case PinKind::kCreated:
      return 0xff6fbf8f;
    case PinKind::kResearched:
    case PinKind::kObjective:
      return kMarkerInk;
    case PinKind::kDeath:
    case PinKind::kDefeat:
      return 0xffee7d77;
    case PinKind::kTrigger:
      return 0xffd79bf0;
    case PinKind::kIntervention:
    case PinKind::kSkipped:
    case PinKind::kVictory:
      return 0xfff2c14e;
  }
  return ink::kText;
}

// Round the origin.
void PaintGlyph(QPainter& painter, PinKind kind) {
  switch (kind) {
    case PinKind::kOrder:
      return painter.drawPolygon(QPolygonF({{-3, -5}, {5, 0}, {-3, 5}}));
    case PinKind::kIntervention:
    case PinKind::kTrigger:
      return painter.drawPolygon(
          QPolygonF({{0, -5.5}, {5, 0}, {0, 5.5}, {-5, 0}}));
    case PinKind::kMessage:
      return painter.drawRoundedRect(QRectF(-4.5, -3.5, 9, 7), 2, 2);
    case PinKind::kVictory:
      return painter.drawPolygon(QPolygonF(
          {{-6, -4}, {-3, 0}, {0, -6}, {3, 0}, {6, -4}, {5, 5}, {-5, 5}}));
    case PinKind::kDefeat:
      return painter.drawPolygon(QPolygonF({{-5, -4}, {5, -4}, {0, 5}}));
    default:
      return painter.drawEllipse(QPointF(), 4.5, 4.5);
  }
}

}  // namespace

QRgb InkOf(v1::TickStatus status) {
  if (status == v1::TICK_STATUS_VALID) return ink::kValid;
  return status == v1::TICK_STATUS_ACCEPTABLE ? ink::kAcceptable
                                              : ink::kInvalid;
}

QString NameOf(v1::TickStatus status) {
  if (status == v1::TICK_STATUS_VALID) return "Valid";
  return status == v1::TICK_STATUS_ACCEPTABLE ? "Accepted" : "Invalid";
}

QString ReasonText(const v1::Reason& reason) {
  return Text(reason.author().empty() ? reason.edit()
                                      : reason.author() + ": " + reason.edit());
}

QString RangeSummary(const v1::Range& range) {
  QString text = NameOf(range.status());
  if (range.reasons().empty()) return text;
  text += " · " + ReasonText(*range.reasons().rbegin()).simplified();
  return range.reasons_size() == 1
             ? text
             : text + QString(" and %1 more").arg(range.reasons_size() - 1);
}

void PaintRanges(QPainter& painter, const QRectF& band,
                 const google::protobuf::RepeatedPtrField<v1::Range>& ranges,
                 const std::function<double(double)>& x_of) {
  constexpr double kLeastWidth = 3;
  for (const auto status : {v1::TICK_STATUS_VALID, v1::TICK_STATUS_ACCEPTABLE,
                            v1::TICK_STATUS_INVALID}) {
    for (const v1::Range& range : ranges) {
      if (range.status() != status) continue;
      const double end = ranges.rbegin()->to();
      const double left = std::round(x_of(std::max(range.from() - 0.5, 0.0)));
      const double right = std::round(x_of(std::min(range.to() + 0.5, end)));
      const QRectF box =
          band & QRectF(left, band.top(), std::max(right - left, kLeastWidth),
                        band.height());
      if (box.isEmpty()) continue;
      painter.fillRect(box, QColor(InkOf(status)));
      if (status != v1::TICK_STATUS_VALID) PaintPattern(painter, box, status);
    }
  }
}

void PaintCluster(QPainter& painter, model::Cluster cluster, double x,
                  const QRectF& lane) {
  const PinKind kind =
      std::ranges::max_element(cluster, {}, &model::Pin::kind)->kind;
  const QColor colour(PinInk(kind));
  if (kind == PinKind::kCheckpoint) {
    return painter.fillRect(
        QRectF(std::round(x) - 1, lane.center().y() - 2.5, 2, 5), colour);
  }
  if (kind >= PinKind::kCreated && kind <= PinKind::kSkipped) {
    // Each doubling adds as much, and 16 fill the lane.
    const double share = std::min(1.0, (3 + std::log2(cluster.size())) / 7);
    const double height = std::round((lane.height() - 2) * share);
    return painter.fillRect(
        QRectF(std::round(x) - 2, lane.bottom() - 1 - height, 4, height),
        colour);
  }
  painter.save();
  painter.setPen(QPen(QColor(ink::kWell), 1));
  painter.translate(x, lane.center().y());
  if (cluster.size() > 1) {
    painter.translate(3, 0);
    painter.setBrush(colour.darker(150));
    PaintGlyph(painter, kind);
    painter.translate(-3, 0);
  }
  painter.setBrush(colour);
  PaintGlyph(painter, kind);
  painter.restore();
}

}  // namespace retake::gui
