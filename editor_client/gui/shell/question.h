#ifndef EDITOR_CLIENT_GUI_SHELL_QUESTION_H_
#define EDITOR_CLIENT_GUI_SHELL_QUESTION_H_

#include <QString>
#include <QWidget>
#include <functional>
#include <vector>

namespace retake::gui {

struct Answer {
  QString text;
  std::function<void()> then;
  bool destructive = false;
};

// Opens a box with these answers and Cancel. It does not wait. The texts are
// plain.
void AskQuestion(QWidget& window, const QString& question,
                 const QString& detail, const std::vector<Answer>& answers);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_QUESTION_H_
