#ifndef EDITOR_CLIENT_GUI_LISTS_LINE_LIST_H_
#define EDITOR_CLIENT_GUI_LISTS_LINE_LIST_H_

#include <QBoxLayout>
#include <QListWidget>
#include <QToolButton>
#include <functional>
#include <vector>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/shell/theme.h"

// The parts that the panels of lists share.
namespace retake::gui {

// All its texts are plain.
struct Line {
  QString text;
  // Quiet, below the text.
  QString detail = {};
  // Quiet, on the right.
  QString aside = {};
  QIcon icon = {};
  QRgb colour = ink::kText;
  bool strong = false;
  // On a click, or Return.
  std::function<void()> go = {};
};

// Lines of wrapped text, or a sentence that says why there are none.
class LineList : public QListWidget {
 public:
  explicit LineList(const QString& name);

  // The selection and the scroll position stay.
  void Show(std::vector<Line> lines);
  void SetEmptyText(const QString& text);
  const std::vector<Line>& lines() const { return lines_; }

  QSize minimumSizeHint() const override { return {80, 40}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void Go(int row);

  std::vector<Line> lines_;
  QString empty_text_;
};

// A panel that does no work while it is closed or behind another.
class ListPanel : public QWidget {
 public:
  virtual void SetInSight(bool in_sight) = 0;
};

void AddListDock(Shell& shell, const QString& id, const QString& title,
                 ListPanel* panel, DockPlace place = DockPlace::kRightBottom);

QVBoxLayout* ListColumn(QWidget& panel);
// A row above or below a list. Its first part takes the spare room.
QWidget* ListBar(const QList<QWidget*>& parts);
QToolButton* ListButton(const QString& text, std::function<void()> on_click);

// A dot in a member's colour, which is 0xRRGGBB.
QIcon MemberDot(uint32_t colour, bool filled = true);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_LISTS_LINE_LIST_H_
