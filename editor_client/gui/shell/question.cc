#include "editor_client/gui/shell/question.h"

#include <QMessageBox>
#include <QPushButton>

namespace retake::gui {

void AskQuestion(QWidget& window, const QString& question,
                 const QString& detail, const std::vector<Answer>& answers) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Retake", {},
                              QMessageBox::Cancel, &window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::RichText);
  box->setText("<p><b>" + question.toHtmlEscaped() + "</b></p><p>" +
               detail.toHtmlEscaped() + "</p>");
  box->setDefaultButton(QMessageBox::Cancel);
  for (const Answer& answer : answers) {
    QPushButton* button = box->addButton(
        answer.text, answer.destructive ? QMessageBox::DestructiveRole
                                        : QMessageBox::AcceptRole);
    if (&answer == &answers.front() && !answer.destructive) {
      box->setDefaultButton(button);
    }
    // Queued, so that the box has closed before what follows opens another.
    QObject::connect(
        button, &QPushButton::clicked, &window, [&window, then = answer.then] {
          QMetaObject::invokeMethod(&window, then, Qt::QueuedConnection);
        });
  }
  box->open();
}

}  // namespace retake::gui
