#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <algorithm>
#include <map>
#include <utility>

#include "editor_client/gui/forms/catalogue.h"
#include "editor_client/gui/forms/pages/pages.h"
#include "editor_client/gui/forms/schema_form.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr QSize kTechGap = {22, 5};
constexpr int kTechBoxHeight = 20;
constexpr int kWidestTechBox = 260;
constexpr int kMostDiagramPixels = 190;

// A civilisation's technologies, each to the right of all that it needs. A
// click or Up and Down choose one.
class TechDiagram : public QWidget {
 public:
  TechDiagram(Form& form, std::string civilisation)
      : form_(form),
        civilisation_(std::move(civilisation)),
        path_("civilisations." + civilisation_ + ".technologies") {
    setObjectName(Text(path_));
    setFocusPolicy(Qt::StrongFocus);
  }

  // Gives the box of the one that is chosen, if that is another than before.
  QRect Arrange() {
    const auto& all = form_.scenario().civilisations();
    tree_ = all.contains(civilisation_) ? all.at(civilisation_)
                                        : v1::Civilisation();
    boxes_.clear();
    heights_.clear();
    box_ = {0, kTechBoxHeight};
    for (const auto& entry : tree_.technologies()) {
      const int wanted =
          fontMetrics().horizontalAdvance(Label(entry.first)) + 12;
      box_.setWidth(std::clamp(wanted, box_.width(), kWidestTechBox));
    }
    QRect whole;
    for (const std::string& name : model::KeysAt(form_.scenario(), path_)) {
      whole |= Place(name);
    }
    setFixedSize(whole.right() + 5, whole.bottom() + 5);
    update();
    const std::string before = std::exchange(chosen_, ChosenIn(form_, path_));
    return before != chosen_ && !chosen_.empty() ? boxes_[chosen_] : QRect();
  }

 private:
  QString Label(const std::string& name) const {
    const std::string& shown = tree_.technologies().at(name).look().name();
    return Text(shown.empty() ? name : shown);
  }

  // In a cycle, the one that is being placed has no box yet.
  QRect Place(const std::string& name) {
    if (!boxes_.try_emplace(name).second) return boxes_[name];
    const QSize cell = box_ + kTechGap;
    int column = 0;
    int row = 0;
    for (const std::string& need :
         tree_.technologies().at(name).prerequisites()) {
      const QRect box =
          tree_.technologies().contains(need) ? Place(need) : QRect();
      if (box.isNull() || box.x() / cell.width() < column) continue;
      column = box.x() / cell.width() + 1;
      row = box.y() / cell.height();
    }
    row = std::max(row, heights_[column]);
    heights_[column] = row + 1;
    return boxes_[name] = {
               QPoint(column * cell.width() + 4, row * cell.height() + 4),
               box_};
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [name, box] : boxes_) {
      for (const std::string& need :
           tree_.technologies().at(name).prerequisites()) {
        if (!boxes_.contains(need)) continue;
        const QPointF from = boxes_[need].topRight() + QPointF(1, 10);
        const QPointF to = box.topLeft() + QPointF(0, 10);
        QPainterPath arrow(from);
        arrow.cubicTo(from + QPointF(14, 0), to - QPointF(18, 0), to);
        arrow.addPolygon(
            QPolygonF({to + QPointF(-4, -3), to, to + QPointF(-4, 3)}));
        const bool lit = name == chosen_ || need == chosen_;
        painter.strokePath(
            arrow, QPen(QColor(lit ? ink::kAccent : ink::kDisabled), 1.3));
      }
    }
    for (const auto& [name, box] : boxes_) {
      painter.setPen(QColor(name == chosen_ ? ink::kAccent : ink::kLine));
      painter.setBrush(name == chosen_ ? palette().highlight()
                                       : QBrush(QColor(ink::kRaised)));
      painter.drawRoundedRect(QRectF(box).translated(0.5, 0.5), 4, 4);
      painter.setPen(QColor(ink::kText));
      painter.drawText(box, Qt::AlignCenter,
                       fontMetrics().elidedText(Label(name), Qt::ElideMiddle,
                                                box.width() - 4));
    }
  }

  bool event(QEvent* event) override {
    if (event->type() == QEvent::ToolTip) {
      QString tip;
      for (const auto& [name, box] : boxes_) {
        if (box.contains(static_cast<QHelpEvent*>(event)->pos())) {
          tip = AsToolTip(Text(name));
        }
      }
      setToolTip(tip);
    }
    return QWidget::event(event);
  }

  void mousePressEvent(QMouseEvent* event) override {
    for (const auto& [name, box] : boxes_) {
      if (box.contains(event->pos())) form_.chosen[path_] = name;
    }
    form_.Refresh();
  }

  void keyPressEvent(QKeyEvent* event) override {
    auto at = boxes_.find(chosen_);
    if (event->key() == Qt::Key_Up && at != boxes_.begin()) {
      --at;
    } else if (event->key() != Qt::Key_Down || at == boxes_.end() ||
               ++at == boxes_.end()) {
      return event->ignore();
    }
    form_.chosen[path_] = at->first;
    form_.Refresh();
  }

  Form& form_;
  std::string civilisation_;
  std::string path_;
  v1::Civilisation tree_;
  std::string chosen_;
  // Wide enough for the longest label.
  QSize box_;
  std::map<std::string, QRect> boxes_;
  // The first free row of each column.
  std::map<int, int> heights_;
};

QWidget* MakeTechDiagram(Form& form, const std::string& civilisation) {
  auto* diagram = new TechDiagram(form, civilisation);
  auto* scroll = new QScrollArea;
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setBackgroundRole(QPalette::Base);
  scroll->setWidget(diagram);
  form.Watch(scroll, [scroll, diagram] {
    const QRect news = diagram->Arrange();
    scroll->setFixedHeight(
        std::min(diagram->height() + 10, kMostDiagramPixels));
    if (news.isNull() || !scroll->isVisible()) return;
    scroll->ensureVisible(news.center().x(), news.center().y(),
                          news.width() / 2 + 4, 14);
  });
  return scroll;
}

void AddCivilisation(Form& form, Rows& rows, const std::string& path) {
  rows.Add(new Fold(
      form, path + ".look", [] { return "How it is shown"; },
      [&form, path](Rows& look) {
        AddMessage(form, look, path, *v1::Civilisation::descriptor());
      }));
  rows.Add(Heading("Technologies"));
  AddCatalogue(form, rows,
               {path + ".technologies", v1::REFERENT_TECHNOLOGY,
                "It has no technologies.",
                [](const std::string& /*name*/) {
                  return R"({"cost":{"food":100},"time":30})";
                },
                [&form](Rows& entry, const std::string& technology) {
                  AddMessage(form, entry, technology,
                             *v1::Technology::descriptor());
                },
                MakeTechDiagram(form, path.substr(path.find('.') + 1))});
}

}  // namespace

void AddTechPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"civilisations", v1::REFERENT_CIVILISATION,
                "There are no civilisations.",
                [](const std::string& /*name*/) { return "{}"; },
                std::bind_front(AddCivilisation, std::ref(form))});
}

}  // namespace retake::gui
