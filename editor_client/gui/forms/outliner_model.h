#ifndef EDITOR_CLIENT_GUI_FORMS_OUTLINER_MODEL_H_
#define EDITOR_CLIENT_GUI_FORMS_OUTLINER_MODEL_H_

#include <QAbstractItemModel>
#include <string>

#include "editor_client/model/editor.h"
#include "editor_client/model/forms/object_tree.h"

namespace retake::gui {

// The tree of objects for a view. Renaming and dropping make edits.
class OutlinerModel : public QAbstractItemModel {
 public:
  using Node = model::ObjectTree::Node;

  OutlinerModel(model::Editor& editor, QObject* owner);

  const model::ObjectTree& tree() const { return tree_; }
  const Node& NodeAt(const QModelIndex& index) const;
  QModelIndex IndexOf(const Node& node) const;
  // Every object at or, for a group, directly under those rows.
  std::vector<EntityId> ObjectsAt(const QModelIndexList& indexes) const;

  void Search(std::string text);
  void Follow(const model::Outline::ObjectNews& news);

  QModelIndex index(int row, int column,
                    const QModelIndex& parent) const override;
  QModelIndex parent(const QModelIndex& child) const override;
  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
  QVariant data(const QModelIndex& index, int role) const override;
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value,
               int role) override;

  Qt::DropActions supportedDropActions() const override {
    return Qt::MoveAction;
  }
  QStringList mimeTypes() const override;
  QMimeData* mimeData(const QModelIndexList& indexes) const override;
  bool canDropMimeData(const QMimeData* dropped, Qt::DropAction action, int row,
                       int column, const QModelIndex& parent) const override;
  bool dropMimeData(const QMimeData* dropped, Qt::DropAction action, int row,
                    int column, const QModelIndex& parent) override;

 private:
  QVariant GroupData(const Node& group, int role) const;

  model::Editor& editor_;
  model::ObjectTree tree_;
  std::string search_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_OUTLINER_MODEL_H_
