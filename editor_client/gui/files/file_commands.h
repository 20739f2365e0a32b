#ifndef EDITOR_CLIENT_GUI_FILES_FILE_COMMANDS_H_
#define EDITOR_CLIENT_GUI_FILES_FILE_COMMANDS_H_

#include <QMenu>
#include <QStringList>
#include <functional>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/files.h"

namespace retake::gui {

// New, open, save and export, with the questions that they raise.
class FileCommands {
 public:
  explicit FileCommands(Shell& shell);

  // Asks first, if that would lose unsaved work.
  void Open(const model::Source& source, bool force = false);
  void OpenFile(const QString& path);
  // To the scenario's file, asking for one if it has none. `then` follows a
  // success.
  void Save(std::function<void()> then = {});
  void SaveRescueCopy();

  // Newest first.
  static QStringList RecentFiles();

 private:
  void AskWhere(model::SaveKind kind, std::function<void()> then = {});
  void Write(model::SaveKind kind, const QString& path, bool resimulate,
             std::function<void()> then);
  void AskToDiscard(const model::Source& source, const absl::Status& refusal);
  void AskToOpen();
  void AskForReplay();
  void ShowNoteIfAny();
  QString PathKey() const;

  Shell& shell_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FILES_FILE_COMMANDS_H_
