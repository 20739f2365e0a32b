#ifndef EDITOR_CLIENT_GUI_TIMELINE_LOOKS_H_
#define EDITOR_CLIENT_GUI_TIMELINE_LOOKS_H_

#include <QPainter>
#include <QString>
#include <functional>

#include "editor_client/model/timeline/take_lanes.h"

// How ranges and pins look and read, wherever they are shown.
namespace retake::gui {

inline constexpr QRgb kPrivateInk = 0xffb48cff;
inline constexpr QRgb kMarkerInk = 0xff6fd3e0;

QRgb InkOf(v1::TickStatus status);
QString NameOf(v1::TickStatus status);
// "ann: raise the terrain".
QString ReasonText(const v1::Reason& reason);
// Such as "Invalid · ann: raise the terrain and 2 more".
QString RangeSummary(const v1::Range& range);

// Green is plain, amber dotted and red striped. No doubt is too short to see.
// `x_of` gives the place of a tick.
void PaintRanges(QPainter& painter, const QRectF& band,
                 const google::protobuf::RepeatedPtrField<v1::Range>& ranges,
                 const std::function<double(double)>& x_of);

// A glyph for one pin, and a stack or a column for several.
void PaintCluster(QPainter& painter, model::Cluster cluster, double x,
                  const QRectF& lane);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_LOOKS_H_
