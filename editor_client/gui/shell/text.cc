#include "editor_client/gui/shell/text.h"

#include <QRegularExpression>

namespace retake::gui {

QLabel* PlainLabel(const QString& text, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* HintLabel(const QString& text, QWidget* parent) {
  QLabel* label = PlainLabel(text, parent);
  label->setWordWrap(true);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QString AsToolTip(const QString& plain) {
  if (plain.isEmpty()) return plain;
  return "<p style='white-space:pre-wrap'>" + plain.toHtmlEscaped() + "</p>";
}

QString AsMenuText(QString plain) {
  return plain.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

QString Sentence(std::string_view message) {
  static const QRegularExpression kHints(
      R"re( \((`retake [^`]*`|--\w+)\)|[;,] [^;,]*(`retake |--force|--resimulate)[^;]*)re");
  static const QRegularExpression kPathMarks("[._:]");
  QString text = Text(message).remove(kHints).trimmed();
  if (text.isEmpty()) return text;
  // A path into the scenario keeps its spelling.
  if (!text.section(' ', 0, 0).contains(kPathMarks)) {
    text[0] = text[0].toUpper();
  }
  return text.back().isLetterOrNumber() || text.endsWith('\'') ||
                 text.endsWith(')')
             ? text + '.'
             : text;
}

}  // namespace retake::gui
