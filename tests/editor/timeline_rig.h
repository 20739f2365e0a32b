#ifndef TESTS_EDITOR_TIMELINE_RIG_H_
#define TESTS_EDITOR_TIMELINE_RIG_H_

#include <QMenu>
#include <QToolTip>
#include <span>
#include <string>

#include "editor_client/gui/lists/line_list.h"
#include "editor_client/gui/timeline/timeline_bar.h"
#include "tests/editor/window_rig.h"

namespace retake {

// Ann watches a take of 55 s in which Bo has sent player 1 across the river.
class TimelineRig : public WindowTest {
 protected:
  using TakeLane = model::TakeLanes::Lane;

  static constexpr Tick kEnd = 550;

  TimelineRig() {
    OpenExample();
    Must(bo_.SetMode(v1::MODE_PAUSED));
    Must(bo_.Run(20));
    v1::Order order;
    order.set_player(1);
    for (const auto& [id, object] : editor().outline.objects()) {
      if (object.entity().player() == 1 &&
          object.entity().template_() == "spearman") {
        order.add_entities(id);
      }
    }
    order.mutable_attack_move()->set_x(260);
    order.mutable_attack_move()->set_z(192);
    Must(bo_.GiveOrder(order));
    Must(bo_.Run(kEnd - 20));
    Settle();
  }

  gui::TimelineBar& Bar() {
    return dynamic_cast<gui::TimelineBar&>(Find("timeline-bar"));
  }
  QPoint In(const QRectF& row, Tick tick) {
    return {Bar().PixelOf(tick).x(), static_cast<int>(row.center().y())};
  }
  std::span<const model::Pin> Pins(TakeLane lane) {
    return Bar().chart().lanes.pins(lane);
  }
  void ScrubTo(Tick tick) {
    QTest::mouseClick(&Bar(), Qt::LeftButton, {}, Bar().PixelOf(tick));
    Settle();
  }
  std::string TipAt(QPoint point) {
    QHelpEvent help(QEvent::ToolTip, point, Bar().mapToGlobal(point));
    QApplication::sendEvent(&Bar(), &help);
    std::string tip = QToolTip::text().toStdString();
    QToolTip::hideText();
    return tip;
  }
  void ChooseAt(QPoint point, const QString& text) {
    QContextMenuEvent ask(QContextMenuEvent::Mouse, point,
                          Bar().mapToGlobal(point));
    QApplication::sendEvent(&Bar(), &ask);
    auto& menu = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    ASSERT_NE(found, actions.end()) << text.toStdString();
    QTest::mouseClick(&menu, Qt::LeftButton, {},
                      menu.actionGeometry(*found).center());
    Settle();
  }
  void PourLava(Tick tick, v1::Scope scope) {
    Must(bo_.Seek(tick));
    Must(bo_.SetMode(v1::MODE_EDIT));
    v1::Transaction lava;
    lava.set_label("pour <b>lava</b>");
    lava.set_scope(scope);
    v1::Brush& brush = *lava.add_edits()->mutable_world()->mutable_brush();
    brush.set_tool(v1::Brush::TOOL_PAINT);
    brush.set_ground(v1::GROUND_LAVA);
    brush.set_radius(16);
    brush.mutable_at()->set_x(192);
    brush.mutable_at()->set_z(192);
    Must(bo_.Transact(lava));
    Settle();
  }
  void AwaitReport() {
    Await("the report", [this] { return Impacts().count() > 0; });
  }
  gui::LineList& Impacts() {
    return dynamic_cast<gui::LineList&>(Find("impact-lines"));
  }
  // A letter for each run of valid, acceptable or invalid ticks.
  std::string Colours() {
    std::string letters;
    for (const v1::Range& range : status().ranges()) {
      const char letter = "?RAG"[range.status()];
      if (!letters.ends_with(letter)) letters += letter;
    }
    return letters;
  }
  void AwaitColours(const std::string& letters) {
    Settle();
    Await(letters, [&] { return Colours() == letters; });
  }

  client::Client bo_ = Other();
};

}  // namespace retake

#endif  // TESTS_EDITOR_TIMELINE_RIG_H_
