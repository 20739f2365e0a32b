#include "sim_server/document/conflicts.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "common/error_detail.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

std::string_view ChangedPath(const v1::Change& change) {
  if (!change.path().empty()) return change.path();
  return change.cells_after().tiles().empty() ? "terrain.heights"
                                              : "terrain.ground";
}

// Whether one of `paths` is `path`, or lies above or below it.
bool AnyOverlaps(const std::set<std::string_view>& paths,
                 std::string_view path) {
  for (size_t dot = path.find('.'); dot != std::string_view::npos;
       dot = path.find('.', dot + 1)) {
    if (paths.contains(path.substr(0, dot))) return true;
  }
  const std::string inside = std::string(path) + '.';
  const auto below = paths.lower_bound(inside);
  return paths.contains(path) ||
         (below != paths.end() && below->starts_with(inside));
}

// All that some changes touch. They must outlive it.
class ChangedPlaces {
 public:
  explicit ChangedPlaces(const Changes& changes) {
    for (const v1::Change& change : changes) {
      (change.path().empty() ? brushed_ : set_).insert(ChangedPath(change));
      const v1::TerrainCells& cells = change.cells_after();
      corners_.insert(cells.corners().begin(), cells.corners().end());
      tiles_.insert(cells.tiles().begin(), cells.tiles().end());
    }
  }

  bool CollideWith(const v1::Change& change) const {
    if (AnyOverlaps(set_, ChangedPath(change))) return true;
    if (!change.path().empty()) return AnyOverlaps(brushed_, change.path());
    const auto share = [](const auto& ours, const auto& theirs) {
      return std::ranges::any_of(
          theirs, [&ours](uint32_t index) { return ours.contains(index); });
    };
    return share(corners_, change.cells_after().corners()) ||
           share(tiles_, change.cells_after().tiles());
  }

 private:
  std::set<std::string_view> set_;
  std::set<std::string_view> brushed_;
  absl::flat_hash_set<uint32_t> corners_;
  absl::flat_hash_set<uint32_t> tiles_;
};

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
  std::optional<ChangedPlaces> ours;
  for (const v1::StoredRevision* step : StandingSince(document, base)) {
    if (step->reason().author() == author) continue;
    if (!ours) ours.emplace(changes);
    for (const v1::Change& theirs : step->changes()) {
      if (!ours->CollideWith(theirs)) continue;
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
