#include "editor_client/gui/timeline/note_panel.h"

#include <QPlainTextEdit>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/timeline/call_dialog.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

QString ExpectationLines(const v1::TakeSummary& take) {
  return Text(fmt::format("{}", fmt::join(take.expectations(), "\n")));
}

QString NoteSection(const QString& heading, const QString& plain) {
  if (plain.isEmpty()) return "";
  return "<p style='margin:4px 0'><b>" + heading +
         "</b></p><p style='white-space:pre-wrap; margin:0 0 14px 0'>" +
         plain.toHtmlEscaped() + "</p>";
}

// Empty if there is none.
v1::TakeSummary CurrentOf(const v1::TakeList& list) {
  const auto found =
      std::ranges::find_if(list.takes(), &v1::TakeSummary::current);
  return found != list.takes().end() ? *found : v1::TakeSummary();
}

void AskForNotes(Shell& shell, const v1::TakeSummary& take) {
  auto* dialog = new CallDialog(shell, "Note and expectations", "Save");
  auto* note = dialog->AddField<QPlainTextEdit>("Note");
  auto* expectations = dialog->AddField<QPlainTextEdit>("Expectations");
  note->setPlainText(Text(take.note()));
  note->setPlaceholderText("What this take is about");
  expectations->setPlainText(ExpectationLines(take));
  expectations->setPlaceholderText(
      "One on each line, such as: won(1) by 10:00");
  for (QPlainTextEdit* field : {note, expectations}) {
    field->setTabChangesFocus(true);
    field->setMinimumWidth(420);
    field->setMaximumHeight(140);
  }
  note->setFocus();
  dialog->Open([take, note, expectations] {
    std::vector<std::string> lines;
    for (const QString& line : expectations->toPlainText().split('\n')) {
      if (!line.trimmed().isEmpty()) lines.push_back(line.toStdString());
    }
    return model::ReplacingNotes(take, note->toPlainText().toStdString(),
                                 lines);
  });
}

// The panel may not show the newest yet.
void EditNotes(Shell& shell) {
  shell.editor.remote.Ask(
      "notes", [](const client::Client& server) { return server.ListTakes(); },
      [&shell](const absl::StatusOr<v1::TakeList>& list) {
        if (!list.ok()) return shell.editor.remote.failed.Emit(list.status());
        AskForNotes(shell, CurrentOf(*list));
      });
}

}  // namespace

NotePanel::NotePanel(Shell& shell)
    : takes_(shell.editor, model::ChangeStamp, &client::Client::ListTakes),
      title_(PlainLabel()),
      text_(new QTextEdit) {
  shell.actions.Add({.id = "take.notes",
                     .text = "Edit…",
                     .needs = v1::ACTION_ORGANISE,
                     .why_not =
                         [&session = shell.editor.session] {
                           return session.status().take().empty()
                                      ? "there is no take yet"
                                      : "";
                         },
                     .run = [&shell] { EditNotes(shell); }});
  title_->setMinimumWidth(1);
  text_->setObjectName("take-notes");
  text_->setReadOnly(true);
  text_->setFocusPolicy(Qt::ClickFocus);
  text_->setPlaceholderText(
      "A take can have a note, and say what should hold in it. Its replay "
      "carries both.");
  QVBoxLayout* column = ListColumn(*this);
  column->addWidget(ListBar(
      {title_, shell.actions.Button("take.notes", Qt::ToolButtonTextOnly)}));
  column->addWidget(text_, 1);
  takes_.changed.Subscribe(subscriptions_, [this] { ShowNotes(); });
}

void NotePanel::ShowNotes() {
  const v1::TakeSummary take = CurrentOf(takes_.get());
  title_->setText(Text(take.name()));
  const QString html = NoteSection("Note", Text(take.note()).trimmed()) +
                       NoteSection("Expectations", ExpectationLines(take));
  // Setting it again would lose the reader's place.
  if (std::exchange(shown_, html) != html) text_->setHtml(html);
}

}  // namespace retake::gui
