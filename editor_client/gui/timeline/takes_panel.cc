#include "editor_client/gui/timeline/takes_panel.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <algorithm>
#include <map>
#include <utility>

#include "common/error_detail.h"
#include "editor_client/gui/shell/question.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/timeline/call_dialog.h"
#include "editor_client/gui/timeline/looks.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

enum TakeColumn { kTakeName, kTakeBar, kTakeLength };

// All bars share one scale. What a fork has from its parent is thinner.
class TakeBarDelegate : public QStyledItemDelegate {
 public:
  TakeBarDelegate(const v1::TakeList& list, QObject* parent)
      : QStyledItemDelegate(parent), list_(list) {}

  QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                 const QModelIndex& /*index*/) const override {
    return {110, 24};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const v1::TakeSummary& take = list_.takes(index.data(Qt::UserRole).toInt());
    Tick longest = 1;
    for (const v1::TakeSummary& any : list_.takes()) {
      longest = std::max(longest, any.end_tick());
    }
    const QRectF band = QRectF(option.rect).adjusted(2, 7, -2, -7);
    const auto x_of = [&](double tick) {
      return band.left() + (band.width() - 3) * tick / longest;
    };
    const double fork = x_of(take.fork_tick());
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    PaintRanges(*painter, band.adjusted(0, 4, 0, -4), take.ranges(), x_of);
    PaintRanges(*painter,
                band.adjusted(std::floor(fork - band.left()) - 1, 0, 0, 0),
                take.ranges(), x_of);
    painter->restore();
  }

 private:
  const v1::TakeList& list_;
};

}  // namespace

TakesPanel::TakesPanel(Shell& shell, std::shared_ptr<model::Impact> impact)
    : shell_(shell),
      impact_(std::move(impact)),
      takes_(shell.editor, model::StatesStamp, &client::Client::ListTakes),
      tree_(new QTreeWidget),
      empty_(HintLabel("Each play-test is kept here as a take.")),
      chosen_(std::make_shared<std::vector<std::string>>()) {
  AddCommands();
  tree_->setObjectName("take-tree");
  tree_->setColumnCount(3);
  tree_->setHeaderHidden(true);
  tree_->setIndentation(12);
  tree_->setExpandsOnDoubleClick(false);
  tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  tree_->setItemDelegateForColumn(kTakeBar,
                                  new TakeBarDelegate(takes_.get(), this));
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  tree_->header()->setSectionResizeMode(kTakeName, QHeaderView::Stretch);
  tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
  connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
    *chosen_ = Chosen();
    shell_.actions.Refresh();
  });
  connect(tree_, &QTreeWidget::itemActivated, shell.actions.Get("take.switch"),
          &QAction::trigger);
  QList<QWidget*> buttons = {new QWidget};
  for (const char* verb : {"switch", "fork", "rename", "compare", "delete"}) {
    const std::string id = std::string("take.") + verb;
    tree_->addAction(shell.actions.Get(id));
    buttons.push_back(shell.actions.Button(id, Qt::ToolButtonTextOnly));
  }
  empty_->setAlignment(Qt::AlignCenter);
  (new QVBoxLayout(tree_->viewport()))->addWidget(empty_);
  QVBoxLayout* column = ListColumn(*this);
  column->addWidget(tree_, 1);
  column->addWidget(ListBar(buttons));
  takes_.changed.Subscribe(subscriptions_, [this] { ShowTakes(); });
}

void TakesPanel::AddCommands() {
  model::Editor& editor = shell_.editor;
  const auto add = [&](const std::string& id, const QString& text,
                       v1::Action needs,
                       const std::function<void(const std::string&)>& run) {
    shell_.actions.Add(
        {.id = id,
         .text = text,
         .needs = needs,
         .why_not =
             [chosen = chosen_] {
               return chosen->size() == 1 ? "" : "select one take";
             },
         .run = [this, run] { run(std::string(chosen_->front())); }});
  };
  add("take.switch", "Switch", v1::ACTION_SWITCH_TAKE,
      [&editor](const std::string& name) { model::SwitchTake(editor, name); });
  add("take.rename", "Rename…", v1::ACTION_ORGANISE,
      [this](const std::string& name) { Rename(name); });
  add("take.delete", "Delete", v1::ACTION_ORGANISE,
      [this](const std::string& name) { Delete(name, false); });
  const auto pair = [&editor, chosen = chosen_] {
    std::vector<std::string> names = *chosen;
    const std::string& current = editor.session.status().take();
    if (names.size() == 1 && names.front() != current) names.push_back(current);
    return names;
  };
  shell_.actions.Add(
      {.id = "take.compare",
       .text = "Compare",
       .why_not =
           [pair] {
             return pair().size() == 2 ? ""
                                       : "select two takes, or one to compare "
                                         "with the current";
           },
       .run = [this, pair] { impact_->Compare(pair()[0], pair()[1]); }});
}

