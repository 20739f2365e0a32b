#ifndef EDITOR_CLIENT_GUI_TIMELINE_CHART_H_
#define EDITOR_CLIENT_GUI_TIMELINE_CHART_H_

#include <QFont>
#include <QPainter>
#include <QRectF>
#include <optional>
#include <vector>

#include "editor_client/model/timeline/take_lanes.h"
#include "editor_client/model/timeline/time_axis.h"

namespace retake::gui {

// Where each part of the timeline is, for one moment. It refers to what it is
// given, so it is made when needed and not kept.
struct Chart {
  // The lanes' names are left of this.
  static constexpr int kGutter = 92;
  static constexpr int kMargin = 14;

  using Lane = model::TakeLanes::Lane;

  // A name beside a line: a marker's, or that of another's playhead.
  struct Tag {
    Tick tick;
    QString text;
    QRgb colour;
    QRectF box;
    QString tip;
    const v1::Marker* marker = nullptr;
  };

  // What is under the pointer.
  struct Hit {
    // Where a click takes the playhead.
    Tick tick;
    // Plain.
    QString tip = {};
    const v1::Marker* marker = nullptr;
    const v1::Range* range = nullptr;
    model::Cluster pins = {};
  };

  const v1::SessionStatus& status() const { return editor.session.status(); }
  QString Time(Tick tick) const;

  QRectF Ruler() const { return Row(0); }
  QRectF MarkerRow() const { return Row(1); }
  QRectF Band() const { return Row(2); }
  QRectF RowOf(Lane lane) const { return Row(3 + lane); }

  std::vector<model::Cluster> ClustersOf(Lane lane) const;
  double XOf(model::Cluster cluster) const;
  std::vector<Tag> MarkerTags() const;
  // They keep clear of `own`, the tag of this editor's playhead.
  std::vector<Tag> MemberTags(const QRectF& own) const;
  Tag PlayheadTag() const;
  // Empty unless a finished check has found one.
  std::optional<QPointF> FirstDifference() const;

  Hit At(QPointF point) const;

  const model::Editor& editor;
  const model::TakeLanes& lanes;
  const model::TimeAxis& axis;
  Tick playhead;
  QSizeF size;
  QFont font;

 private:
  QRectF Row(int index) const;
  Hit InBand(QPointF point) const;
  Hit InLane(Lane lane, double x) const;
};

// All that stays while only playheads move.
void PaintTake(QPainter& painter, const Chart& chart);
// The playheads, the check, and a line under the pointer.
void PaintOverlay(QPainter& painter, const Chart& chart,
                  std::optional<QPointF> pointer);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_CHART_H_
