#include "tests/editor/window_rig.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QLineEdit>
#include <QSettings>
#include <QToolButton>
#include <csignal>
#include <cstdlib>

#include "editor_client/gui/application.h"

namespace retake {
namespace {

class Display final : public testing::Environment {
 public:
  void SetUp() override {
    x_server_ = std::make_unique<Process>(
        std::vector<std::string>{RETAKE_XVFB, "-displayfd", "2", "-nolisten",
                                 "tcp", "-screen", "0", "3400x2000x24"});
    const QRegularExpression number(R"(^(\d+)\n)",
                                    QRegularExpression::MultilineOption);
    QString display;
    WaitUntil("Xvfb", [&] {
      display =
          number.match(QString::fromStdString(x_server_->Errors())).captured(1);
      return !display.isEmpty();
    });
    qputenv("DISPLAY", (":" + display).toUtf8());
    qputenv("QT_QPA_PLATFORM", "xcb");
    for (const char* folder :
         {"XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME"}) {
      qputenv(folder, home_.emplace_back().path().c_str());
    }
    application_ = gui::StartApplication(/*debug_context=*/true);
  }

  void TearDown() override {
    application_.reset();
    x_server_->Signal(SIGTERM);
    x_server_->Wait();
    home_.clear();
  }

 private:
  std::deque<TempDir> home_;
  std::unique_ptr<Process> x_server_;
  std::unique_ptr<QApplication> application_;
};

const auto* const kDisplay = testing::AddGlobalTestEnvironment(new Display);

bool IsNamed(const QAbstractButton& button, const QString& name) {
  const auto* tool = qobject_cast<const QToolButton*>(&button);
  return button.text().remove('&') == name || button.accessibleName() == name ||
         (tool != nullptr && tool->defaultAction() != nullptr &&
          tool->defaultAction()->objectName() == name);
}

}  // namespace

void Await(const std::string& what, const std::function<bool()>& condition) {
  const QDeadlineTimer deadline(std::chrono::seconds(30));
  while (!condition()) {
    if (deadline.hasExpired())
      throw std::runtime_error("waited in vain for " + what);
    QTest::qWait(2);
  }
}

Desk::Desk(const std::string& address, const std::string& user)
    : window_(std::make_unique<gui::MainWindow>(
          client::ClientOptions{.address = address, .user = user})) {
  window_->show();
  Activate();
  Await("the server",
        [this] { return editor().session.link() != model::Link::kNone; });
}

QWidget& Desk::viewport() {
  return *window_->findChild<QMainWindow*>()->centralWidget();
}

QWidget& Desk::Dialog() {
  Await("a dialog",
        [] { return QApplication::activeModalWidget() != nullptr; });
  QWidget& dialog = *QApplication::activeModalWidget();
  dialog.activateWindow();
  Await("its focus", [&dialog] { return dialog.isActiveWindow(); });
  return dialog;
}

QWidget& Desk::Panel(const QString& id) {
  window_->shell().docks.Raise(id);
  QTest::qWait(1);
  return Find(id);
}

bool Desk::Enabled(const std::string& command) {
  return window_->shell().actions.Get(command)->isEnabled();
}

void Desk::Activate() {
  Await("the focus", [this] {
    window_->activateWindow();
    return QApplication::activeWindow() == window_.get();
  });
}

void Desk::Press(QKeyCombination keys) {
  if (QApplication::activeModalWidget() == nullptr &&
      QApplication::activePopupWidget() == nullptr) {
    Activate();
  }
  QTest::keyClick(static_cast<QWidget*>(nullptr), keys.key(),
                  keys.keyboardModifiers());
}

void Desk::Type(const QString& text) {
  if (QApplication::activeModalWidget() == nullptr) Activate();
  QTest::keyClicks(QApplication::focusWidget(), text);
}

void Desk::ClickButton(const QString& name) {
  QAbstractButton* found = nullptr;
  Await("the button " + name.toStdString(), [&] {
    QWidget* modal = QApplication::activeModalWidget();
    for (auto* button : (modal != nullptr ? modal : window_.get())
                            ->findChildren<QAbstractButton*>()) {
      if (button->isVisible() && button->isEnabled() && IsNamed(*button, name))
        found = button;
    }
    return found != nullptr;
  });
  QTest::mouseClick(found, Qt::LeftButton, {}, QPoint(8, found->height() / 2));
}

void Desk::ChooseTemplate(const QString& words) {
  Panel("tools");
  auto& search = Find<QLineEdit>("palette-search");
  search.setFocus();
  search.clear();
  Type(words);
  Press(Qt::Key_Return);
}

QPoint Desk::PixelOf(double x, double z) {
  const glm::vec2 pixel =
      editor()
          .camera.ToScreen({x, editor().session.GroundHeight(x, z), z})
          .value();
  return QPointF(pixel.x, pixel.y).toPoint();
}

void Desk::ClickGround(double x, double z, Qt::MouseButton button,
                       Qt::KeyboardModifiers modifiers) {
  QTest::mouseClick(&viewport(), button, modifiers, PixelOf(x, z));
}

void Desk::BeginDrag(QWidget& widget, QPoint from, QPoint to,
                     Qt::MouseButton button) {
  constexpr int kSteps = 8;
  QTest::mousePress(&widget, button, {}, from);
  for (int step = 1; step <= kSteps; ++step) {
    const QPoint at = from + (to - from) * step / kSteps;
    QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at),
                     Qt::NoButton, button, {});
    QApplication::sendEvent(&widget, &move);
  }
}