void TakesPanel::ShowTakes() {
  const auto& takes = takes_.get().takes();
  empty_->setVisible(takes.empty());
  // A tree that is left standing keeps its folds, and a click in the making.
  if (!std::ranges::equal(
          items_, takes, [](const auto* item, const auto& take) {
            const auto* above = item->parent();
            return item->text(kTakeName) == Text(take.name()) &&
                   (above ? above->text(kTakeName) : "") == Text(take.parent());
          })) {
    BuildTree();
  }
  const uint32_t tick_ms = shell_.editor.session.status().tick_ms();
  for (int i = 0; i < takes.size(); ++i) {
    const v1::TakeSummary& take = takes[i];
    QTreeWidgetItem& item = *items_[i];
    QFont weight = font();
    weight.setBold(take.current());
    item.setFont(kTakeName, weight);
    item.setIcon(kTakeName,
                 LineIcon(take.current()
                              ? "<path d='M8 6v12l10-6z' fill='currentColor'/>"
                              : "<circle cx='12' cy='12' r='3'/>",
                          take.current() ? ink::kAccent : ink::kDisabled));
    item.setText(kTakeLength, Text(ClockTime(take.end_tick(), tick_ms)));
    QString tip = Text(take.name());
    if (!take.parent().empty()) {
      tip += Text(fmt::format(", forked from {} at {}", take.parent(),
                              ClockTime(take.fork_tick(), tick_ms)));
    }
    item.setToolTip(kTakeName, AsToolTip(tip));
    for (const v1::Range& range : take.ranges()) {
      tip += "\n" + Text(ClockTime(range.from(), tick_ms)) + "  " +
             RangeSummary(range);
    }
    item.setToolTip(kTakeBar, AsToolTip(tip.left(1500)));
  }
  tree_->viewport()->update();
}

void TakesPanel::BuildTree() {
  items_.clear();
  tree_->clear();
  std::map<std::string, QTreeWidgetItem*> by_name = {
      {"", tree_->invisibleRootItem()}};
  for (const v1::TakeSummary& take : takes_.get().takes()) {
    const auto parent = by_name.find(take.parent());
    auto* item = new QTreeWidgetItem(
        (parent != by_name.end() ? parent : by_name.begin())->second,
        {Text(take.name())});
    item->setData(kTakeBar, Qt::UserRole, static_cast<int>(items_.size()));
    item->setTextAlignment(kTakeLength, Qt::AlignRight | Qt::AlignVCenter);
    item->setExpanded(true);
    by_name[take.name()] = item;
    items_.push_back(item);
    item->setSelected(take.current());
    if (take.current()) tree_->scrollToItem(item);
  }
  *chosen_ = Chosen();
  shell_.actions.Refresh();
}

std::vector<std::string> TakesPanel::Chosen() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < items_.size(); ++i) {
    if (items_[i]->isSelected()) names.push_back(takes_.get().takes(i).name());
  }
  return names;
}

void TakesPanel::Rename(const std::string& name) {
  auto* dialog = new CallDialog(shell_, "Rename the take", "Rename");
  auto* field = dialog->AddField<QLineEdit>("Name");
  field->setText(Text(name));
  field->selectAll();
  field->setFocus();
  dialog->Open([name, field] {
    return [name, typed = field->text().trimmed().toStdString()](
               const client::Client& server) {
      return server.RenameTake(name, typed).status();
    };
  });
}

void TakesPanel::Delete(const std::string& name, bool force) {
  shell_.editor.remote.Send(
      [name, force](const client::Client& server) {
        return server.DeleteTake(name, force).status();
      },
      [this, name](const absl::Status& status) {
        if (status.ok()) return;
        if (!DetailOf(status).unsaved_work()) {
          return shell_.editor.remote.failed.Emit(status);
        }
        AskQuestion(shell_.window, "Delete the take “" + Text(name) + "”?",
                    "No file holds its inputs and markers, and deleting cannot "
                    "be undone.",
                    {{"Delete", [this, name] { Delete(name, true); }, true}});
      });
}

}  // namespace retake::gui
