#ifndef EDITOR_CLIENT_GUI_SHELL_TEXT_H_
#define EDITOR_CLIENT_GUI_SHELL_TEXT_H_

#include <QLabel>
#include <QString>
#include <string_view>

// Users' text stays text. Qt takes a label, a tool tip or a message box for
// HTML if it looks like it, and an ampersand in a menu or button for a
// mnemonic.
namespace retake::gui {

inline QString Text(std::string_view utf8) {
  return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QLabel* PlainLabel(const QString& text = {}, QWidget* parent = nullptr);
// Wrapped, in the theme's quiet colour.
QLabel* HintLabel(const QString& text = {}, QWidget* parent = nullptr);
QString AsToolTip(const QString& plain);
QString AsMenuText(QString plain);

// A message of the server's as a sentence, without its hints for the command
// line.
QString Sentence(std::string_view message);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_TEXT_H_
