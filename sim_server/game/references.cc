#include "sim_server/game/references.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

std::optional<IdRange> IdsMatching(std::string_view reference) {
  constexpr size_t kShortestPrefix = 4;
  if (const std::optional<std::string> uuid = ParseUuid(reference)) {
    return IdRange{EntityIdOf(*uuid), EntityIdOf(*uuid)};
  }
  const auto first = ParseHex(fmt::format("{:0<16}", reference));
  const auto last = ParseHex(fmt::format("{:f<16}", reference));
  if (reference.size() < kShortestPrefix || !first || !last)
    return std::nullopt;
  return IdRange{*first, *last};
}

}  // namespace

absl::StatusOr<EntityId> Resolve(std::string_view reference,
                                 const Revision& revision,
                                 std::span<const EntityId> live) {
  const auto named = [&revision](std::string_view name) {
    std::vector<EntityId> ids;
    for (const auto* table : {&revision.entities(), &revision.nonentities()}) {
      for (const ObjectTable::Row& row : table->rows()) {
        if (row->entity.name() == name) ids.push_back(row->id);
      }
    }
    return ids;
  };
  const auto within = [&revision](IdRange range) {
    std::vector<EntityId> ids = IdsWithin(revision.entities(), range);
    std::ranges::copy(IdsWithin(revision.nonentities(), range),
                      std::back_inserter(ids));
    return ids;
  };
  return ResolveAmong(reference, live, named, within);
}

absl::StatusOr<EntityId> ResolveAmong(
    std::string_view reference, std::span<const EntityId> live,
    absl::FunctionRef<std::vector<EntityId>(std::string_view name)> named,
    absl::FunctionRef<std::vector<EntityId>(IdRange)> within) {
  const std::optional<IdRange> range = IdsMatching(reference);
  std::set<EntityId> found;
  // A name such as "face" wins over the ids that start with it.
  if (!reference.empty() && (!range || range->first != range->last)) {
    for (const EntityId id : named(reference)) found.insert(id);
  }
  if (found.empty() && range) {
    found.insert(std::ranges::lower_bound(live, range->first),
                 std::ranges::upper_bound(live, range->last));
    for (const EntityId id : within(*range)) found.insert(id);
  }
  if (found.empty()) {
    return NotFound(
        "unknown entity {}; `retake entity list` shows the ids, of which four "
        "digits or more will do",
        Quoted(reference));
  }
  if (found.size() > 1) {
    return BadInput("{} could mean {} objects, such as {} and {}; give the id",
                    Quoted(reference), found.size(), Hex(*found.begin()),
                    Hex(*found.rbegin()));
  }
  return *found.begin();
}

AddedNames NamesAddedBy(std::span<const v1::Input> inputs) {
  AddedNames names;
  for (const v1::Input& input : inputs) {
    const v1::WorldEdit::Add& add = input.intervention().add();
    if (!add.entity().name().empty())
      names[add.entity().name()] = EntityIdOf(add.uuid());
  }
  return names;
}

std::vector<EntityId> IdsWithin(const ObjectTable& table, IdRange range) {
  std::vector<EntityId> ids;
  for (auto at = std::ranges::lower_bound(table.rows(), range.first, {},
                                          &AuthoredObject::id);
       at != table.rows().end() && (*at)->id <= range.last; ++at) {
    ids.push_back((*at)->id);
  }
  return ids;
}

}  // namespace retake
