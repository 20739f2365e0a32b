#include "editor_client/gui/viewport/command_card.h"

#include <QGuiApplication>
#include <QPushButton>
#include <map>
#include <tuple>

#include "common/declarations.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr QSize kOfferSize = {140, 36};
constexpr int kMostKindsNamed = 3;

struct OfferFace {
  QString text;
  QString tip;
  // Whether the player seems to lack something. The server has the last word.
  bool doubtful = false;
};

OfferFace FaceOf(const tools::Offer& offer, const v1::Resources& stock) {
  OfferFace face;
  QStringList costs;
  QStringList lacks;
  for (const auto& [name, cost, held] :
       {std::tuple("food", offer.cost.food(), stock.food()),
        {"wood", offer.cost.wood(), stock.wood()},
        {"stone", offer.cost.stone(), stock.stone()},
        {"metal", offer.cost.metal(), stock.metal()}}) {
    if (cost > 0) costs << Text(fmt::format("{} {}", cost, name));
    if (cost > held) lacks << QString("more ") + name;
  }
  for (const std::string& title : offer.lacks) lacks << Text(title);
  const QString price = costs.isEmpty() ? "free" : costs.join(", ");
  const std::map<tools::Offer::Kind, QString> verbs = {
      {tools::Offer::Kind::kBuild, "Build "},
      {tools::Offer::Kind::kTrain, "Train "},
      {tools::Offer::Kind::kResearch, "Research "}};
  // A button has room for two costs on a line.
  face.text = AsMenuText(Text(offer.title)) + "\n" +
              (costs.size() > 2 ? costs.first(2).join(", ") + ",\n" +
                                      costs.sliced(2).join(", ")
                                : price);
  face.tip = verbs.at(offer.kind) + Text(offer.title) + "\n" + price;
  if (!offer.description.empty()) face.tip += "\n" + Text(offer.description);
  face.doubtful = !lacks.isEmpty();
  if (face.doubtful) face.tip += "\nNeeds " + lacks.join(", ");
  return face;
}

QString Roster(const model::Editor& editor, const tools::Objects& objects) {
  std::map<std::string, int> counts;
  for (const tools::Object& object : objects) ++counts[object.template_name];
  if (counts.size() > kMostKindsNamed) {
    return QString("%1 selected").arg(objects.size());
  }
  QStringList parts;
  for (const auto& [name, count] : counts) {
    parts << Text(tools::TitleOf(editor, name)).left(40) +
                 (count > 1 ? QString(" × %1").arg(count) : "");
  }
  return parts.join(",  ");
}

}  // namespace