void Desk::Drag(QWidget& widget, QPoint from, QPoint to,
                Qt::MouseButton button) {
  BeginDrag(widget, from, to, button);
  QTest::mouseRelease(&widget, button, {}, to);
}

void Desk::Settle() {
  model::Remote& remote = editor().remote;
  Await("the answers",
        [&remote] { return !remote.changes_pending() && !remote.job(); });
  const auto asked = std::make_shared<std::optional<v1::SessionStatus>>();
  remote.Ask(
      "settle", [](const client::Client& server) { return server.GetStatus(); },
      [asked](const absl::StatusOr<v1::SessionStatus>& now) {
        *asked = Must(now);
      });
  Await("the frame", [&] {
    if (!*asked || !editor().session.open()) return false;
    const v1::SessionStatus& now = **asked;
    const bool running =
        now.mode() == v1::MODE_PLAY || now.mode() == v1::MODE_PLAYBACK;
    return status().last_change() >= now.last_change() &&
           !status().has_transition() &&
           editor().outline.revision() >= now.revision() &&
           (running || status().tick() == now.tick());
  });
  QTest::qWait(1);
}

void Desk::AwaitMode(v1::Mode mode) {
  Await("the mode " + v1::Mode_Name(mode), [&] {
    return status().mode() == mode && !status().has_transition() &&
           editor().mode_changes_pending == 0;
  });
}

void Desk::Screenshot(const QString& name, QWidget* widget) {
  const QString folder = qEnvironmentVariable("RETAKE_SCREENSHOTS");
  if (folder.isEmpty()) return;
  QTest::qWait(400);
  ASSERT_TRUE((widget != nullptr ? widget : window_.get())
                  ->grab()
                  .save(folder + "/" + name + ".png"));
}

TestServer::TestServer(std::string game) : game_(std::move(game)) {
  QSettings().clear();
  StartServer();
}

void TestServer::StartServer() {
  std::vector<std::string> arguments = {"--data", File("data"), "--listen",
                                        Address()};
  if (!game_.empty()) arguments.push_back("--game=" + game_);
  server_ = std::make_unique<ServerProcess>(std::move(arguments));
}

void TestServer::KillServer() {
  server_->Signal(SIGKILL);
  server_->Wait();
}

client::Client TestServer::Other(const std::string& user) const {
  return Must(client::Client::Connect({.address = Address(), .user = user}));
}

void WindowTest::OpenExample(const std::string& name) {
  model::Open(editor(), {model::Source::Kind::kExample, name}, true,
              [](const absl::Status& opened) { Must(opened); });
  Settle();
}

void WindowTest::OpenBlank(uint32_t tiles) {
  model::Open(editor(), {model::Source::Kind::kBlank, "", tiles, 2}, true,
              [](const absl::Status& opened) { Must(opened); });
  Settle();
}

}  // namespace retake
