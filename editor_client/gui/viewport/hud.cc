#include "editor_client/gui/viewport/hud.h"

#include <QEvent>
#include <algorithm>

#include "common/declarations.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/viewport/side_chooser.h"

namespace retake::gui {
namespace {

constexpr int kHudMargin = 6;
constexpr int kMessagesShown = 4;
constexpr int kLongestReadoutPixels = 160;
constexpr uint64_t kMessageMilliseconds = 20'000;
constexpr const char* kGlass =
    "background: rgba(20, 22, 26, 205); border-radius: 5px;";

struct HudFigure {
  const char* name;
  QRgb colour;
  const char* shapes;
};
constexpr std::array<HudFigure, 5> kHudFigures = {{
    {"Food", 0xffef7f6e,
     "<path d='M12 8C3 3 2 21 12 20c10 1 9-17 0-12zM12 8c0-3 1-4 3-5'/>"},
    {"Wood", 0xff8fc46a, "<path d='M12 3l7 13H5zM12 16v5'/>"},
    {"Stone", 0xffb9bec7, "<path d='M3 19l3-10 7-4 6 5 2 9zM13 5l-1 8 9 6'/>"},
    {"Metal", 0xfff0c95a, "<path d='M3 18l3-9h12l3 9zM9 13h6'/>"},
    {"Population", 0xff8ab8ff,
     "<circle cx='12' cy='7' r='3.5'/><path d='M5 21c0-10 14-10 14 0z'/>"},
}};

bool IsFor(uint32_t addressee, uint32_t player) {
  return addressee == 0 || addressee == player;
}

QString ObjectivesText(const v1::Gui& gui, uint32_t player) {
  QStringList lines;
  for (const v1::Gui::Objective& objective : gui.objectives()) {
    if (!IsFor(objective.player(), player)) continue;
    QString mark = "○  ";
    if (objective.state() == v1::OBJECTIVE_STATE_DONE) mark = "✓  ";
    if (objective.state() == v1::OBJECTIVE_STATE_FAILED) mark = "✗  ";
    lines << mark + Text(objective.text());
  }
  return lines.join('\n');
}

QString MessagesText(const v1::Gui& gui, uint32_t player,
                     const v1::SessionStatus& status) {
  QStringList lines;
  for (const v1::Gui::Message& message : gui.messages()) {
    const uint64_t age =
        status.tick() - std::min(status.tick(), message.tick());
    if (IsFor(message.player(), player) &&
        age * status.tick_ms() < kMessageMilliseconds) {
      lines << Text(message.text());
    }
  }
  return lines.last(std::min<qsizetype>(lines.size(), kMessagesShown))
      .join('\n');
}

void ShowNote(QLabel& note, const QString& text) {
  note.setText(text);
  note.setVisible(!text.isEmpty());
}

// As narrow as its text allows, and wrapped beyond `widest`.
void FitNote(QLabel& note, int widest) {
  const int width = std::min(
      widest, note.fontMetrics().size(0, note.text()).width() + 4 * kHudMargin);
  note.resize(width, note.heightForWidth(width));
}

}  // namespace

Hud::Hud(Shell& shell, tools::InputRouter& router, QWidget& viewport)
    : QObject(&viewport),
      editor_(shell.editor),
      router_(router),
      viewport_(viewport) {
  for (QWidget*& band : letterbox_) {
    band = new QWidget(&viewport);
    band->setObjectName("letterbox");
    band->setStyleSheet("background: black");
    band->setAttribute(Qt::WA_TransparentForMouseEvents);
  }
  track_ = MakeNote("track");
  objectives_ = MakeNote("objectives");
  messages_ = MakeNote("messages");
  fate_ = MakeNote("fate");
  fate_->setWordWrap(false);
  fate_->setStyleSheet(QString(kGlass) +
                       "font-size: 34px; font-weight: bold; padding: 8px 36px");
  bar_ = MakeBar(shell);
  card_ = new CommandCard(shell, router);
  for (QWidget* part : std::initializer_list<QWidget*>{bar_, card_}) {
    part->setParent(&viewport);
    part->setAttribute(Qt::WA_NoMousePropagation);
    part->setStyleSheet(QString("#%1 { %2 }").arg(part->objectName(), kGlass));
  }
  const auto refresh = [this](const auto&... /*news*/) { Refresh(); };
  editor_.session.changed.Subscribe(subscriptions_, refresh);
  editor_.selection.changed.Subscribe(subscriptions_, refresh);
  editor_.player.changed.Subscribe(subscriptions_, refresh);
  editor_.route.changed.Subscribe(subscriptions_, refresh);
  editor_.outline.settings_changed.Subscribe(subscriptions_, refresh);
  editor_.game.changed.Subscribe(subscriptions_, refresh);
  router.director().in_cinematic.changed.Subscribe(subscriptions_, refresh);
  viewport.installEventFilter(this);
  Refresh();
}

bool Hud::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) Arrange();
  return false;
}

