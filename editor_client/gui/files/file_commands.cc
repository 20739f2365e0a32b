#include "editor_client/gui/files/file_commands.h"

#include <QFile>
#include <QFileDialog>
#include <QFileInfo>
#include <QSettings>
#include <QUrl>
#include <algorithm>
#include <utility>

#include "common/error_detail.h"
#include "editor_client/gui/files/opening_dialogs.h"
#include "editor_client/gui/shell/question.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

using model::SaveKind;

void NoteRecent(const QString& path) {
  constexpr int kMostRecent = 10;
  QStringList recent = QSettings().value("recent").toStringList();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue("recent", recent.mid(0, kMostRecent));
}

// Someone may have opened another scenario since the path was noted.
bool HoldsScenario(const QString& path, const std::string& uuid) {
  QFile file(path);
  return !uuid.empty() && !path.isEmpty() && file.open(QIODevice::ReadOnly) &&
         file.read(1 << 16).contains(uuid.c_str());
}

QFileDialog* NewFileDialog(QWidget& window, const QString& title,
                           const QString& filter) {
  const QString folder = QFileInfo(FileCommands::RecentFiles().value(0)).path();
  auto* dialog = new QFileDialog(&window, title, folder, filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  return dialog;
}

// A file name to offer for `title`, with `gap` between its words.
QString FileStem(const std::string& title, const QString& gap) {
  return Text(title).toLower().replace(QRegularExpression(R"([^\p{L}\p{N}]+)"),
                                       gap);
}

void AskWhereToExportMap(Shell& shell) {
  QFileDialog* dialog = NewFileDialog(shell.window, "Export as a 0 A.D. map",
                                      "0 A.D. maps (*.xml)");
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("xml");
  dialog->selectFile(FileStem(shell.editor.session.status().scenario(), "_"));
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                   [&shell](const QString& path) {
                     model::ExportZeroAdMap(shell.editor, path.toStdString());
                   });
  dialog->open();
}

}  // namespace

FileCommands::FileCommands(Shell& shell) : shell_(shell) {
  const model::SessionView& session = shell.editor.session;
  const auto needs_server = [&session]() -> std::string {
    if (session.status().role() == v1::ROLE_VIEWER)
      return "a viewer cannot do this";
    return session.link() == model::Link::kLive ||
                   session.link() == model::Link::kNoSession
               ? ""
               : "there is no server";
  };
  const auto needs_scenario = [&session] {
    return session.open() ? "" : "no scenario is open";
  };
  const auto open = [this](const model::Source& source) { Open(source); };
  Actions& actions = shell.actions;
  actions.Add({.id = "file.new",
               .text = "New…",
               .menu = "File/open",
               .keys = {Qt::CTRL | Qt::Key_N},
               .why_not = needs_server,
               .run = [&shell, open] { AskForBlankMap(shell, open); }});
  actions.Add(
      {.id = "file.open",
       .text = "Open…",
       .menu = "File/open",
       .icon = LineIcon("<path d='M3 19V5h6l2 2.5h8V11M3 19l3-8h16l-3 8z'/>"),
       .keys = {Qt::CTRL | Qt::Key_O},
       .why_not = needs_server,
       .run = [this] { AskToOpen(); }});
  actions.Add({.id = "file.add-replay",
               .text = "Add a replay as a take…",
               .menu = "File/open",
               .needs = v1::ACTION_SWITCH_TAKE,
               .run = [this] { AskForReplay(); }});
  actions.Add({.id = "file.shipped",
               .text = "Open a 0 A.D. map…",
               .menu = "File/open",
               .why_not = needs_server,
               .run = [&shell, open] { AskForShippedMap(shell, open); }});
  auto* recent = new QMenu(&shell.window);
  QObject::connect(recent, &QMenu::aboutToShow, recent, [this, recent] {
    recent->clear();
    for (const QString& path : RecentFiles()) {
      recent->addAction(AsMenuText(path), [this, path] { OpenFile(path); });
    }
    if (recent->isEmpty()) recent->addAction("None yet")->setEnabled(false);
  });
  actions
      .Add({.id = "file.recent",
            .text = "Open recent",
            .menu = "File/open",
            .why_not = needs_server,
            .run = [] {}})
      ->setMenu(recent);
  actions.Add(
      {.id = "file.save",
       .text = "Save",
       .menu = "File/save",
       .icon = LineIcon("<path d='M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-7h8v7'/>"),
       .keys = {Qt::CTRL | Qt::Key_S},
       .why_not = needs_scenario,
       .run = [this] { Save(); }});
  actions.Add({.id = "file.save-as",
               .text = "Save as…",
               .menu = "File/save",
               .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
               .why_not = needs_scenario,
               .run = [this] { AskWhere(SaveKind::kScenario); }});
  actions.Add({.id = "file.export",
               .text = "Export the take as a replay…",
               .menu = "File/save",
               .keys = {Qt::CTRL | Qt::Key_E},
               .why_not =
                   [&session] {
                     return session.status().take().empty()
                                ? "there is no take yet"
                                : "";
                   },
               .run = [this] { AskWhere(SaveKind::kReplay); }});
  actions.Add({.id = "file.export-0ad",
               .text = "Export as a 0 A.D. map…",
               .menu = "File/save",
               .why_not = needs_scenario,
               .run = [&shell] { AskWhereToExportMap(shell); }});
  actions.Add({.id = "file.save-game",
               .text = "Save the game…",
               .menu = "File/save",
               .needs = v1::ACTION_SAVE_GAME,
               .run = [this] { AskWhere(SaveKind::kSavedGame); }});
}

