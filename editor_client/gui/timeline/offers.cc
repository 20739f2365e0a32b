#include "editor_client/gui/timeline/offers.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/timeline/looks.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

QPushButton* OfferButton(const Shell& shell, const std::string& id,
                         const QString& text, const QString& explanation,
                         bool primary = false) {
  QAction* action = shell.actions.Get("timeline." + id);
  auto* button = new QPushButton(text);
  button->setObjectName(text);
  button->setFocusPolicy(Qt::NoFocus);
  button->setProperty("primary", primary);
  QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
  const auto follow = [=] {
    button->setEnabled(action->isEnabled());
    button->setToolTip(action->toolTip() + AsToolTip(explanation));
  };
  QObject::connect(action, &QAction::changed, button, follow);
  follow();
  return button;
}

QWidget* RepairButtons(const Shell& shell) {
  auto* buttons = new QWidget;
  auto* row = new QHBoxLayout(buttons);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  row->addWidget(OfferButton(shell, "resimulate", "Re-simulate",
                             "Plays the recorded inputs again from the last "
                             "valid state. The take turns green.",
                             true));
  row->addWidget(OfferButton(
      shell, "by-hand", "Play on by hand",
      "Starts a new take at the last valid state, paused. This take stays."));
  row->addWidget(OfferButton(
      shell, "accept", "Accept",
      "Keeps the old states, amber, until an edit touches them again."));
  row->addSpacing(10);
  row->addWidget(PlainLabel("Accept this state"));
  row->addWidget(OfferButton(shell, "resimulate-here", "and re-simulate",
                             "Plays the recorded inputs again from the "
                             "playhead. What follows is amber."));
  row->addWidget(
      OfferButton(shell, "by-hand-here", "and play on",
                  "Starts a new, amber take at the playhead, paused."));
  return buttons;
}

std::pair<QString, QRgb> StandingOf(const model::Editor& editor) {
  const v1::SessionStatus& status = editor.session.status();
  if (status.take().empty()) return {"", ink::kQuiet};
  const QString take = Text(status.take()).simplified().left(32);
  if (!editor.session.testing()) return {take + " is closed", ink::kQuiet};
  if (status.detached()) {
    return {"Private playhead: only you see this moment, and cannot change it",
            kPrivateInk};
  }
  if (const auto& job = editor.remote.job(); job && job->total > 0) {
    return {Sentence(fmt::format("{}… {}%", job->label,
                                 100ULL * job->done / job->total)),
            ink::kAccent};
  }
  for (const auto worst :
       {v1::TICK_STATUS_INVALID, v1::TICK_STATUS_ACCEPTABLE}) {
    if (const v1::Range* range = model::FirstRangeAsBadAs(status, worst)) {
      return {QString("%1 is %2 from %3")
                  .arg(take, NameOf(worst).toLower(),
                       Text(ClockTime(range->from(), status.tick_ms()))),
              InkOf(worst)};
    }
  }
  return {take + " is valid", ink::kValid};
}

}  // namespace

Offers::Offers(Shell& shell)
    : editor_(shell.editor),
      standing_(PlainLabel()),
      repairs_(RepairButtons(shell)),
      rejoin_(OfferButton(shell, "private", "Return to the shared playhead",
                          "Edits, orders and playback wait until you do.",
                          true)),
      reopen_(OfferButton(shell, "reopen", "Reopen the take",
                          "Shows it, paused, on today's scenario.")) {
  standing_->setObjectName("timeline-standing");
  standing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  standing_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* row = new QHBoxLayout(this);
  row->setSizeConstraint(QLayout::SetNoConstraint);
  row->setContentsMargins(8, 0, 12, 0);
  row->setSpacing(10);
  row->addWidget(standing_, 1);
  for (QWidget* part : {repairs_, rejoin_, reopen_}) row->addWidget(part);
  // The timeline below must not jump when buttons come and go.
  setFixedHeight(repairs_->sizeHint().height());
  const auto show = [this](const auto&... /*news*/) { ShowStanding(); };
  editor_.session.changed.Subscribe(subscriptions_, show);
  editor_.remote.job_changed.Subscribe(subscriptions_, show);
  ShowStanding();
}

void Offers::ShowStanding() {
  const v1::SessionStatus& status = editor_.session.status();
  const bool testing = editor_.session.testing();
  repairs_->setVisible(
      testing && !status.detached() &&
      model::FirstRangeAsBadAs(status, v1::TICK_STATUS_ACCEPTABLE) != nullptr);
  rejoin_->setVisible(status.detached());
  reopen_->setVisible(!testing && !status.take().empty());
  const auto [text, colour] = StandingOf(editor_);
  if (text == standing_->text()) return;
  standing_->setText(text);
  standing_->setStyleSheet("color: " + QColor(colour).lighter(115).name());
}

}  // namespace retake::gui
