#ifndef EDITOR_CLIENT_MODEL_FORMS_OBJECT_TREE_H_
#define EDITOR_CLIENT_MODEL_FORMS_OBJECT_TREE_H_

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "editor_client/model/outline.h"

namespace retake::model {

// The scenario's objects under their parents. Those without one are under their
// owner and, unless they have a name, their template. A search lists its
// matches without their parents.
class ObjectTree {
 public:
  struct Node {
    // 0 for a group.
    EntityId id = 0;
    // Only for a group.
    uint32_t owner = 0;
    // An object's name or else its template. Empty for an owner's group.
    std::string label = {};
    Node* parent = nullptr;
    std::vector<Node*> children = {};
  };
  // Must call `change`, which adds or removes that row of `parent`.
  using OnRow = std::function<void(const Node& parent, int row, bool added,
                                   const std::function<void()>& change)>;

  explicit ObjectTree(const Outline& outline) : outline_(outline) {}

  const Node& root() const { return root_; }
  // Null if it is not listed.
  const Node* Find(EntityId id) const;
  static int RowOf(const Node& node);
  size_t size() const { return objects_.size(); }

  // Lists the objects with `search` in their name or template, in any case.
  void Rebuild(std::string search);
  // Fails, having changed nothing, if a rebuild would be quicker.
  bool Update(const Outline::ObjectNews& news, const OnRow& on_row);

 private:
  using GroupKey = std::pair<uint32_t, std::string>;

  bool Matches(const v1::OutlineObject& object) const;
  // 0 if it belongs in a group.
  EntityId ParentOf(const v1::OutlineObject& object) const;
  bool InPlace(const v1::OutlineObject& object) const;
  Node& Group(const GroupKey& key, const OnRow& on_row);
  Node& HomeOf(const v1::OutlineObject& object, const OnRow& on_row);
  void Attach(Node& node, Node& parent, const OnRow& on_row);
  void Detach(Node& node, const OnRow& on_row);
  bool Shown(const Node& node) const;

  const Outline& outline_;
  std::string search_;
  Node root_;
  std::map<GroupKey, Node> groups_;
  std::unordered_map<EntityId, Node> objects_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_OBJECT_TREE_H_
