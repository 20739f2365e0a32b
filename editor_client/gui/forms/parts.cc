#include "editor_client/gui/forms/parts.h"

#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <memory>
#include <optional>
#include <utility>

#include "editor_client/gui/forms/fields/field.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr int kLabelPixels = 84;
constexpr int kLongestTitle = 120;

class FoldTitle : public QAbstractButton {
 public:
  FoldTitle() : label_(PlainLabel()) {
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(18, 3, 0, 3);
    line->addWidget(label_);
    label_->setWordWrap(true);
    label_->setMinimumWidth(1);
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
  }

  void SetTitle(QString title) {
    if (title.size() > kLongestTitle) title = title.left(kLongestTitle) + "…";
    label_->setText(title.simplified());
    setAccessibleName(label_->text());
  }

 private:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    LineIcon(
        isChecked() ? "<path d='M6 9l6 6l6-6'/>" : "<path d='M9 6l6 6l-6 6'/>",
        hasFocus() ? ink::kAccent : ink::kQuiet)
        .paint(&painter, {0, 4, 15, 15});
  }

  QLabel* label_;
};

QString PanelStyle() {
  return QString(R"(
QFrame[fold="true"] { background: rgba(255, 255, 255, 9); border: 1px solid %1; border-radius: 4px; }
QPushButton[chip="true"] { text-align: left; padding: 3px 6px; }
QPushButton[adder="true"] { background: transparent; border: 1px dashed %3; color: %2; padding: 3px 6px; }
QPushButton[adder="true"]:disabled { color: %3; }
QLineEdit[readOnly="true"], QPlainTextEdit[readOnly="true"] { background: %4; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; background: rgba(0, 0, 0, 70); border: 1px solid %3; border-radius: 2px; }
QComboBox:disabled, QCheckBox:disabled { color: %2; }
QLabel#locked { background: #3a3222; color: %5; padding: 4px 8px; }
)")
      .arg(QColor(ink::kLine).name(), QColor(ink::kQuiet).name(),
           QColor(ink::kDisabled).name(), QColor(ink::kWindow).name(),
           QColor(ink::kAcceptable).name());
}

}  // namespace

Rows::Rows() : column_(new QVBoxLayout(this)) {
  column_->setContentsMargins({});
  column_->setSpacing(4);
}

void Rows::Add(const QString& label, QWidget* widget) {
  auto* line = new QHBoxLayout;
  column_->addLayout(line);
  QLabel* name = HintLabel(label);
  name->setFixedWidth(kLabelPixels);
  name->setContentsMargins(0, 3, 0, 0);
  line->addWidget(name, 0, Qt::AlignTop);
  line->addWidget(widget, 1);
  if (auto* field = dynamic_cast<Field*>(widget)) field->SetLabel(*name);
}

void Rows::Add(const QString& label, const std::vector<QWidget*>& widgets,
               int columns) {
  auto* holder = new QWidget;
  auto* grid = new QGridLayout(holder);
  grid->setContentsMargins({});
  grid->setSpacing(4);
  for (int i = 0; std::cmp_less(i, widgets.size()); ++i) {
    grid->addWidget(widgets[i], i / columns, i % columns, Qt::AlignTop);
    grid->setColumnStretch(i % columns, 1);
  }
  label.isEmpty() ? Add(holder) : Add(label, holder);
}

void Rows::AddVarying(Form& form, std::function<std::string()> key,
                      std::function<void(Rows&, const std::string&)> build) {
  auto* holder = new Rows;
  Add(holder);
  form.Watch(holder, [holder, key = std::move(key), build = std::move(build),
                      built = std::optional<std::string>(),
                      body = static_cast<Rows*>(nullptr)]() mutable {
    const std::string now = key();
    if (std::exchange(built, now) == now) return;
    if (body != nullptr) {
      // This commits what is being typed, and sends the focus nowhere else.
      if (QWidget* focused = body->focusWidget()) focused->clearFocus();
      delete body;
    }
    body = new Rows;
    build(*body, now);
    holder->Add(body);
    body->show();
    holder->setVisible(body->column_->count() > 0);
  });
}

