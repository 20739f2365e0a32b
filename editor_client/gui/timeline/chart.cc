#include "editor_client/gui/timeline/chart.h"

#include <QFontMetricsF>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/timeline/looks.h"

namespace retake::gui {
namespace {

// The ruler, the markers, the states, and then the lanes.
constexpr auto kRowShares =
    std::to_array<double>({20, 17, 20, 12, 16, 16, 16, 16});
constexpr double kReachPixels = 7;
constexpr int kMostTipLines = 10;

// `line(i)` for the first few of `count`.
QString TipLines(size_t count, const std::function<QString(size_t)>& line) {
  QStringList lines;
  for (size_t i = 0; i < std::min<size_t>(count, kMostTipLines); ++i) {
    lines.push_back(line(i).left(300));
  }
  if (count > kMostTipLines) {
    lines.push_back(QString("and %1 more").arg(count - kMostTipLines));
  }
  return lines.join('\n');
}

QString MeaningOf(v1::TickStatus status) {
  if (status == v1::TICK_STATUS_VALID) {
    return "Proven equal to a replay from the start.";
  }
  return status == v1::TICK_STATUS_ACCEPTABLE
             ? "Not proven, and a designer does not mind."
             : "Not proven: these states are from before an edit.";
}

}  // namespace

QString Chart::Time(Tick tick) const {
  return Text(ClockTime(tick, status().tick_ms()));
}

QRectF Chart::Row(int index) const {
  constexpr double kFoot = 4;
  const auto edge = [this](int rows) {
    const auto* first = kRowShares.begin();
    return std::round((size.height() - kFoot) *
                      std::accumulate(first, first + rows, 0.0) /
                      std::accumulate(first, kRowShares.end(), 0.0));
  };
  return {QPointF(kGutter, edge(index)),
          QPointF(size.width(), edge(index + 1))};
}

std::vector<model::Cluster> Chart::ClustersOf(Lane lane) const {
  const bool glyphs = lane == Lane::kInputs || lane == Lane::kStory;
  return model::Clusters(lanes.pins(lane), axis, glyphs ? 12 : 5);
}

double Chart::XOf(model::Cluster cluster) const {
  return axis.X((cluster.front().tick + cluster.back().tick) / 2.0);
}

std::vector<Chart::Tag> Chart::MarkerTags() const {
  const QFontMetricsF metrics(font);
  const QRectF row = MarkerRow().adjusted(0, 2, 0, -1);
  std::vector<Tag> tags;
  for (const v1::Marker& marker : status().markers()) {
    if (!axis.Shows(marker.tick())) continue;
    const QString name = Text(marker.name()).simplified();
    const double width = std::min(metrics.horizontalAdvance(name) + 10, 180.0);
    QRectF box(axis.X(marker.tick()), row.top(), width, row.height());
    if (box.right() > size.width()) box.moveRight(box.left());
    if (!tags.empty()) {
      QRectF& last = tags.back().box;
      last.setRight(std::max(std::min(last.right(), box.left() - 1),
                             last.left() + kReachPixels));
    }
    const QString tip =
        QString("%1 at %2, set by %3\n%4")
            .arg(name, Time(marker.tick()), Text(marker.author()),
                 marker.note().empty() ? "Double-click to add a note."
                                       : Text(marker.note()));
    tags.push_back({marker.tick(), name, kMarkerInk, box, tip, &marker});
  }
  return tags;
}

Chart::Tag Chart::PlayheadTag() const {
  const bool alone = status().detached();
  const QString prefix = alone ? "private " : "";
  // As wide with tenths as without, so that it does not flicker.
  const double width = QFontMetricsF(font).horizontalAdvance(
                           prefix + Time(playhead).section('.', 0, 0) + ".0") +
                       12;
  const double left =
      std::min(std::round(axis.X(playhead) - width / 2), size.width() - width);
  return {playhead, prefix + Time(playhead), alone ? kPrivateInk : ink::kText,
          QRectF(left, 2, width, Ruler().height() - 4),
          QString("Your %1playhead, at tick %2").arg(prefix).arg(playhead)};
}

std::vector<Chart::Tag> Chart::MemberTags(const QRectF& own) const {
  std::vector<Tag> tags;
  if (!editor.session.testing()) return tags;
  if (status().detached()) {
    tags.push_back({status().shared_tick(),
                    "shared",
                    ink::kText,
                    {},
                    "The shared playhead, at " + Time(status().shared_tick())});
  }
  for (const v1::Member& member : status().members()) {
    if (member.client() == editor.client_id ||
        (!member.watching() && !member.detached())) {
      continue;
    }
    const QString name = Text(member.user()).simplified();
    tags.push_back({member.tick(),
                    name,
                    member.colour() | 0xff000000,
                    {},
                    QString("%1 is at %2, on %3 playhead")
                        .arg(name, Time(member.tick()),
                             member.detached() ? "a private" : "the shared")});
  }
  std::erase_if(tags, [this](const Tag& tag) { return !axis.Shows(tag.tick); });
  std::ranges::stable_sort(tags, {}, &Tag::tick);
  double free = 0;
  double free_at_end = std::min(own.left(), size.width()) - 2;
  for (Tag& tag : tags) {
    const double width =
        std::min(QFontMetricsF(font).horizontalAdvance(tag.text) + 10, 110.0);
    tag.box = {std::max(axis.X(tag.tick) - width / 2, free), own.top(), width,
               own.height()};
    if (tag.box.intersects(own)) tag.box.moveLeft(own.right() + 2);
    free = tag.box.right() + 2;
    if (tag.box.right() <= size.width()) continue;
    tag.box.moveRight(free_at_end);
    free_at_end -= width + 2;
  }
  return tags;
}

std::optional<QPointF> Chart::FirstDifference() const {
  const v1::CheckStatus& check = status().check();
  if (!check.has_first_difference()) return std::nullopt;
  return QPointF(axis.X(check.first_difference()), Band().center().y());
}

Chart::Hit Chart::At(QPointF point) const {
  const Tick tick = axis.TickAt(point.x());
  if (status().ranges().empty() || point.x() < kGutter) return {tick};
  const Tag own = PlayheadTag();
  if (editor.session.testing() && own.box.contains(point)) {
    return {tick, own.tip};
  }
  for (const std::vector<Tag>& tags : {MemberTags(own.box), MarkerTags()}) {
    const auto tag =
        std::find_if(tags.rbegin(), tags.rend(), [point](const Tag& one) {
          return one.box.adjusted(-3, 0, 0, 0).contains(point);
        });
    if (tag != tags.rend()) return {tag->tick, tag->tip, tag->marker};
  }
  if (Band().contains(point)) return InBand(point);
  for (int lane = 0; lane < Lane::kLaneCount; ++lane) {
    if (RowOf(static_cast<Lane>(lane)).contains(point)) {
      return InLane(static_cast<Lane>(lane), point.x());
    }
  }
  return {tick};
}

Chart::Hit Chart::InBand(QPointF point) const {
  Hit hit = {axis.TickAt(point.x())};
  if (point.x() > axis.X(status().end_tick()) + kReachPixels) return hit;
  for (const v1::Range& range : status().ranges()) {
    // A doubt that is drawn wider than it is long can be pointed at, too.
    const bool under = (range.from() <= hit.tick && hit.tick <= range.to()) ||
                       std::abs(axis.X(range.from()) + 1.5 - point.x()) <= 1.5;
    if (under && (!hit.range || range.status() < hit.range->status())) {
      hit.range = &range;
    }
  }
  if (hit.range == nullptr) return hit;
  const v1::Range& range = *hit.range;
  hit.tip = QString("%1 from %2 to %3\n%4\n%5")
                .arg(NameOf(range.status()), Time(range.from()),
                     Time(range.to()), MeaningOf(range.status()),
                     TipLines(range.reasons_size(),
                              [&range](size_t i) {
                                return "• " + ReasonText(range.reasons(i));
                              }))
                .trimmed();
  const v1::CheckStatus& check = status().check();
  if (const auto first = FirstDifference();
      first && std::abs(first->x() - point.x()) <= kReachPixels) {
    hit.tip = QString(
                  "First difference at %1: today's scenario plays "
                  "differently from here.\n\n%2")
                  .arg(Time(check.first_difference()), hit.tip);
  } else if (status().has_check() && !check.finished()) {
    hit.tip += QString("\n\nThe check is %1% done.")
                   .arg(100ULL * check.done() / std::max(check.total(), 1U));
  }
  return hit;
}

Chart::Hit Chart::InLane(Lane lane, double x) const {
  Hit hit = {axis.TickAt(x)};
  double nearest = kReachPixels;
  for (const model::Cluster cluster : ClustersOf(lane)) {
    if (std::abs(XOf(cluster) - x) > nearest) continue;
    nearest = std::abs(XOf(cluster) - x);
    hit.pins = cluster;
    hit.tick = cluster.front().tick;
  }
  hit.tip = TipLines(hit.pins.size(), [&](size_t i) {
    return Time(hit.pins[i].tick) + "  " + Text(hit.pins[i].text);
  });
  return hit;
}

}  // namespace retake::gui