QWidget* Hud::MakeBar(Shell& shell) {
  auto* bar = new QFrame;
  bar->setObjectName("hud-bar");
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(4, 3, 4, 3);
  row->setSpacing(4);
  auto* player =
      new SideChooser(editor_, editor_.player, /*with_nature=*/false);
  player->setObjectName("playing-as");
  player->setToolTip("The player whom you give orders for");
  row->addWidget(player);
  economy_ = new QWidget;
  auto* stocks = new QHBoxLayout(economy_);
  stocks->setContentsMargins({});
  stocks->setSpacing(4);
  row->addWidget(economy_);
  readouts_ = new QHBoxLayout;
  row->addLayout(readouts_);
  for (size_t i = 0; i < figures_.size(); ++i) {
    const HudFigure& figure = kHudFigures[i];
    auto* icon = new QLabel;
    icon->setPixmap(LineIcon(figure.shapes, figure.colour).pixmap(64, 64));
    icon->setScaledContents(true);
    icon->setFixedSize(16, 16);
    figures_[i] = PlainLabel();
    figures_[i]->setObjectName(QString(figure.name).toLower());
    figures_[i]->setMinimumWidth(36);
    stocks->addSpacing(4);
    for (QLabel* part : {icon, figures_[i]}) {
      part->setToolTip(figure.name);
      stocks->addWidget(part);
    }
  }
  follow_ =
      shell.actions.Button("view.follow-recording", Qt::ToolButtonTextOnly);
  row->addWidget(follow_);
  return bar;
}

QLabel* Hud::MakeNote(const QString& name) {
  QLabel* note = PlainLabel({}, &viewport_);
  note->setObjectName(name);
  note->setWordWrap(true);
  note->setAttribute(Qt::WA_TransparentForMouseEvents);
  note->setStyleSheet(QString(kGlass) + "padding: 5px 6px");
  return note;
}

void Hud::Refresh() {
  const v1::SessionStatus& status = editor_.session.status();
  const v1::Scene* scene = editor_.session.scene();
  const bool testing = scene != nullptr && editor_.session.testing();
  const bool watching = testing && status.mode() != v1::MODE_EDIT;
  const bool cinematic = router_.director().in_cinematic.get();
  const v1::Overlay& overlay =
      testing ? scene->overlay() : v1::Overlay::default_instance();
  const v1::Gui& gui = watching ? overlay.gui() : v1::Gui::default_instance();
  const uint32_t player = editor_.player.get();
  for (QWidget* band : letterbox_) band->setVisible(cinematic);
  bar_->setVisible(testing && !cinematic);
  follow_->setVisible(watching && status.tick() < status.end_tick());
  ShowStanding(overlay);
  ShowReadouts(overlay.gui());
  if (!watching) fate_->hide();
  ShowNote(*objectives_, cinematic ? "" : ObjectivesText(gui, player));
  ShowNote(*messages_, MessagesText(gui, player, status));
  QString track = gui.has_music() ? "♪ " + Text(gui.music().name()) : "";
  ShowNote(*track_, cinematic ? "Escape leaves the cinematic" : track);
  const bool commanding =
      !cinematic && editor_.route.get() == v1::INPUT_ROUTE_GAME;
  if (commanding) card_->Refresh();
  card_->setVisible(commanding && !card_->empty());
  if (testing) Arrange();
}

