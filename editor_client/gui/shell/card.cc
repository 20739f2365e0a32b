#include "editor_client/gui/shell/card.h"

#include <utility>

#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

// A push button is otherwise only as tall as its own text.
class CardButton final : public QPushButton {
 public:
  QSize sizeHint() const override { return layout()->sizeHint(); }
  QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

}  // namespace

QVBoxLayout* CentredColumn(QWidget& screen, const QString& title) {
  auto* sheet = new QWidget;
  sheet->setFixedWidth(760);
  auto* column = new QVBoxLayout(sheet);
  column->setSpacing(8);
  QLabel* name = PlainLabel(title);
  name->setStyleSheet("font-size: 24pt; font-weight: bold");
  column->addWidget(name);
  auto* row = new QHBoxLayout;
  row->addWidget(sheet);
  auto* frame = new QVBoxLayout(&screen);
  frame->addStretch(2);
  frame->addLayout(row);
  frame->addStretch(3);
  return column;
}

QPushButton* Card(const QString& title, const QString& explanation,
                  std::function<void()> on_click) {
  auto* card = new CardButton;
  card->setAccessibleName(title);
  card->setCursor(Qt::PointingHandCursor);
  card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
  auto* lines = new QVBoxLayout(card);
  lines->setContentsMargins(14, 9, 14, 9);
  lines->setSpacing(2);
  QLabel* name = PlainLabel(title);
  name->setStyleSheet("font-weight: bold");
  lines->addWidget(name);
  lines->addWidget(HintLabel(explanation), 1, Qt::AlignTop);
  QObject::connect(card, &QPushButton::clicked, card, std::move(on_click));
  return card;
}

QLabel* Heading(const QString& text) {
  QLabel* label = PlainLabel(text);
  label->setProperty("heading", true);
  return label;
}

}  // namespace retake::gui
