#include "editor_client/gui/main_window.h"

#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTimer>
#include <utility>

#include "editor_client/gui/files/connect_dialog.h"
#include "editor_client/gui/files/start_screen.h"
#include "editor_client/gui/modes/banners.h"
#include "editor_client/gui/modes/mode_bar.h"
#include "editor_client/gui/modes/mode_commands.h"
#include "editor_client/gui/modes/recovery_screen.h"
#include "editor_client/gui/modes/status_strip.h"
#include "editor_client/gui/shell/menus.h"
#include "editor_client/gui/shell/question.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

// Rises when the panels change so much that a saved layout no longer fits.
constexpr int kLayoutVersion = 2;

QString DroppedFile(const QMimeData& dropped) {
  return dropped.urls().size() == 1 ? dropped.urls().front().toLocalFile() : "";
}

}  // namespace

MainWindow::MainWindow(client::ClientOptions options,
                       std::optional<model::Source> first)
    : editor_([this](std::function<void()> work) {
        QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
      }) {
  AddWindowCommands();
  AddModeCommands(shell_);
  bench_->setWindowFlags(Qt::Widget);
  bench_->setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  bench_->setCentralWidget(MakeViewport(shell_));
  AddMinimap(shell_);
  AddFormPanels(shell_);
  AddTimelinePanels(shell_);
  AddListPanels(shell_);
  start_ = new StartScreen(shell_, files_);
  recovery_ = new RecoveryScreen(shell_, files_);
  screens_->addWidget(start_);
  screens_->addWidget(recovery_);
  screens_->addWidget(bench_);
  setCentralWidget(screens_);
  new Banners(shell_, *this, *bench_->centralWidget());
  addToolBar(new ModeBar(shell_));
  setStatusBar(new StatusStrip(shell_));
  FillMenus(shell_, *menuBar());
  setAcceptDrops(true);
  resize(QSize(1600, 950).boundedTo(screen()->availableSize()));
  restoreGeometry(QSettings().value("geometry").toByteArray());

  editor_.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& old) {
        if (old.status.epoch() != editor_.session.status().epoch())
          start_wanted_ = false;
        ShowScreen();
      });
  editor_.connected.Subscribe(subscriptions_, [this, first]() mutable {
    if (first) files_.Open(*std::exchange(first, std::nullopt));
  });
  editor_.Connect(std::move(options));
}

// The panels refer to the members, so they go first.
MainWindow::~MainWindow() {
  editor_.Disconnect();
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::AddWindowCommands() {
  actions_.Add({.id = "file.connect",
                .text = "Connect to a server…",
                .menu = "File/session",
                .keys = {Qt::CTRL | Qt::Key_K},
                .run = [this] { AskToConnect(shell_); }});
  actions_.Add({.id = "file.start",
                .text = "Start screen and examples",
                .menu = "File/session",
                .checked = [this] { return start_wanted_; },
                .run =
                    [this] {
                      start_wanted_ = !start_wanted_;
                      ShowScreen();
                    }});
  actions_.Add({.id = "file.quit",
                .text = "Quit",
                .menu = "File/quit",
                .keys = {Qt::CTRL | Qt::Key_Q},
                .run = [this] { close(); }});
}

void MainWindow::ShowScreen() {
  const v1::SessionStatus& status = editor_.session.status();
  const bool open = editor_.session.open();
  setWindowTitle(open ? Text(status.scenario()) + (status.dirty() ? "*" : "") +
                            " – Retake"
                      : "Retake");
  QWidget* wanted = status.mode() == v1::MODE_RECOVERY ? recovery_ : bench_;
  if (!open || start_wanted_) wanted = start_;
  if (wanted == screens_->currentWidget()) return;
  screens_->setCurrentWidget(wanted);
  if (wanted != bench_) return;
  if (!std::exchange(arranged_, true)) {
    docks_.Arrange();
    bench_->restoreState(QSettings().value("layout").toByteArray(),
                         kLayoutVersion);
  }
  bench_->centralWidget()->setFocus();
}

void MainWindow::CloseNow() {
  may_close_ = true;
  close();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const v1::SessionStatus& status = editor_.session.status();
  const auto close_now = [this] { CloseNow(); };
  event->ignore();
  const int refused = may_close_ ? 0 : editor_.FinishTyping();
  if (!may_close_ && editor_.Busy()) {
    // A change is answered in a moment, and the status then says what is
    // unsaved.
    if (patience_-- > 0) return QTimer::singleShot(50, this, &QWidget::close);
    patience_ = kPatience;
    return AskQuestion(*this, "Quit before the server has answered?",
                       "What you last asked for may be lost.",
                       {{"Quit", close_now, true}});
  }
  patience_ = kPatience;
  if (refused > 0) {
    return AskQuestion(*this, "Quit, and lose what was refused?",
                       "A field holds text that is not in the scenario.",
                       {{"Quit", close_now, true}});
  }
  if (!may_close_ && status.dirty() && status.role() != v1::ROLE_VIEWER) {
    return AskQuestion(
        *this, "Save the scenario to a file?",
        "Either way the session keeps your work, and shows it the next time.",
        {{"Save", [this, close_now] { files_.Save(close_now); }},
         {"Quit without saving", close_now, true}});
  }
  QSettings().setValue("geometry", saveGeometry());
  if (arranged_)
    QSettings().setValue("layout", bench_->saveState(kLayoutVersion));
  event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (actions_.Get("file.open")->isEnabled() &&
      !DroppedFile(*event->mimeData()).isEmpty()) {
    event->acceptProposedAction();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  files_.OpenFile(DroppedFile(*event->mimeData()));
}

}  // namespace retake::gui
