#include <QElapsedTimer>
#include <QMouseEvent>
#include <QStatusBar>
#include <QTimer>
#include <cmath>
#include <optional>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/viewport/hud.h"
#include "editor_client/gui/viewport/tools_panel.h"
#include "editor_client/gui/viewport/viewport_commands.h"
#include "editor_client/model/tools/input_router.h"

namespace retake::gui {
namespace {

constexpr int kBusyMilliseconds = 16;
constexpr int kIdleMilliseconds = 80;

tools::Pointer PointerOf(const QSinglePointEvent& event) {
  const Qt::KeyboardModifiers keys = event.modifiers();
  return {{event.position().x(), event.position().y()},
          keys.testFlag(Qt::ShiftModifier),
          keys.testFlag(Qt::ControlModifier),
          keys.testFlag(Qt::AltModifier),
          event.type() == QEvent::MouseButtonDblClick};
}

std::optional<tools::Button> ButtonOf(const QMouseEvent& event) {
  if (event.button() == Qt::LeftButton) return tools::Button::kLeft;
  if (event.button() == Qt::MiddleButton) return tools::Button::kMiddle;
  if (event.button() == Qt::RightButton) return tools::Button::kRight;
  return std::nullopt;
}

std::optional<tools::CameraKey> CameraKeyOf(const QKeyEvent& event) {
  switch (event.key()) {
    case Qt::Key_Left:
      return tools::CameraKey::kLeft;
    case Qt::Key_Right:
      return tools::CameraKey::kRight;
    case Qt::Key_Up:
      return tools::CameraKey::kAhead;
    case Qt::Key_Down:
      return tools::CameraKey::kBack;
    case Qt::Key_Q:
      return tools::CameraKey::kTurnLeft;
    case Qt::Key_E:
      return tools::CameraKey::kTurnRight;
    default:
      return std::nullopt;
  }
}

// Keeps the router for as long as the commands, which outlive the widgets.
struct RouterKeeper final : QObject {
  explicit RouterKeeper(Shell& shell)
      : QObject(&shell.actions), router(shell.editor) {
    const auto refresh = [&actions = shell.actions] { actions.Refresh(); };
    router.options().tool.changed.Subscribe(subscriptions, refresh);
    router.director().follows_recording.changed.Subscribe(subscriptions,
                                                          refresh);
    shell.editor.player.changed.Subscribe(subscriptions, refresh);
    shell.editor.game.changed.Subscribe(subscriptions, refresh);
  }

  tools::InputRouter router;
  model::Subscriptions subscriptions;
};

// Holds the scene's view and the HUD, and hands its input to the router.
class InputSurface final : public QWidget {
 public:
  InputSurface(Shell& shell, tools::InputRouter& router)
      : editor_(shell.editor), router_(router), view_(MakeSceneView(shell)) {
    setObjectName("viewport");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    view_->setParent(this);
    view_->setAttribute(Qt::WA_TransparentForMouseEvents);
    view_->setFocusPolicy(Qt::NoFocus);
    new Hud(shell, router, *this);
    router.hint.changed.Subscribe(subscriptions_, [this, &shell] {
      if (auto* bar = shell.window.findChild<QStatusBar*>(
              {}, Qt::FindDirectChildrenOnly)) {
        bar->showMessage(Text(router_.hint.get()));
      }
    });
    connect(&timer_, &QTimer::timeout, this, [this] { Advance(); });
    timer_.start(kIdleMilliseconds);
    clock_.start();
  }

 protected:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::NativeGesture) {
      const auto& pinch = *static_cast<QNativeGestureEvent*>(event);
      if (pinch.gestureType() == Qt::ZoomNativeGesture) {
        router_.Zoom(PointerOf(pinch).pixel, std::exp(-pinch.value()));
        return true;
      }
    }
    const bool handled = QWidget::event(event);
    if (event->isInputEvent()) Pace();
    return handled;
  }

  void resizeEvent(QResizeEvent* /*event*/) override {
    view_->setGeometry(rect());
    editor_.camera.SetViewport({width(), height()});
  }

  void mousePressEvent(QMouseEvent* event) override {
    setFocus(Qt::MouseFocusReason);
    if (const auto button = ButtonOf(*event)) {
      router_.Press(*button, PointerOf(*event));
    }
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    router_.Move(PointerOf(*event));
  }
  void mouseReleaseEvent(QMouseEvent* event) override {
    if (const auto button = ButtonOf(*event)) {
      router_.Release(*button, PointerOf(*event));
    }
  }
  void leaveEvent(QEvent* /*event*/) override { router_.Leave(); }
  void wheelEvent(QWheelEvent* event) override {
    // A wheel's notch is 120, and a trackpad sends parts of one.
    router_.Zoom(PointerOf(*event).pixel,
                 std::pow(0.85, event->angleDelta().y() / 120.0));
  }

  void keyPressEvent(QKeyEvent* event) override {
    const int digit = event->key() - Qt::Key_0;
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    if (event->isAutoRepeat()) return;
    if (const auto key = CameraKeyOf(*event); key && !control) {
      router_.SetKey(*key, true);
    } else if (event->key() == Qt::Key_Escape) {
      router_.Escape();
    } else if (digit < 0 || digit > 9 ||
               editor_.route.get() != v1::INPUT_ROUTE_GAME) {
      event->ignore();
    } else if (control) {
      router_.game().StoreGroup(digit);
    } else {
      router_.game().RecallGroup(digit);
    }
  }
  void keyReleaseEvent(QKeyEvent* event) override {
    if (const auto key = CameraKeyOf(*event); key && !event->isAutoRepeat()) {
      router_.SetKey(*key, false);
    }
  }
  void focusOutEvent(QFocusEvent* /*event*/) override { router_.Drop(); }

 private:
  void Advance() {
    // A stall must not throw the camera across the map.
    constexpr float kLongestStep = 0.25F;
    router_.Advance(std::min(clock_.restart() / 1000.0F, kLongestStep));
    Pace();
  }

  void Pace() {
    const int wanted =
        router_.animating() ? kBusyMilliseconds : kIdleMilliseconds;
    if (timer_.interval() == wanted) return;
    timer_.start(wanted);
    clock_.restart();
  }

  model::Editor& editor_;
  tools::InputRouter& router_;
  QWidget* view_;
  QTimer timer_;
  QElapsedTimer clock_;
  model::Subscriptions subscriptions_;
};

}  // namespace

QWidget* MakeViewport(Shell& shell) {
  tools::InputRouter& router = (new RouterKeeper(shell))->router;
  AddViewportCommands(shell, router);
  shell.docks.Add("tools", "Tools", DockPlace::kLeftTop,
                  new ToolsPanel(shell, router.options()));
  return new InputSurface(shell, router);
}

}  // namespace retake::gui
