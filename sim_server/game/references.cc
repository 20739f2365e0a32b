#include "sim_server/game/references.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/json/path.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/schema_walk.h"

namespace retake {
namespace {

struct IdRange {
  EntityId first;
  EntityId last;
};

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

template <typename Sorted, typename IdOf>
void CollectIds(const Sorted& sorted, IdOf id_of, IdRange range,
                std::set<EntityId>& found) {
  for (auto at = std::ranges::lower_bound(sorted, range.first, {}, id_of);
       at != sorted.end() && id_of(*at) <= range.last; ++at) {
    found.insert(id_of(*at));
  }
}

}  // namespace

absl::StatusOr<EntityId> Resolve(std::string_view reference,
                                 const Revision& revision,
                                 std::span<const EntityId> live) {
  const auto tables = {&revision.entities(), &revision.nonentities()};
  const std::optional<IdRange> range = IdsMatching(reference);
  std::set<EntityId> found;
  // A name such as "face" wins over the ids that start with it.
  if (!reference.empty() && (!range || range->first != range->last)) {
    for (const ObjectTable* table : tables) {
      for (const ObjectTable::Row& row : table->rows()) {
        if (row->entity.name() == reference) found.insert(row->id);
      }
    }
  }
  if (found.empty() && range) {
    CollectIds(live, std::identity(), *range, found);
    for (const ObjectTable* table : tables) {
      CollectIds(
          table->rows(), [](const ObjectTable::Row& row) { return row->id; },
          *range, found);
    }
  }
  if (found.empty()) {
    return NotFound("unknown entity {}; `retake entity list` shows the ids",
                    Quoted(reference));
  }
  if (found.size() > 1) {
    return BadInput("{} could mean {} objects, such as {} and {}; give the id",
                    Quoted(reference), found.size(), Hex(*found.begin()),
                    Hex(*found.rbegin()));
  }
  return *found.begin();
}

void UseUuids(std::string_view path, const Revision& revision,
              v1::Scenario& statics) {
  std::vector<std::pair<std::string, std::string>> renames;
  WalkSchema(statics, [&](const SchemaValue& value) {
    if (value.field.options().GetExtension(v1::names) != v1::REFERENT_OBJECT ||
        !PathsOverlap(path, value.path) || ParseUuid(value.Text())) {
      return;
    }
    if (const auto id = Resolve(value.Text(), revision, {}); id.ok()) {
      renames.emplace_back(value.path, revision.parts().Find(*id)->uuid);
    }
  });
  // What cannot be set has a bad key, which validation reports.
  for (const auto& [place, uuid] : renames) {
    const auto parsed = FieldPath::Parse(*v1::Scenario::descriptor(), place);
    if (parsed.ok()) parsed->Set('"' + uuid + '"', statics).IgnoreError();
  }
}

}  // namespace retake
