#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTimer>
#include <QTreeView>
#include <QVBoxLayout>
#include <algorithm>
#include <map>
#include <tuple>

#include "common/scene_lookup.h"
#include "common/units.h"
#include "editor_client/gui/forms/outliner_model.h"
#include "editor_client/gui/forms/panels.h"

namespace retake::gui {
namespace {

// Qt slows down with more separate runs of selected rows.
constexpr int kMostSelectedRuns = 500;
constexpr size_t kMostMatchesUnfolded = 300;
constexpr float kFramingDistance = 45;

class OutlinerView : public QTreeView {
 public:
  explicit OutlinerView(model::Editor& editor)
      : editor_(editor), model_(new OutlinerModel(editor, this)) {
    setObjectName("outliner.tree");
    setModel(model_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    setIndentation(14);
    setIconSize({12, 12});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(EditKeyPressed | SelectedClicked);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::MoveAction);
    setExpandsOnDoubleClick(false);
    setAutoExpandDelay(600);
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& row) { NoteFold(row, true); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& row) { NoteFold(row, false); });
    connect(this, &QTreeView::doubleClicked, this,
            [this](const QModelIndex& row) { Frame(row); });
    editor.outline.objects_changed.Subscribe(
        subscriptions_, [this](const model::Outline::ObjectNews& news) {
          Restructure([&] { model_->Follow(news); });
        });
    editor.outline.settings_changed.Subscribe(subscriptions_,
                                              [this] { viewport()->update(); });
    editor.selection.changed.Subscribe(subscriptions_, [this] {
      if (!syncing_) ShowSelection(/*scroll=*/true);
    });
    setProperty(kListsObjects, true);
    editor.interrupted.Subscribe(subscriptions_, [this] {
      if (QWidget* name = indexWidget(currentIndex())) {
        closeEditor(name, QAbstractItemDelegate::RevertModelCache);
      }
    });
    for (const auto signal : {&QAbstractItemModel::rowsInserted,
                              &QAbstractItemModel::rowsRemoved}) {
      connect(model_, signal, this, [this] { restructured_ = true; });
    }
    connect(model_, &QAbstractItemModel::modelReset, this,
            [this] { restructured_ = true; });
  }

  void Search(const QString& text) {
    searching_ = !text.isEmpty();
    Restructure([&] { model_->Search(text.toStdString()); });
  }

 private:
  using Node = OutlinerModel::Node;
  using FoldKey = std::tuple<EntityId, uint32_t, std::string>;

  static FoldKey KeyOf(const Node& node) {
    return {node.id, node.owner, node.id == 0 ? node.label : ""};
  }

