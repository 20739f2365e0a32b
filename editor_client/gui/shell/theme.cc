#include "editor_client/gui/shell/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QStyleFactory>
#include <QSvgRenderer>
#include <utility>

#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

constexpr const char* kStyleSheet = R"(
QToolTip { color: @text; background: @well; border: 1px solid @line; padding: 4px; }
QMenu { background: @raised; border: 1px solid @line; padding: 4px; }
QMenu::item { padding: 5px 24px 5px 10px; border-radius: 3px; }
QMenu::item:selected { background: @chosen; }
QMenu::item:disabled { color: @disabled; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }
QToolBar { border: none; spacing: 2px; padding: 3px; }
QToolBar::separator { width: 1px; background: @line; margin: 5px 6px; }
QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 3px; }
QToolButton:hover { background: @raised; }
QToolButton:checked, QToolButton:pressed { background: @chosen; border-color: @accent; }
QToolButton:disabled { color: @disabled; }
QPushButton { background: @raised; border: 1px solid @line; border-radius: 4px; padding: 4px 12px; }
QPushButton:hover, QPushButton:focus { border-color: @accent; }
QPushButton:pressed, QPushButton:checked { background: @chosen; }
QPushButton[primary="true"] { background: #2f6fce; border-color: @accent; color: white; }
QPushButton:disabled { color: @disabled; background: @window; border-color: @line; }
QLabel[heading="true"] { font-weight: bold; color: @quiet; padding-top: 6px; }
QMainWindow::separator { background: @well; width: 3px; height: 3px; }
QMainWindow::separator:hover { background: @accent; }
QDockWidget::title { background: @raised; padding: 4px 8px; }
QTabWidget::pane { border: none; }
QTabBar::tab { background: transparent; color: @quiet; padding: 5px 9px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:hover { color: @text; }
QAbstractItemView { border: none; outline: none; }
QHeaderView::section { background: @window; color: @quiet; border: none; border-bottom: 1px solid @line; padding: 3px 6px; }
QScrollBar { background: transparent; width: 10px; height: 10px; }
QScrollBar::handle { background: @line; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
QScrollBar::handle:hover { background: @disabled; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QProgressBar { background: @well; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QStatusBar { border-top: 1px solid @well; }
QStatusBar::item { border: none; }
)";

constexpr QRgb kChosen = 0xff2c4a73;

class LineIconEngine final : public QIconEngine {
 public:
  LineIconEngine(QString shapes, QRgb colour)
      : shapes_(std::move(shapes)), colour_(colour) {}

  QIconEngine* clone() const override {
    return new LineIconEngine(shapes_, colour_);
  }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    const QString colour =
        QColor(mode == QIcon::Disabled ? ink::kDisabled : colour_).name();
    const QString svg =
        QString(
            "<svg viewBox='0 0 24 24'><g fill='none' stroke='%1' color='%1' "
            "stroke-width='1.8' stroke-linecap='round' "
            "stroke-linejoin='round'>%2</g></svg>")
            .arg(colour, shapes_);
    QSvgRenderer(svg.toUtf8()).render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode,
                 QIcon::State state) override {
    QPixmap& drawn = drawn_[{size.width(), mode}];
    if (drawn.size() != size) {
      drawn = QPixmap(size);
      drawn.fill(Qt::transparent);
      QPainter painter(&drawn);
      paint(&painter, drawn.rect(), mode, state);
    }
    return drawn;
  }

 private:
  QString shapes_;
  QRgb colour_;
  std::map<std::pair<int, QIcon::Mode>, QPixmap> drawn_;
};

}  // namespace

void ApplyTheme() {
  QApplication::setStyle(QStyleFactory::create("Fusion"));
  QPalette palette{QColor(ink::kRaised), QColor(ink::kWindow)};
  for (const auto& [role, colour] : {std::pair(QPalette::Base, ink::kWell),
                                     {QPalette::AlternateBase, ink::kWindow},
                                     {QPalette::Highlight, kChosen},
                                     {QPalette::HighlightedText, ink::kText},
                                     {QPalette::PlaceholderText, ink::kQuiet},
                                     {QPalette::Link, ink::kAccent}}) {
    palette.setColor(role, colour);
  }
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, ink::kText);
    palette.setColor(QPalette::Disabled, role, ink::kDisabled);
  }
  QApplication::setPalette(palette);
  QString sheet = kStyleSheet;
  for (const auto& [name, colour] : {std::pair("@window", ink::kWindow),
                                     {"@well", ink::kWell},
                                     {"@raised", ink::kRaised},
                                     {"@line", ink::kLine},
                                     {"@text", ink::kText},
                                     {"@quiet", ink::kQuiet},
                                     {"@disabled", ink::kDisabled},
                                     {"@accent", ink::kAccent},
                                     {"@chosen", kChosen}}) {
    sheet.replace(name, QColor(colour).name());
  }
  qApp->setStyleSheet(sheet);
}

QIcon LineIcon(std::string_view shapes, QRgb colour) {
  return QIcon(new LineIconEngine(Text(shapes), colour));
}

}  // namespace retake::gui
