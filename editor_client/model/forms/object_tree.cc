#include "editor_client/model/forms/object_tree.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/ascii.h"

namespace retake::model {
namespace {

constexpr size_t kMostRowChanges = 200;

// Objects come before groups.
bool ListedBefore(const ObjectTree::Node* a, const ObjectTree::Node* b) {
  const auto key = [](const ObjectTree::Node* node) {
    const std::string_view label = node->label;
    return std::tuple(node->id == 0, node->owner, label, node->id);
  };
  return key(a) < key(b);
}

const std::string& NodeLabel(const v1::OutlineObject& object) {
  const v1::Entity& entity = object.entity();
  return entity.name().empty() ? entity.template_() : entity.name();
}

std::pair<uint32_t, std::string> GroupKeyOf(const v1::OutlineObject& object) {
  const v1::Entity& entity = object.entity();
  return {entity.player(), entity.name().empty() ? entity.template_() : ""};
}

}  // namespace

const ObjectTree::Node* ObjectTree::Find(EntityId id) const {
  const auto found = objects_.find(id);
  return found != objects_.end() ? &found->second : nullptr;
}

int ObjectTree::RowOf(const Node& node) {
  const std::vector<Node*>& siblings = node.parent->children;
  return std::ranges::lower_bound(siblings, &node, ListedBefore) -
         siblings.begin();
}

void ObjectTree::Rebuild(std::string search) {
  search_ = std::move(search);
  root_.children.clear();
  groups_.clear();
  objects_.clear();
  objects_.reserve(outline_.objects().size());
  for (const auto& [id, object] : outline_.objects()) {
    if (!Matches(object)) continue;
    Node& node = objects_[id];
    node.id = id;
    node.label = NodeLabel(object);
    node.parent = &HomeOf(object, {});
    node.parent->children.push_back(&node);
  }
  const auto sort_all = [](auto& nodes) {
    for (auto& [key, node] : nodes) {
      if (std::ranges::is_sorted(node.children, ListedBefore)) continue;
      std::ranges::sort(node.children, ListedBefore);
    }
  };
  sort_all(groups_);
  sort_all(objects_);
}

bool ObjectTree::Update(const Outline::ObjectNews& news, const OnRow& on_row) {
  std::vector<EntityId> moved = news.removed;
  for (const EntityId id : news.changed) {
    if (!InPlace(*outline_.Find(id))) moved.push_back(id);
  }
  if (news.whole || moved.size() > kMostRowChanges) return false;
  // All leave before any arrives, so that no node is ever under itself.
  for (const EntityId id : moved) {
    if (objects_.contains(id)) Detach(objects_[id], on_row);
  }
  for (const EntityId id : moved) {
    const v1::OutlineObject* object = outline_.Find(id);
    if (object == nullptr || !Matches(*object)) {
      objects_.erase(id);
      continue;
    }
    Node& node = objects_[id];
    node.id = id;
    node.label = NodeLabel(*object);
    Attach(node, HomeOf(*object, on_row), on_row);
  }
  // An owner's templates sort after it, so they go first.
  std::for_each(groups_.rbegin(), groups_.rend(), [&](auto& entry) {
    if (entry.second.children.empty()) Detach(entry.second, on_row);
  });
  std::erase_if(groups_, [](const auto& entry) {
    return entry.second.parent == nullptr;
  });
  return true;
}

bool ObjectTree::Matches(const v1::OutlineObject& object) const {
  const auto holds = [this](const std::string& text) {
    return std::search(text.begin(), text.end(), search_.begin(), search_.end(),
                       [](char a, char b) {
                         return absl::ascii_tolower(a) ==
                                absl::ascii_tolower(b);
                       }) != text.end();
  };
  return search_.empty() || holds(object.entity().name()) ||
         holds(object.entity().template_());
}

EntityId ObjectTree::ParentOf(const v1::OutlineObject& object) const {
  const std::string& parent = object.entity().parent();
  return parent.empty() || !search_.empty() ? 0 : EntityIdOf(parent);
}

bool ObjectTree::InPlace(const v1::OutlineObject& object) const {
  const Node* node = Find(object.id());
  if (node == nullptr || !Matches(object)) {
    return node == nullptr && !Matches(object);
  }
  const Node& parent = *node->parent;
  return node->label == NodeLabel(object) && parent.id == ParentOf(object) &&
         (parent.id != 0 ||
          GroupKey(parent.owner, parent.label) == GroupKeyOf(object));
}

ObjectTree::Node& ObjectTree::Group(const GroupKey& key, const OnRow& on_row) {
  const auto [entry, fresh] = groups_.try_emplace(key);
  Node& group = entry->second;
  if (fresh) {
    std::tie(group.owner, group.label) = key;
    Attach(group, key.second.empty() ? root_ : Group({key.first, ""}, on_row),
           on_row);
  }
  return group;
}

ObjectTree::Node& ObjectTree::HomeOf(const v1::OutlineObject& object,
                                     const OnRow& on_row) {
  const EntityId parent = ParentOf(object);
  return parent != 0 ? objects_[parent] : Group(GroupKeyOf(object), on_row);
}

void ObjectTree::Attach(Node& node, Node& parent, const OnRow& on_row) {
  std::vector<Node*>& siblings = parent.children;
  const auto at =
      std::lower_bound(siblings.begin(), siblings.end(), &node, ListedBefore);
  const auto change = [&] {
    siblings.insert(at, &node);
    node.parent = &parent;
  };
  if (!on_row || !Shown(parent)) return change();
  on_row(parent, at - siblings.begin(), true, change);
}

void ObjectTree::Detach(Node& node, const OnRow& on_row) {
  Node& parent = *node.parent;
  const int row = RowOf(node);
  const auto change = [&] {
    parent.children.erase(parent.children.begin() + row);
    node.parent = nullptr;
  };
  if (!Shown(parent)) return change();
  on_row(parent, row, false, change);
}

bool ObjectTree::Shown(const Node& node) const {
  return &node == &root_ || (node.parent != nullptr && Shown(*node.parent));
}

}  // namespace retake::model