  // F2 renames here, whatever it does elsewhere.
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride)
      return QTreeView::event(event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    event->setAccepted(key == Qt::Key_F2 ||
                       (key >= Qt::Key_Left && key <= Qt::Key_PageDown));
    return true;
  }

  // Letters are the tools' keys, and there is a search box.
  void keyboardSearch(const QString& /*search*/) override {}

  void selectionChanged(const QItemSelection& now,
                        const QItemSelection& before) override {
    QTreeView::selectionChanged(now, before);
    if (syncing_) return;
    const std::vector<EntityId> ids =
        model_->ObjectsAt(selectionModel()->selectedIndexes());
    const v1::Scene* scene = editor_.session.scene();
    // One that has died is still there as its ghost.
    const bool ghosts =
        editor_.session.status().mode() == v1::MODE_EDIT && scene != nullptr &&
        std::ranges::any_of(
            ids, [scene](EntityId id) { return !Holds(*scene, id); });
    const QScopedValueRollback guard(syncing_, true);
    editor_.selection.Set(ids, ghosts);
  }

  void NoteFold(const QModelIndex& row, bool open) {
    if (!searching_) unfolded_[KeyOf(model_->NodeAt(row))] = open;
  }

  void Restructure(const std::function<void()>& change) {
    const QScopedValueRollback guard(syncing_, true);
    const int scrolled = verticalScrollBar()->value();
    restructured_ = false;
    change();
    if (!restructured_) return;
    // Unfolding is then only noted, and all is laid out once.
    scheduleDelayedItemsLayout();
    Unfold(model_->tree().root());
    ShowSelection(/*scroll=*/false);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
  }

  void Unfold(const Node& parent) {
    for (const Node* node : parent.children) {
      if (node->children.empty()) continue;
      const auto noted = unfolded_.find(KeyOf(*node));
      bool open =
          noted != unfolded_.end() ? noted->second : node->label.empty();
      if (searching_) {
        open = node->label.empty() ||
               model_->tree().size() <= kMostMatchesUnfolded;
      }
      if (open) expand(model_->IndexOf(*node));
      Unfold(*node);
    }
  }

  void ShowSelection(bool scroll) {
    const QScopedValueRollback guard(syncing_, true);
    QItemSelection runs;
    std::map<const Node*, qsizetype> last_runs;
    for (const EntityId id : editor_.selection.ids()) {
      const Node* node = model_->tree().Find(id);
      if (node == nullptr) continue;
      const QModelIndex row = model_->IndexOf(*node);
      // The rows of a group are in the order of their ids, as the selection is.
      const auto last = last_runs.find(node->parent);
      if (last != last_runs.end() &&
          runs[last->second].bottom() + 1 == row.row()) {
        QItemSelectionRange& run = runs[last->second];
        run = QItemSelectionRange(run.topLeft(), row);
      } else if (runs.size() < kMostSelectedRuns) {
        last_runs[node->parent] = runs.size();
        runs.push_back(QItemSelectionRange(row));
      } else {
        break;
      }
    }
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
    if (runs.empty() || (!scroll && currentIndex().isValid())) return;
    const QModelIndex first = runs.front().topLeft();
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
    setAutoScroll(true);
    if (scroll) scrollTo(first);
  }

  void Frame(const QModelIndex& row) {
    const EntityId id = model_->NodeAt(row).id;
    const v1::OutlineObject* object = editor_.outline.Find(id);
    if (object == nullptr) return setExpanded(row, !isExpanded(row));
    glm::vec2 at = {object->at().x(), object->at().z()};
    if (const v1::Scene* scene = editor_.session.scene()) {
      if (const auto now = RowOf(scene->entities(), id)) {
        at = {FromThousandths(scene->entities().x(*now)),
              FromThousandths(scene->entities().z(*now))};
      }
    }
    model::Camera::Pose pose = editor_.camera.pose();
    pose.distance = std::min(pose.distance, kFramingDistance);
    editor_.camera.SetPose(pose);
    editor_.camera.LookAt(at.x, at.y);
  }

  model::Editor& editor_;
  OutlinerModel* model_;
  std::map<FoldKey, bool> unfolded_;
  bool searching_ = false;
  bool syncing_ = false;
  bool restructured_ = false;
  model::Subscriptions subscriptions_;
};

}  // namespace

void AddOutliner(Shell& shell) {
  auto* panel = new QWidget;
  auto* search = new QLineEdit;
  search->setObjectName("outliner.search");
  search->setPlaceholderText("Search by name or template");
  search->setClearButtonEnabled(true);
  auto* view = new OutlinerView(shell.editor);
  auto* pause = new QTimer(panel);
  pause->setSingleShot(true);
  pause->setInterval(120);
  QObject::connect(search, &QLineEdit::textChanged, pause,
                   [pause] { pause->start(); });
  QObject::connect(pause, &QTimer::timeout, view,
                   [view, search] { view->Search(search->text().trimmed()); });
  auto* column = new QVBoxLayout(panel);
  column->setContentsMargins(4, 4, 4, 4);
  column->setSpacing(4);
  column->addWidget(search);
  column->addWidget(view);
  shell.docks.Add("outliner", "Outliner", DockPlace::kLeftTop, panel);
}

}  // namespace retake::gui
