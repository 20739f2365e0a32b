#ifndef EDITOR_CLIENT_GUI_SHELL_CARD_H_
#define EDITOR_CLIENT_GUI_SHELL_CARD_H_

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <functional>

// The parts of the screens that stand in for the viewport.
namespace retake::gui {

// Gives `screen` a column in its centre, under a large title.
QVBoxLayout* CentredColumn(QWidget& screen, const QString& title);

// A wide button with a line of explanation. Both texts are plain.
QPushButton* Card(const QString& title, const QString& explanation,
                  std::function<void()> on_click);

QLabel* Heading(const QString& text);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_CARD_H_
