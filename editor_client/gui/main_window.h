#ifndef EDITOR_CLIENT_GUI_MAIN_WINDOW_H_
#define EDITOR_CLIENT_GUI_MAIN_WINDOW_H_

#include <QMainWindow>
#include <QStackedWidget>
#include <optional>

#include "editor_client/gui/files/file_commands.h"
#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Arranges the bars, screens and panels round one editor.
class MainWindow : public QMainWindow {
 public:
  // Opens `first`, if it is given, once the server answers.
  explicit MainWindow(client::ClientOptions options,
                      std::optional<model::Source> first = std::nullopt);
  ~MainWindow() override;

  Shell& shell() { return shell_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void AddWindowCommands();
  void ShowScreen();
  void CloseNow();

  model::Editor editor_;
  // The viewport, with the panels round it.
  QMainWindow* bench_ = new QMainWindow;
  Actions actions_{editor_, *this};
  Docks docks_{*bench_};
  Shell shell_{editor_, actions_, docks_, *this};
  FileCommands files_{shell_};
  QStackedWidget* screens_ = new QStackedWidget;
  QWidget* start_ = nullptr;
  QWidget* recovery_ = nullptr;
  bool start_wanted_ = false;
  bool arranged_ = false;
  bool may_close_ = false;
  // Times that closing waits for an answer before it asks.
  static constexpr int kPatience = 20;
  int patience_ = kPatience;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MAIN_WINDOW_H_