CommandCard::CommandCard(Shell& shell, tools::InputRouter& router)
    : editor_(shell.editor),
      router_(router),
      title_(PlainLabel()),
      orders_(new QWidget),
      attack_move_(shell.actions.Button("order.attack-move")),
      stop_(shell.actions.Button("order.stop")),
      declared_(new OrderRows(editor_, router)),
      offers_(new QGridLayout),
      queue_(PlainLabel()),
      progress_(new QProgressBar) {
  setObjectName("command-card");
  title_->setStyleSheet("font-weight: bold");
  queue_->setObjectName("queue");
  queue_->setWordWrap(true);
  progress_->setTextVisible(false);
  offers_->setSpacing(3);
  auto* buttons = new QHBoxLayout(orders_);
  buttons->setContentsMargins({});
  buttons->setSpacing(0);
  buttons->addWidget(attack_move_);
  buttons->addWidget(stop_);
  auto* top = new QHBoxLayout;
  top->addWidget(title_, 1);
  top->addWidget(orders_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(8, 5, 8, 7);
  column->setSpacing(4);
  // The card grows upwards, so a queue does not move the buttons.
  column->addWidget(queue_);
  column->addWidget(progress_);
  column->addLayout(top);
  column->addLayout(offers_);
  column->addWidget(declared_);
}

void CommandCard::Refresh() {
  // Owners seldom change, and a large selection is too slow to read each frame.
  constexpr size_t kLargeSelection = 500;
  if (editor_.selection.ids().size() < kLargeSelection ||
      editor_.player.get() != owner_ || editor_.selection.ids() != selected_) {
    selected_ = editor_.selection.ids();
    owner_ = editor_.player.get();
    const tools::Objects own = tools::OwnSelected(editor_);
    title_->setText(
        Roster(editor_, own.empty() ? tools::Selected(editor_) : own));
    title_->setVisible(!selected_.empty());
    orders_->setVisible(!own.empty());
    makers_.clear();
    for (const tools::Object& object : own)
      makers_.insert(object.template_name);
  }
  ShowOffers(tools::OffersOf(editor_, makers_));
  attack_move_->setVisible(Takes(editor_.game.info(), v1::Order::kAttackMove));
  stop_->setVisible(Takes(editor_.game.info(), v1::Order::kStop));
  declared_->Refresh(makers_);
  ShowQueue();
}

void CommandCard::ShowOffers(const std::vector<tools::Offer>& offers) {
  const v1::Resources& stock = tools::CurrentPlayer(editor_).resources();
  QStringList names;
  for (const tools::Offer& offer : offers) {
    names << Text(
        fmt::format("{} {}", static_cast<int>(offer.kind), offer.name));
  }
  if (names != shown_) {
    shown_ = names;
    qDeleteAll(findChildren<QPushButton*>(Qt::FindDirectChildrenOnly));
    const int columns = offers.size() > 16 ? 5 : offers.size() > 9 ? 4 : 3;
    for (const tools::Offer& offer : offers) {
      auto* button = new QPushButton;
      button->setAccessibleName("offer." + Text(offer.name));
      button->setFocusPolicy(Qt::NoFocus);
      button->setMinimumSize(kOfferSize);
      button->setMaximumWidth(kOfferSize.width());
      button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum);
      connect(button, &QPushButton::clicked, this, [this, offer] {
        const bool five =
            QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
        parentWidget()->setFocus();
        router_.game().Take(offer, five ? 5 : 1);
        router_.Refresh();
      });
      const int place = offers_->count();
      offers_->addWidget(button, place / columns, place % columns);
      button->show();
    }
  }
  for (int i = 0; i < offers_->count(); ++i) {
    auto& button = *static_cast<QPushButton*>(offers_->itemAt(i)->widget());
    const OfferFace face = FaceOf(offers[i], stock);
    if (button.toolTip() == AsToolTip(face.tip)) continue;
    button.setToolTip(AsToolTip(face.tip));
    button.setText(face.text);
    button.setStyleSheet(
        "QPushButton { font-size: 11px; padding: 3px 6px; text-align: left; "
        "color: " +
        QColor(face.doubtful ? ink::kQuiet : ink::kText).name() +
        (face.doubtful ? "; background: transparent }" : " }"));
  }
}

void CommandCard::ShowQueue() {
  // Runs of one title, with their lengths.
  std::vector<std::pair<std::string, int>> runs;
  if (const v1::Scene* scene = editor_.session.scene()) {
    for (const v1::Job& job : scene->overlay().jobs()) {
      if (!editor_.selection.Contains(job.building())) continue;
      if (runs.empty()) progress_->setValue(static_cast<int>(job.progress()));
      const std::string title = tools::TitleOf(editor_, job);
      if (runs.empty() || runs.back().first != title)
        runs.emplace_back(title, 0);
      ++runs.back().second;
    }
  }
  QStringList parts;
  for (const auto& [title, count] : runs) {
    parts << Text(count > 1 ? fmt::format("{} × {}", title, count) : title);
  }
  queue_->setText("Queue: " + parts.join(", "));
  queue_->setVisible(!runs.empty());
  progress_->setVisible(!runs.empty());
}

}  // namespace retake::gui
