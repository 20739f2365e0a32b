#ifndef EDITOR_CLIENT_GUI_FORMS_PARTS_H_
#define EDITOR_CLIENT_GUI_FORMS_PARTS_H_

#include <QAbstractButton>
#include <QBoxLayout>
#include <QFrame>
#include <QMenu>
#include <QScrollArea>
#include <functional>
#include <string>
#include <string_view>

#include "editor_client/gui/forms/form.h"

// What forms are laid out with.
namespace retake::gui {

namespace shapes {
inline constexpr std::string_view kCross = "<path d='M6 6l12 12M18 6L6 18'/>";
inline constexpr std::string_view kPlus = "<path d='M12 5v14M5 12h14'/>";
inline constexpr std::string_view kEye =
    "<path d='M2 12c5-9 15-9 20 0c-5 9-15 9-20 0z'/><circle cx='12' cy='12' "
    "r='2.5'/>";
}  // namespace shapes

// A column of fields with their labels.
class Rows : public QWidget {
 public:
  Rows();

  void Add(QWidget* widget) { column_->addWidget(widget); }
  void Add(const QString& label, QWidget* widget);
  // Side by side, in equal parts.
  void Add(const QString& label, const std::vector<QWidget*>& widgets,
           int columns);
  // Rows that are built anew whenever `key` changes, and only then.
  void AddVarying(Form& form, std::function<std::string()> key,
                  std::function<void(Rows&, const std::string& key)> build);
  // A quiet line that hides while it is empty.
  void AddHint(Form& form, std::function<QString()> text);

 private:
  QVBoxLayout* column_;
};

// A card with a line of text, which a click opens.
class Fold : public QFrame {
 public:
  Fold(Form& form, const std::string& path, std::function<std::string()> title,
       std::function<void(Rows&)> build);

  void AddButton(QWidget* button) {
    header_->addWidget(button, 0, Qt::AlignTop);
  }

 private:
  QHBoxLayout* header_;
};

// These take the focus, so that what is being typed is committed first.
QAbstractButton* IconButton(std::string_view shape, const QString& name,
                            std::function<void()> on_click);
QAbstractButton* TextButton(const QString& text,
                            std::function<void()> on_click);
// Has `button` be off while the form is read-only, or unless `possible`.
QAbstractButton* ForEditing(Form& form, QAbstractButton* button,
                            std::function<bool()> possible = {});

// Brings it into view, once its place is known.
void ScrollTo(QWidget& part);

// It deletes itself once it is closed.
QMenu* PassingMenu(QWidget& parent);
void PopUpBelow(QMenu& menu, const QWidget& button);
// Null for a colour of 0.
QIcon Swatch(QRgb colour, QSize size = {12, 12});

// Fills `panel` with `top`, if any, and `rows`, which scroll.
QScrollArea* LayOutPanel(QWidget& panel, QWidget* top, Rows* rows);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_PARTS_H_