void Rows::AddHint(Form& form, std::function<QString()> text) {
  QLabel* hint = HintLabel();
  Add(hint);
  form.Watch(hint, [hint, text = std::move(text)] {
    hint->setText(text());
    hint->setVisible(!hint->text().isEmpty());
  });
}

Fold::Fold(Form& form, const std::string& path,
           std::function<std::string()> title, std::function<void(Rows&)> build)
    : header_(new QHBoxLayout) {
  setProperty("fold", true);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(3, 2, 3, 2);
  column->setSpacing(0);
  column->addLayout(header_);
  auto* opener = new FoldTitle;
  opener->setObjectName(Text(path));
  header_->setSpacing(0);
  header_->addWidget(opener, 1);
  connect(opener, &QAbstractButton::clicked, this, [&form, path] {
    if (form.open_folds.erase(path) == 0) form.open_folds.insert(path);
    form.Refresh();
  });
  form.Watch(this, [&form, path, opener, title = std::move(title)] {
    opener->SetTitle(Text(title()));
    opener->setChecked(form.open_folds.contains(path));
  });
  auto* inside = new Rows;
  column->addWidget(inside);
  inside->AddVarying(
      form, [opener] { return opener->isChecked() ? "open" : ""; },
      [build = std::move(build)](Rows& rows, const std::string& open) {
        if (open.empty()) return;
        rows.setContentsMargins(4, 3, 2, 4);
        build(rows);
      });
}

QAbstractButton* IconButton(std::string_view shape, const QString& name,
                            std::function<void()> on_click) {
  auto* button = new QToolButton;
  button->setIcon(LineIcon(shape, ink::kQuiet));
  button->setIconSize({15, 15});
  button->setFixedSize(22, 22);
  button->setFocusPolicy(Qt::StrongFocus);
  button->setAccessibleName(name);
  button->setToolTip(AsToolTip(name));
  QObject::connect(button, &QToolButton::clicked, button, std::move(on_click));
  return button;
}

QAbstractButton* TextButton(const QString& text,
                            std::function<void()> on_click) {
  auto* button = new QPushButton(text);
  QObject::connect(button, &QPushButton::clicked, button, std::move(on_click));
  return button;
}

QAbstractButton* ForEditing(Form& form, QAbstractButton* button,
                            std::function<bool()> possible) {
  form.Watch(button, [&form, button, possible = std::move(possible)] {
    const bool on = form.why_locked().empty() && (!possible || possible());
    // Qt would pass the focus on, and scroll to wherever it lands.
    if (!on) button->clearFocus();
    button->setEnabled(on);
  });
  return button;
}

void ScrollTo(QWidget& part) {
  // Nested layouts take some turns of the event loop to find their sizes.
  QTimer::singleShot(50, &part, [&part] {
    for (QObject* above = &part; above != nullptr; above = above->parent()) {
      if (auto* scroll = qobject_cast<QScrollArea*>(above)) {
        scroll->ensureWidgetVisible(&part, 0, 30);
      }
    }
  });
}

QMenu* PassingMenu(QWidget& parent) {
  auto* menu = new QMenu(&parent);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
  return menu;
}

void PopUpBelow(QMenu& menu, const QWidget& button) {
  menu.popup(button.mapToGlobal(button.rect().bottomLeft()));
}

QIcon Swatch(QRgb colour, QSize size) {
  if (colour == 0) return {};
  QPixmap patch(size * 2);
  patch.fill(QColor(colour));
  QIcon icon(patch);
  icon.addPixmap(patch, QIcon::Disabled);
  icon.addPixmap(patch, QIcon::Selected);
  return icon;
}

QScrollArea* LayOutPanel(QWidget& panel, QWidget* top, Rows* rows) {
  panel.setStyleSheet(PanelStyle());
  auto* column = new QVBoxLayout(&panel);
  column->setContentsMargins({});
  column->setSpacing(0);
  if (top != nullptr) column->addWidget(top);
  auto* page = new QWidget;
  page->setMinimumWidth(200);
  auto* content = new QVBoxLayout(page);
  content->setContentsMargins(8, 6, 8, 8);
  content->addWidget(rows);
  content->addStretch(1);
  auto* scroll = new QScrollArea;
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setWidgetResizable(true);
  scroll->setWidget(page);
  column->addWidget(scroll, 1);
  return scroll;
}

}  // namespace retake::gui
