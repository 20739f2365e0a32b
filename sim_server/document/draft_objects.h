#ifndef SIM_SERVER_DOCUMENT_DRAFT_OBJECTS_H_
#define SIM_SERVER_DOCUMENT_DRAFT_OBJECTS_H_

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim_server/game/revision.h"

namespace retake {

// The objects of a draft: a revision's tables, and beside them the rows that
// have been edited. A table is sorted and shared, so changing it costs a pass;
// here an edit or a look-up costs none, and all are merged at the end.
//
// Until then a child's world transform may be stale: use authored().
class DraftObjects {
 public:
  explicit DraftObjects(const Revision::Parts& parts)
      : tables_{{{parts.entities, {}}, {parts.nonentities, {}}}} {}

  // Null if there is none. An edit of that object may free it.
  const AuthoredObject* Find(EntityId id) const;
  const AuthoredObject* Find(bool decorations, EntityId id) const;
  // As the free Resolve, but with one pass for all names.
  absl::StatusOr<EntityId> Resolve(std::string_view reference,
                                   std::span<const EntityId> live = {});
  // The object and all below it, parents first.
  std::vector<EntityId> Family(EntityId id);

  // A null row removes the object.
  void Put(bool decorations, EntityId id, ObjectTable::Row row);
  void Replace(bool decorations, ObjectTable table);

  // Gives `parts` the tables as edited, with their children placed.
  void MergeInto(Revision::Parts& parts);

 private:
  struct Table {
    std::shared_ptr<const ObjectTable> merged;
    std::map<EntityId, ObjectTable::Row> edited;
  };
  // Objects under a key. It is made on first use, and then kept up to date.
  struct Index {
    // Empty for an object that is not listed.
    std::optional<uint64_t> (*key_of)(const AuthoredObject&);
    std::optional<std::set<std::pair<uint64_t, EntityId>>> entries = {};

    void Add(const AuthoredObject* object);
    void Remove(const AuthoredObject* object);
  };

  static std::optional<uint64_t> NameKey(const AuthoredObject& object);
  static std::optional<uint64_t> ParentKey(const AuthoredObject& object);
  std::vector<EntityId> Under(uint64_t key, Index& index) const;

  // Entities, then nonentities.
  std::array<Table, 2> tables_;
  Index by_name_ = {NameKey};
  Index by_parent_ = {ParentKey};
  bool changed_ = false;
};

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_DRAFT_OBJECTS_H_