void Hud::ShowStanding(const v1::Overlay& overlay) {
  economy_->setVisible(HasEconomy(editor_.game.info()));
  const v1::Resources& stock = tools::CurrentPlayer(editor_).resources();
  const std::array amounts = {stock.food(), stock.wood(), stock.stone(),
                              stock.metal()};
  for (size_t i = 0; i < amounts.size(); ++i) {
    figures_[i]->setText(QString::number(amounts[i]));
  }
  const auto found = overlay.standings().find(editor_.player.get());
  const v1::Standing& standing = found != overlay.standings().end()
                                     ? found->second
                                     : v1::Standing::default_instance();
  figures_.back()->setText(Text(fmt::format("{} / {}", standing.population(),
                                            standing.population_limit())));
  fate_->setText(standing.fate() == v1::FATE_WON ? "Victory" : "Defeat");
  fate_->setVisible(standing.fate() != v1::FATE_PLAYING);
}

void Hud::ShowReadouts(const v1::Gui& gui) {
  int used = 0;
  const auto show = [&](const std::string& text, const QString& name) {
    if (used == readouts_->count()) {
      QLabel* added = PlainLabel();
      added->setStyleSheet(
          used % 2 == 0
              ? "padding-left: 6px; color: " + QColor(ink::kQuiet).name()
              : QString("font-weight: bold; padding-right: 4px"));
      readouts_->addWidget(added);
    }
    auto& label = *static_cast<QLabel*>(readouts_->itemAt(used++)->widget());
    label.setObjectName(name);
    label.setText(label.fontMetrics().elidedText(
        Text(text).simplified(), Qt::ElideRight, kLongestReadoutPixels));
    label.show();
  };
  for (const v1::Gui::Readout& readout : gui.readouts()) {
    if (!IsFor(readout.player(), editor_.player.get())) continue;
    show(readout.label(), {});
    show(readout.value(), "readout." + Text(readout.label()));
  }
  while (used < readouts_->count()) readouts_->itemAt(used++)->widget()->hide();
}

void Hud::Arrange() {
  const int width = viewport_.width();
  const int height = viewport_.height();
  const int band = height / 10;
  letterbox_[0]->setGeometry(0, 0, width, band);
  letterbox_[1]->setGeometry(0, height - band, width, band);
  for (QWidget* part : std::initializer_list<QWidget*>{bar_, card_, fate_}) {
    part->adjustSize();
  }
  const int beside_card = card_->isHidden() ? width : width - card_->width();
  FitNote(*track_, width / 4);
  FitNote(*objectives_, width / 3);
  FitNote(*messages_, std::max(beside_card - 3 * kHudMargin, 120));
  bar_->move(kHudMargin, kHudMargin);
  const int track_left = width - track_->width() - kHudMargin;
  const int under_bar = bar_->height() + 2 * kHudMargin;
  const bool crowded =
      !bar_->isHidden() && track_left < bar_->width() + 2 * kHudMargin;
  track_->move(track_left, crowded ? under_bar : kHudMargin);
  objectives_->move(kHudMargin, under_bar);
  messages_->move(kHudMargin, height - messages_->height() - kHudMargin);
  card_->move(width - card_->width() - kHudMargin,
              height - card_->height() - kHudMargin);
  fate_->move((width - fate_->width()) / 2, height / 4);
}

}  // namespace retake::gui
