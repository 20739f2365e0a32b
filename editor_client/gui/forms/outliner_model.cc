#include "editor_client/gui/forms/outliner_model.h"

#include <QMimeData>
#include <algorithm>
#include <utility>

#include "common/json/scalar.h"
#include "common/text.h"
#include "editor_client/gui/forms/parts.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/inspection.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

constexpr const char* kObjectsMimeType = "application/x-retake-object-ids";

// Imported templates are named by long paths, which differ at their ends.
std::string WithoutFolders(const std::string& name) {
  const size_t last = name.find_last_of("/|");
  return last == std::string::npos ? name : name.substr(last + 1);
}

std::vector<EntityId> DroppedObjects(const QMimeData& dropped) {
  std::vector<EntityId> ids;
  for (const QByteArray& word : dropped.data(kObjectsMimeType).split(' ')) {
    if (const auto id = ParseHex(word.toStdString())) ids.push_back(*id);
  }
  return ids;
}

}  // namespace

OutlinerModel::OutlinerModel(model::Editor& editor, QObject* owner)
    : QAbstractItemModel(owner), editor_(editor), tree_(editor.outline) {}

const OutlinerModel::Node& OutlinerModel::NodeAt(
    const QModelIndex& index) const {
  return index.isValid() ? *static_cast<const Node*>(index.internalPointer())
                         : tree_.root();
}

QModelIndex OutlinerModel::IndexOf(const Node& node) const {
  if (node.parent == nullptr) return {};
  return createIndex(model::ObjectTree::RowOf(node), 0, &node);
}

std::vector<EntityId> OutlinerModel::ObjectsAt(
    const QModelIndexList& indexes) const {
  std::vector<EntityId> ids;
  for (const QModelIndex& index : indexes) {
    const Node& node = NodeAt(index);
    if (node.id != 0) {
      ids.push_back(node.id);
    } else {
      for (const Node* child : node.children) ids.push_back(child->id);
    }
  }
  return ids;
}

void OutlinerModel::Search(std::string text) {
  search_ = std::move(text);
  beginResetModel();
  tree_.Rebuild(search_);
  endResetModel();
}

void OutlinerModel::Follow(const model::Outline::ObjectNews& news) {
  const auto on_row = [this](const Node& parent, int row, bool added,
                             const std::function<void()>& change) {
    added ? beginInsertRows(IndexOf(parent), row, row)
          : beginRemoveRows(IndexOf(parent), row, row);
    change();
    added ? endInsertRows() : endRemoveRows();
  };
  if (!tree_.Update(news, on_row)) Search(search_);
}

QModelIndex OutlinerModel::index(int row, int column,
                                 const QModelIndex& parent) const {
  if (row < 0 || row >= rowCount(parent) || column != 0) return {};
  return createIndex(row, 0, NodeAt(parent).children[row]);
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
  const Node* above = NodeAt(child).parent;
  return above != nullptr ? IndexOf(*above) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
  return NodeAt(parent).children.size();
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
  const Node& node = NodeAt(index);
  if (node.id == 0) return GroupData(node, role);
  const v1::OutlineObject* object = editor_.outline.Find(node.id);
  if (object == nullptr) return {};
  switch (role) {
    case Qt::DisplayRole:
      return Text(object->entity().name().empty()
                      ? WithoutFolders(model::ObjectName(*object))
                      : object->entity().name());
    case Qt::EditRole:
      return Text(object->entity().name());
    case Qt::ForegroundRole:
      return QColor(object->entity().name().empty() ? ink::kQuiet : ink::kText);
    case Qt::ToolTipRole:
      return AsToolTip(
          Text(fmt::format("{} at {:.1f}, {:.1f}", object->entity().template_(),
                           object->at().x(), object->at().z())));
    default:
      return {};
  }
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
  const Node& node = NodeAt(index);
  Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsDropEnabled;
  if (!node.label.empty()) flags |= Qt::ItemIsSelectable;
  // The view asks this of every row, but edits only those that are selected.
  if (node.id != 0 && editor_.selection.Contains(node.id) &&
      editor_.session.Allows(v1::ACTION_EDIT)) {
    flags |= Qt::ItemIsEditable | Qt::ItemIsDragEnabled;
  }
  return flags;
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value,
                            int /*role*/) {
  const v1::OutlineObject* object = editor_.outline.Find(NodeAt(index).id);
  const std::string name = value.toString().toStdString();
  if (object == nullptr || name == object->entity().name()) return false;
  model::Transact(
      editor_, "Rename " + model::ObjectName(*object),
      {model::SetEdit(model::PathOf(*object) + ".name", JsonString(name))});
  return true;
}

QStringList OutlinerModel::mimeTypes() const { return {kObjectsMimeType}; }

QMimeData* OutlinerModel::mimeData(const QModelIndexList& indexes) const {
  std::string words;
  for (const EntityId id : ObjectsAt(indexes)) words += Hex(id) + " ";
  auto* dragged = new QMimeData;
  dragged->setData(kObjectsMimeType, QByteArray::fromStdString(words));
  return dragged;
}

bool OutlinerModel::canDropMimeData(const QMimeData* dropped,
                                    Qt::DropAction /*action*/, int /*row*/,
                                    int /*column*/,
                                    const QModelIndex& parent) const {
  const std::vector<EntityId> ids = DroppedObjects(*dropped);
  for (const Node* node = &NodeAt(parent); node != nullptr;
       node = node->parent) {
    if (std::ranges::count(ids, node->id) > 0) return false;
  }
  return !ids.empty() && editor_.session.Allows(v1::ACTION_EDIT);
}

bool OutlinerModel::dropMimeData(const QMimeData* dropped,
                                 Qt::DropAction action, int row, int column,
                                 const QModelIndex& parent) {
  if (!canDropMimeData(dropped, action, row, column, parent)) return false;
  const EntityId target = NodeAt(parent).id;
  std::vector<EntityId> ids = DroppedObjects(*dropped);
  std::erase_if(ids, [&](EntityId id) {
    const Node* node = tree_.Find(id);
    return node == nullptr || (search_.empty() && node->parent->id == target);
  });
  if (ids.empty()) return false;
  model::Transact(editor_,
                  (target != 0 ? "Attach " : "Detach ") +
                      Counted(ids.size(), "object", "objects"),
                  model::ReparentingEdits(ids, target));
  return true;
}

QVariant OutlinerModel::GroupData(const Node& group, int role) const {
  const v1::Scenario& scenario = editor_.outline.settings();
  if (role == Qt::DisplayRole) {
    return Text(group.label.empty()
                    ? model::PlayerName(scenario, group.owner)
                    : fmt::format("{} × {}", WithoutFolders(group.label),
                                  group.children.size()));
  }
  if (role == Qt::ToolTipRole && !group.label.empty()) {
    return AsToolTip(Text(group.label));
  }
  if (role != Qt::DecorationRole || !group.label.empty()) return {};
  for (const model::Choice& owner : model::Owners(scenario)) {
    if (owner.json == std::to_string(group.owner)) return Swatch(owner.colour);
  }
  return {};
}

}  // namespace retake::gui
