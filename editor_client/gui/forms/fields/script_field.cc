#include "editor_client/gui/forms/fields/script_field.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <array>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr int kGutterPixels = 28;

class JavaScriptColours : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  // What a line can leave open for the next.
  enum Open { kNothing, kComment, kTemplate };

  void highlightBlock(const QString& line) override {
    static const QRegularExpression kToken(
        R"re((//.*|/\*.*?\*/)|(/\*.*))re"
        R"re(|("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`(?:\\.|[^`\\])*`)|(`.*))re"
        R"re(|\b(\d[\w.]*|true|false|null|undefined)\b)re"
        R"re(|\b(break|case|catch|class|const|continue|default|delete|do|else)re"
        R"re(|finally|for|function|if|in|instanceof|let|new|of|return|switch)re"
        R"re(|this|throw|try|typeof|var|while|yield)\b)re"
        R"re(|\b(world|state|Math|JSON)\b|\b(\w+)(?=\())re");
    // One for each group.
    static constexpr std::array<QRgb, 8> kColours = {
        0xff7f8794, 0xff7f8794, 0xff98c379, 0xff98c379,
        0xffd19a66, 0xffc678dd, 0xff56b6c2, 0xff61afef};
    const QString opener = previousBlockState() == kComment    ? "/*"
                           : previousBlockState() == kTemplate ? "`"
                                                               : "";
    setCurrentBlockState(kNothing);
    for (const auto& token : kToken.globalMatch(opener + line)) {
      const int group = token.lastCapturedIndex();
      const int start = std::max<int>(token.capturedStart() - opener.size(), 0);
      setFormat(start, token.capturedEnd() - opener.size() - start,
                QColor(kColours.at(group - 1)));
      if (group == 2) setCurrentBlockState(kComment);
      if (group == 4) setCurrentBlockState(kTemplate);
    }
  }
};

}  // namespace

class ScriptField::CodeView : public QPlainTextEdit {
 public:
  CodeView() : gutter_(new QWidget(this)) {
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPointSizeF(font().pointSizeF() - 0.5);
    setFont(code);
    setPlaceholderText("JavaScript. Ctrl+Enter applies it.");
    new JavaScriptColours(document());
    setViewportMargins(kGutterPixels, 0, 0, 0);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_,
            [this] { gutter_->update(); });
  }

  // From 1. 0 marks none.
  void MarkLine(int line) {
    QTextEdit::ExtraSelection mark;
    mark.format.setBackground(QColor(0xff5a2628));
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) return setExtraSelections({});
    mark.cursor = QTextCursor(block);
    mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    setExtraSelections({mark});
    gutter_->update();
  }

 private:
  void resizeEvent(QResizeEvent* event) override {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setGeometry(frameWidth(), frameWidth(), kGutterPixels,
                         contentsRect().height());
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() != Qt::Key_Return || isReadOnly()) {
      return QPlainTextEdit::keyPressEvent(event);
    }
    static const QRegularExpression kIndent(R"(^\s*)");
    const QString before =
        textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText("\n" + kIndent.match(before).captured() +
                    (before.endsWith('{') ? "  " : ""));
  }

  // Tab indents.
  bool focusNextPrevChild(bool next) override {
    if (!next || isReadOnly()) return QPlainTextEdit::focusNextPrevChild(next);
    insertPlainText("  ");
    return true;
  }

  bool eventFilter(QObject* watched, QEvent* event) override {
    if (watched != gutter_ || event->type() != QEvent::Paint) {
      return QPlainTextEdit::eventFilter(watched, event);
    }
    const auto marks = extraSelections();
    const int marked = marks.empty() ? -1 : marks[0].cursor.blockNumber();
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), QColor(ink::kWindow));
    for (QTextBlock block = firstVisibleBlock(); block.isValid();
         block = block.next()) {
      const QRectF box =
          blockBoundingGeometry(block).translated(contentOffset());
      if (box.top() > height()) break;
      const QRectF cell(0, box.top(), kGutterPixels, fontMetrics().height());
      const bool faulty = block.blockNumber() == marked;
      if (faulty) painter.fillRect(cell, QColor(ink::kInvalid));
      painter.setPen(faulty ? QColor(Qt::white) : QColor(ink::kQuiet));
      painter.drawText(cell.adjusted(0, 0, -4, 0), Qt::AlignRight,
                       QString::number(block.blockNumber() + 1));
    }
    return true;
  }

  QWidget* gutter_;
};

ScriptField::ScriptField(Form& form, Binding binding)
    : ScriptField(form, std::move(binding), new CodeView) {}

ScriptField::ScriptField(Form& form, Binding binding, CodeView* view)
    : AreaField(form, std::move(binding), view, 5), view_(view) {}

void ScriptField::ShowTrouble(const QString& why) {
  static const QRegularExpression kLine(R"([Ll]ine (\d+):)");
  const QString trouble = why.isEmpty() ? FaultInPlay() : why;
  view_->MarkLine(kLine.match(trouble).captured(1).toInt());
  AreaField::ShowTrouble(trouble);
}

QString ScriptField::FaultInPlay() const {
  static const QRegularExpression kFault(
      R"(trigger '([^']*)', (effect|condition) (\d+), (line \d+: .*))");
  const auto fault = kFault.match(Text(form_.editor.session.status().notice()));
  const QString part = QString("triggers.%1.%2s.%3.")
                           .arg(fault.captured(1), fault.captured(2),
                                QString::number(fault.captured(3).toInt() - 1));
  return Text(binding_.name).startsWith(part)
             ? "The test stopped at " + fault.captured(4)
             : "";
}

}  // namespace retake::gui
