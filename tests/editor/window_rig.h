#ifndef TESTS_EDITOR_WINDOW_RIG_H_
#define TESTS_EDITOR_WINDOW_RIG_H_

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QTest>
#include <functional>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "editor_client/gui/main_window.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this
// name.
inline void PrintTo(const QString& text, std::ostream* stream) {
  *stream << '"' << text.toStdString() << '"';
}

namespace retake {

// Runs the event loop until `condition` holds. Throws, naming `what`, after 30
// s.
void Await(const std::string& what, const std::function<bool()>& condition);

// Keeps the editor's changes from going out until it is freed, or ends.
class SlowLink {
 public:
  explicit SlowLink(model::Remote& remote) {
    remote.Send([freed = freed_.get_future().share()](const auto& /*server*/) {
      freed.wait();
      return absl::OkStatus();
    });
  }

  void Free() { freed_.set_value(); }

 private:
  std::promise<void> freed_;
};

// The real window, on an X server of the test's own, and the ways in which a
// designer uses it.
class Desk {
 public:
  Desk(const std::string& address, const std::string& user);

  gui::MainWindow& window() { return *window_; }
  model::Editor& editor() { return window_->shell().editor; }
  const v1::SessionStatus& status() { return editor().session.status(); }
  QWidget& viewport();

  // By object name. Throws if there is none.
  template <typename Widget = QWidget>
  Widget& Find(const QString& name) {
    if (auto* found = window_->findChild<Widget*>(name)) return *found;
    throw std::runtime_error("no widget " + name.toStdString());
  }
  // The dialog that is open, once there is one.
  static QWidget& Dialog();
  // Brings a panel to the front.
  QWidget& Panel(const QString& id);
  bool Enabled(const std::string& command);

  // Gives the window the keyboard.
  void Activate();
  // To the widget that has the focus.
  void Press(QKeyCombination keys);
  void Type(const QString& text);
  // The visible button with this text, accessible name or command id.
  void ClickButton(const QString& name);

  // Searches the palette, and takes the first match.
  void ChooseTemplate(const QString& words);

  // Where a place on the ground is in the viewport.
  QPoint PixelOf(double x, double z);
  void ClickGround(double x, double z, Qt::MouseButton button = Qt::LeftButton,
                   Qt::KeyboardModifiers modifiers = {});
  // Presses at `from` and moves to `to`, leaving the button down.
  static void BeginDrag(QWidget& widget, QPoint from, QPoint to,
                        Qt::MouseButton button = Qt::LeftButton);
  static void Drag(QWidget& widget, QPoint from, QPoint to,
                   Qt::MouseButton button = Qt::LeftButton);

  // Waits until all that was sent has been answered, and shows.
  void Settle();
  void AwaitMode(v1::Mode mode);

  // Writes NAME.png to $RETAKE_SCREENSHOTS, if that is set.
  void Screenshot(const QString& name, QWidget* widget = nullptr);

 private:
  std::unique_ptr<gui::MainWindow> window_;
};

// A real server on a private socket.
class TestServer {
 protected:
  // With the built-in game, unless `game` is the command of another.
  explicit TestServer(std::string game = "");

  void StartServer();
  void KillServer();
  std::string File(const std::string& name) const {
    return folder_.path() / name;
  }
  std::string Address() const { return "unix:" + File("server.sock"); }
  // Another client, for setting the stage and for checking.
  client::Client Other(const std::string& user = "bo") const;

 private:
  std::string game_;
  TempDir folder_;
  std::unique_ptr<ServerProcess> server_;
};

// Ann's window on that server.
class WindowTest : public testing::Test, public TestServer, public Desk {
 protected:
  explicit WindowTest(std::string game = "")
      : TestServer(std::move(game)), Desk(Address(), "ann") {}

  // Both wait until the window shows it.
  void OpenExample(const std::string& name = "river-crossing");
  void OpenBlank(uint32_t tiles = 32);
};

}  // namespace retake

#endif  // TESTS_EDITOR_WINDOW_RIG_H_
