#include "editor_client/gui/lists/line_list.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>
#include <utility>

namespace retake::gui {
namespace {

class LineDelegate : public QStyledItemDelegate {
 public:
  explicit LineDelegate(LineList& list)
      : QStyledItemDelegate(&list), list_(list) {}

  QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                 const QModelIndex& index) const override {
    return {1, BoxesOf(list_.lines()[index.row()]).detail.bottom() + kPad};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Line& line = list_.lines()[index.row()];
    const Boxes boxes = BoxesOf(line);
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
      painter->fillRect(option.rect, option.palette.highlight());
    } else if (option.state.testFlag(QStyle::State_MouseOver) && line.go) {
      painter->fillRect(option.rect, QColor(ink::kRaised));
    }
    painter->fillRect(
        QRect(option.rect.bottomLeft(), option.rect.bottomRight()),
        QColor(ink::kWindow));
    painter->translate(option.rect.topLeft());
    line.icon.paint(painter, {8, kPad, kIcon, kIcon});
    painter->setPen(QColor(ink::kQuiet));
    painter->drawText(boxes.detail, kWrapped, line.detail);
    painter->drawText(boxes.aside, Qt::AlignRight, line.aside);
    painter->setPen(QColor(line.colour));
    painter->setFont(FontOf(line));
    painter->drawText(boxes.text, kWrapped, line.text);
    painter->restore();
  }

 private:
  static constexpr int kPad = 5;
  static constexpr int kIcon = 16;
  static constexpr int kWrapped = Qt::TextWordWrap;

  struct Boxes {
    QRect text;
    QRect detail;
    QRect aside;
  };

  QFont FontOf(const Line& line) const {
    QFont font = list_.font();
    font.setBold(line.strong);
    return font;
  }

  Boxes BoxesOf(const Line& line) const {
    constexpr int kLeft = kIcon + 16;
    const QFontMetrics plain = list_.fontMetrics();
    const int right = list_.viewport()->width() - 8;
    const int aside = plain.horizontalAdvance(line.aside) + 8;
    const auto wrap = [](const QFontMetrics& metrics, const QString& text,
                         QRect box) {
      if (text.isEmpty()) return box;
      box.setHeight(metrics.boundingRect(box, kWrapped, text).height());
      return box;
    };
    const QRect text = wrap(QFontMetrics(FontOf(line)), line.text,
                            {kLeft, kPad, right - aside - kLeft, 0});
    return {
        text,
        wrap(plain, line.detail, {kLeft, text.bottom() + 2, right - kLeft, 0}),
        {right - aside, kPad, aside, plain.height()}};
  }

  const LineList& list_;
};

}  // namespace

LineList::LineList(const QString& name) {
  setObjectName(name);
  setItemDelegate(new LineDelegate(*this));
  setWordWrap(true);
  setResizeMode(Adjust);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setAttribute(Qt::WA_Hover);
  connect(this, &QListWidget::clicked, this,
          [this](const QModelIndex& index) { Go(index.row()); });
}

void LineList::Show(std::vector<Line> lines) {
  const auto size = static_cast<int>(lines.size());
  while (count() > size) delete takeItem(count() - 1);
  lines_ = std::move(lines);
  while (count() < size) addItem(QString());
  scheduleDelayedItemsLayout();
  // For screen readers.
  for (int row = 0; row < size; ++row) item(row)->setText(lines_[row].text);
  viewport()->update();
}

void LineList::SetEmptyText(const QString& text) {
  if (std::exchange(empty_text_, text) != text) viewport()->update();
}

void LineList::paintEvent(QPaintEvent* event) {
  if (count() > 0) return QListWidget::paintEvent(event);
  QPainter painter(viewport());
  painter.setPen(QColor(ink::kQuiet));
  painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0),
                   Qt::AlignCenter | Qt::TextWordWrap, empty_text_);
}

void LineList::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    return QListWidget::keyPressEvent(event);
  }
  Go(currentRow());
}

void LineList::Go(int row) {
  if (row < 0) return;
  // A copy, since it may replace the lines.
  if (const std::function<void()> go = lines_[row].go) go();
}

void AddListDock(Shell& shell, const QString& id, const QString& title,
                 ListPanel* panel, DockPlace place) {
  shell.docks.Add(id, title, place, panel);
  // A tab that is behind another still counts as a visible widget.
  QObject::connect(qobject_cast<QDockWidget*>(panel->parentWidget()),
                   &QDockWidget::visibilityChanged, panel,
                   &ListPanel::SetInSight);
}

QVBoxLayout* ListColumn(QWidget& panel) {
  auto* column = new QVBoxLayout(&panel);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  return column;
}

QWidget* ListBar(const QList<QWidget*>& parts) {
  auto* bar = new QWidget;
  bar->setMinimumWidth(1);
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(8, 2, 4, 2);
  row->setSpacing(2);
  for (QWidget* part : parts) row->addWidget(part, part == parts[0] ? 1 : 0);
  bar->setStyleSheet("QToolButton:enabled { color: " +
                     QColor(ink::kAccent).lighter(120).name() + "; }");
  return bar;
}

QToolButton* ListButton(const QString& text, std::function<void()> on_click) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setFocusPolicy(Qt::NoFocus);
  QObject::connect(button, &QToolButton::clicked, button, std::move(on_click));
  return button;
}

QIcon MemberDot(uint32_t colour, bool filled) {
  return LineIcon(filled ? "<circle cx='12' cy='12' r='6' fill='currentColor'/>"
                         : "<circle cx='12' cy='12' r='6'/>",
                  colour | 0xff000000);
}

}  // namespace retake::gui
