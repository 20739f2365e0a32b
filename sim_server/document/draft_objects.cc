#include "sim_server/document/draft_objects.h"

#include "common/hash.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/references.h"

namespace retake {
namespace {

using EditedRows = std::map<EntityId, ObjectTable::Row>;

ObjectTable WithEdits(const ObjectTable& table, const EditedRows& edited) {
  // Shifting the rows a few times is cheaper than looking at each.
  constexpr size_t kFewEdits = 16;
  if (edited.size() <= kFewEdits) {
    ObjectTable copy = table;
    for (const auto& [id, row] : edited) row ? copy.Put(row) : copy.Erase(id);
    return copy;
  }
  // In the order of ids, each row goes to the end.
  ObjectTable merged;
  auto old = table.rows().begin();
  for (const auto& [id, row] : edited) {
    for (; old != table.rows().end() && (*old)->id <= id; ++old) {
      if ((*old)->id != id) merged.Put(*old);
    }
    if (row) merged.Put(row);
  }
  for (; old != table.rows().end(); ++old) merged.Put(*old);
  return merged;
}

}  // namespace

const AuthoredObject* DraftObjects::Find(EntityId id) const {
  const AuthoredObject* entity = Find(false, id);
  return entity != nullptr ? entity : Find(true, id);
}

const AuthoredObject* DraftObjects::Find(bool decorations, EntityId id) const {
  const Table& table = tables_[decorations ? 1 : 0];
  const auto edited = table.edited.find(id);
  return edited != table.edited.end() ? edited->second.get()
                                      : table.merged->Find(id);
}

absl::StatusOr<EntityId> DraftObjects::Resolve(std::string_view reference,
                                               std::span<const EntityId> live) {
  const auto named = [this](std::string_view name) {
    std::vector<EntityId> ids = Under(HashBytes(name), by_name_);
    std::erase_if(ids,
                  [&](EntityId id) { return Find(id)->entity.name() != name; });
    return ids;
  };
  const auto within = [this](IdRange range) {
    std::vector<EntityId> ids;
    for (const auto& [merged, edited] : tables_) {
      for (const EntityId id : IdsWithin(*merged, range)) {
        if (!edited.contains(id)) ids.push_back(id);
      }
      for (auto at = edited.lower_bound(range.first);
           at != edited.end() && at->first <= range.last; ++at) {
        if (at->second != nullptr) ids.push_back(at->first);
      }
    }
    return ids;
  };
  return ResolveAmong(reference, live, named, within);
}

std::vector<EntityId> DraftObjects::Family(EntityId id) {
  std::vector<EntityId> family = {id};
  // A draft may hold a cycle, which validation will refuse.
  std::set<EntityId> met = {id};
  for (size_t next = 0; next < family.size(); ++next) {
    for (const EntityId child : Under(family[next], by_parent_)) {
      if (met.insert(child).second) family.push_back(child);
    }
  }
  return family;
}

void DraftObjects::Put(bool decorations, EntityId id, ObjectTable::Row row) {
  for (Index* index : {&by_name_, &by_parent_}) {
    index->Remove(Find(decorations, id));
    // While it moves to the other table, both have it under one entry.
    index->Add(Find(!decorations, id));
    index->Add(row.get());
  }
  tables_[decorations ? 1 : 0].edited[id] = std::move(row);
  changed_ = true;
}

void DraftObjects::Replace(bool decorations, ObjectTable table) {
  tables_[decorations ? 1 : 0] = {
      std::make_shared<ObjectTable>(std::move(table)), {}};
  by_name_.entries.reset();
  by_parent_.entries.reset();
  changed_ = true;
}

void DraftObjects::MergeInto(Revision::Parts& parts) {
  if (!std::exchange(changed_, false)) return;
  const auto merge = [](const Table& table) {
    return table.edited.empty() ? table.merged
                                : std::make_shared<const ObjectTable>(
                                      WithEdits(*table.merged, table.edited));
  };
  parts.entities = merge(tables_[0]);
  parts.nonentities = merge(tables_[1]);
  PlaceChildren(parts);
  tables_ = {{{parts.entities, {}}, {parts.nonentities, {}}}};
}

void DraftObjects::Index::Add(const AuthoredObject* object) {
  if (!entries || object == nullptr) return;
  if (const auto key = key_of(*object)) entries->emplace(*key, object->id);
}

void DraftObjects::Index::Remove(const AuthoredObject* object) {
  if (!entries || object == nullptr) return;
  if (const auto key = key_of(*object)) entries->erase({*key, object->id});
}

std::optional<uint64_t> DraftObjects::NameKey(const AuthoredObject& object) {
  if (object.entity.name().empty()) return std::nullopt;
  return HashBytes(object.entity.name());
}

std::optional<uint64_t> DraftObjects::ParentKey(const AuthoredObject& object) {
  if (!object.is_child()) return std::nullopt;
  return ParentOf(object);
}

std::vector<EntityId> DraftObjects::Under(uint64_t key, Index& index) const {
  const bool is_new = !index.entries;
  const auto& entries =
      index.entries ? *index.entries : index.entries.emplace();
  if (is_new) {
    for (const Table& table : tables_) {
      for (const ObjectTable::Row& row : table.merged->rows()) {
        if (!table.edited.contains(row->id)) index.Add(row.get());
      }
      for (const auto& [id, row] : table.edited) index.Add(row.get());
    }
  }
  std::vector<EntityId> ids;
  for (auto at = entries.lower_bound({key, 0});
       at != entries.end() && at->first == key; ++at) {
    ids.push_back(at->second);
  }
  return ids;
}

}  // namespace retake
