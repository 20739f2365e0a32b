#include "sim_server/document/conflicts.h"

#include <algorithm>
#include <map>

#include "common/error_detail.h"
#include "common/json/path.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

using CellIndices = google::protobuf::RepeatedField<uint32_t>;

bool ShareAnIndex(const CellIndices& a, const CellIndices& b) {
  return std::ranges::any_of(
      a, [&b](uint32_t index) { return std::ranges::binary_search(b, index); });
}

bool Collide(const v1::Change& a, const v1::Change& b) {
  if (a.path().empty() && b.path().empty()) {
    return ShareAnIndex(a.cells_after().corners(), b.cells_after().corners()) ||
           ShareAnIndex(a.cells_after().tiles(), b.cells_after().tiles());
  }
  const auto path_of = [](const v1::Change& change) -> std::string_view {
    if (!change.path().empty()) return change.path();
    return change.cells_after().tiles().empty() ? "terrain.heights"
                                                : "terrain.ground";
  };
  return PathsOverlap(path_of(a), path_of(b));
}

}  // namespace

std::vector<const v1::StoredRevision*> StandingSince(const Document& document,
                                                     uint64_t number) {
  std::map<uint64_t, const v1::StoredRevision*> by_origin;
  for (const Document::Step& step : document.Since(number)) {
    if (by_origin.erase(step->origin()) == 0)
      by_origin[step->origin()] = step.get();
  }
  std::vector<const v1::StoredRevision*> standing;
  standing.reserve(by_origin.size());
  for (const auto& [origin, step] : by_origin) standing.push_back(step);
  std::ranges::sort(standing, {}, &v1::StoredRevision::number);
  return standing;
}

absl::Status CheckNoConflict(const Changes& changes, std::string_view author,
                             const Document& document, uint64_t base) {
  if (base < document.oldest()) {
    return Conflict("revision {} is too old to build on", base);
  }
  for (const v1::StoredRevision* step : StandingSince(document, base)) {
    if (step->reason().author() == author) continue;
    for (const v1::Change& theirs : step->changes()) {
      const auto collides = [&](const v1::Change& ours) {
        return Collide(ours, theirs);
      };
      if (std::ranges::none_of(changes, collides)) continue;
      v1::ErrorDetail detail;
      v1::ErrorDetail::Collision& collision = *detail.mutable_collision();
      collision.set_author(step->reason().author());
      collision.set_path(theirs.path().empty() ? "terrain" : theirs.path());
      collision.set_revision(step->number());
      collision.set_edit(step->reason().edit());
      return WithDetail(
          Conflict("{} has changed {} since, in revision {} ({})",
                   Quoted(step->reason().author()),
                   theirs.path().empty() ? "the same terrain"
                                         : Printable(theirs.path()),
                   step->number(), Printable(step->reason().edit())),
          detail);
    }
  }
  return absl::OkStatus();
}

}  // namespace retake