void FileCommands::Open(const model::Source& source, bool force) {
  // A replay that joins the scenario leaves it its file.
  const bool may_join =
      !force && HoldsScenario(QSettings().value(PathKey()).toString(),
                              shell_.editor.outline.settings().uuid());
  model::Open(
      shell_.editor, source, force, [=, this](const absl::Status& status) {
        if (DetailOf(status).unsaved_work()) {
          return AskToDiscard(source, status);
        }
        if (!status.ok()) return shell_.editor.remote.failed.Emit(status);
        const QString path =
            source.kind == model::Source::Kind::kFile ? Text(source.name) : "";
        if (!path.isEmpty()) NoteRecent(path);
        ShowNoteIfAny();
        if (may_join && (path.endsWith(".retake", Qt::CaseInsensitive) ||
                         source.joining == v1::OpenRequest::JOINING_ALWAYS))
          return;
        QSettings().setValue(
            PathKey(), path.endsWith(".json", Qt::CaseInsensitive) ? path : "");
      });
}

void FileCommands::OpenFile(const QString& path) {
  Open({model::Source::Kind::kFile,
        QFileInfo(path).absoluteFilePath().toStdString()});
}

void FileCommands::Save(std::function<void()> then) {
  const QString path = QSettings().value(PathKey()).toString();
  if (!HoldsScenario(path, shell_.editor.outline.settings().uuid())) {
    return AskWhere(SaveKind::kScenario, std::move(then));
  }
  Write(SaveKind::kScenario, path, false, std::move(then));
}

void FileCommands::SaveRescueCopy() { AskWhere(SaveKind::kRescueCopy); }

QStringList FileCommands::RecentFiles() {
  return QSettings().value("recent").toStringList();
}

void FileCommands::AskWhere(SaveKind kind, std::function<void()> then) {
  const bool take = kind == SaveKind::kReplay || kind == SaveKind::kSavedGame;
  QFileDialog* dialog =
      take ? NewFileDialog(shell_.window, "Save the take", "Replays (*.retake)")
           : NewFileDialog(shell_.window, "Save the scenario",
                           "Scenarios (*.json)");
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(take ? "retake" : "json");
  const v1::SessionStatus& status = shell_.editor.session.status();
  dialog->selectFile(FileStem(take ? status.scenario() + " " + status.take()
                                   : status.scenario(),
                              "-") +
                     (kind == SaveKind::kRescueCopy ? "-rescue" : ""));
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                   [this, kind, then = std::move(then)](const QString& path) {
                     Write(kind, path, false, then);
                   });
  dialog->open();
}

void FileCommands::Write(SaveKind kind, const QString& path, bool resimulate,
                         std::function<void()> then) {
  const auto done = [=, this,
                     then = std::move(then)](const absl::Status& status) {
    if (absl::IsFailedPrecondition(status) && !resimulate &&
        (kind == SaveKind::kReplay || kind == SaveKind::kSavedGame)) {
      return AskQuestion(shell_.window, "The take cannot be saved as it is.",
                         Sentence(MessageOf(status)),
                         {{"Re-simulate and save",
                           [=, this] { Write(kind, path, true, then); }}});
    }
    if (!status.ok()) return shell_.editor.remote.failed.Emit(status);
    NoteRecent(path);
    if (kind == SaveKind::kScenario) QSettings().setValue(PathKey(), path);
    shell_.editor.remarked.Emit("saved to " + path.toStdString());
    if (then) then();
  };
  model::Save(shell_.editor, kind, path.toStdString(), resimulate, done);
}

void FileCommands::AskToDiscard(const model::Source& source,
                                const absl::Status& refusal) {
  const auto try_again = [this, source] { Open(source); };
  std::vector<Answer> answers;
  if (shell_.editor.session.status().dirty()) {
    answers.push_back(
        {"Save the scenario", [this, try_again] { Save(try_again); }});
  } else {
    answers.push_back({"Export the take…", [this, try_again] {
                         AskWhere(SaveKind::kReplay, try_again);
                       }});
  }
  answers.push_back({"Discard", [this, source] { Open(source, true); }, true});
  AskQuestion(shell_.window, "Discard unsaved work?",
              Sentence(MessageOf(refusal)), answers);
}

void FileCommands::AskToOpen() {
  QFileDialog* dialog = NewFileDialog(shell_.window, "Open",
                                      "Scenarios, replays and 0 A.D. maps "
                                      "(*.json *.retake *.xml);;All files (*)");
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                   [this](const QString& path) { OpenFile(path); });
  dialog->open();
}

void FileCommands::AskForReplay() {
  QFileDialog* dialog = NewFileDialog(shell_.window, "Add a replay as a take",
                                      "Replays (*.retake);;All files (*)");
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                   [this](const QString& path) {
                     Open({.kind = model::Source::Kind::kFile,
                           .name = path.toStdString(),
                           .joining = v1::OpenRequest::JOINING_ALWAYS});
                   });
  dialog->open();
}

void FileCommands::ShowNoteIfAny() {
  shell_.editor.remote.Ask(
      "", [](const client::Client& server) { return server.ListTakes(); },
      [this](const absl::StatusOr<v1::TakeList>& list) {
        const auto noted = [](const v1::TakeSummary& take) {
          return take.current() && !take.note().empty();
        };
        if (list.ok() && std::ranges::any_of(list->takes(), noted))
          shell_.docks.Raise("note");
      });
}

// A session outlasts the window, and so does the name of its file.
QString FileCommands::PathKey() const {
  const client::ClientOptions& options = shell_.editor.options;
  return "files/" +
         QUrl::toPercentEncoding(Text(options.session + "@" + options.address));
}

}  // namespace retake::gui
