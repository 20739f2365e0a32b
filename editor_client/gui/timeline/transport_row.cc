#include "editor_client/gui/timeline/transport_row.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QTimer>
#include <algorithm>
#include <cmath>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/timeline/offers.h"
#include "editor_client/gui/timeline/timeline_bar.h"

namespace retake::gui {
namespace {

QString SpeedName(double speed) {
  if (std::isinf(speed)) return "Fastest";
  return speed < 1 ? QString("1/%1×").arg(1 / speed)
                   : QString("%1×").arg(speed);
}

}  // namespace

TransportRow::TransportRow(Shell& shell,
                           std::shared_ptr<model::Playhead> playhead)
    : shell_(shell),
      playhead_(std::move(playhead)),
      speed_(new QComboBox),
      time_(new QLineEdit),
      length_(HintLabel()) {
  speed_->setObjectName("timeline-speed");
  speed_->setToolTip("Speed of playback");
  speed_->setFocusPolicy(Qt::NoFocus);
  for (const double speed : model::kSpeeds) speed_->addItem(SpeedName(speed));
  connect(speed_, &QComboBox::activated, this,
          [this](int index) { playhead_->SetSpeed(index); });
  time_->setObjectName("timeline-time");
  time_->setToolTip("Type a time such as 1:30, a tick, or a marker's name");
  time_->setFocusPolicy(Qt::ClickFocus);
  time_->setAlignment(Qt::AlignRight);
  time_->setFixedWidth(fontMetrics().horizontalAdvance("0:00:00.0") + 14);
  time_->installEventFilter(this);
  connect(time_, &QLineEdit::returnPressed, this, [this] { GoToTypedTime(); });
  length_->setWordWrap(false);
  length_->setFixedWidth(time_->width());

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 2, 4, 2);
  row->setSpacing(0);
  const auto add_buttons = [&](std::initializer_list<std::string> ids) {
    for (const std::string& id : ids) {
      QToolButton* button = shell.actions.Button("timeline." + id);
      button->setIconSize({18, 18});
      row->addWidget(button);
    }
  };
  add_buttons(
      {"start", "back", "reverse", "halt", "playback", "forward", "end"});
  for (QWidget* part :
       std::initializer_list<QWidget*>{speed_, time_, length_}) {
    row->addSpacing(6);
    row->addWidget(part);
  }
  add_buttons({"marker", "private"});
  row->addWidget(new Offers(shell), 1);
  add_buttons({"zoom-out", "zoom-in", "fit"});

  const auto show = [this](const auto&... /*news*/) { ShowTime(); };
  playhead_->changed.Subscribe(subscriptions_, show);
  shell.editor.session.changed.Subscribe(subscriptions_, show);
  shell.editor.interrupted.Subscribe(subscriptions_, [this] {
    if (time_->hasFocus()) EndTyping();
  });
  ShowTime();
}

bool TransportRow::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::FocusIn) {
    // After the click has placed the cursor.
    QTimer::singleShot(0, time_, &QLineEdit::selectAll);
  } else if (event->type() == QEvent::FocusOut) {
    ShowTime();
  } else if (event->type() == QEvent::KeyPress &&
             static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    EndTyping();
    return true;
  }
  return false;
}

void TransportRow::ShowTime() {
  const model::SessionView& session = shell_.editor.session;
  const auto clock = [&session](Tick tick) {
    const QString time = Text(ClockTime(tick, session.status().tick_ms()));
    return time.contains('.') ? time : time + ".0";
  };
  speed_->setCurrentIndex(static_cast<int>(playhead_->speed()));
  time_->setEnabled(session.testing());
  length_->setText("/ " + clock(session.status().end_tick()));
  const QString now = clock(playhead_->tick());
  if (!time_->hasFocus() && time_->text() != now) time_->setText(now);
}

void TransportRow::GoToTypedTime() {
  const v1::SessionStatus& status = shell_.editor.session.status();
  const std::string typed = time_->text().trimmed().toStdString();
  const auto marker =
      std::ranges::find(status.markers(), typed, &v1::Marker::name);
  const absl::StatusOr<Tick> tick = marker != status.markers().end()
                                        ? marker->tick()
                                        : ParseTime(typed, status.tick_ms());
  if (!tick.ok()) {
    time_->selectAll();
    return shell_.editor.remote.failed.Emit(tick.status());
  }
  playhead_->MoveTo(*tick);
  EndTyping();
}

void TransportRow::EndTyping() {
  time_->clearFocus();
  FocusViewport(shell_);
  ShowTime();
}

}  // namespace retake::gui
