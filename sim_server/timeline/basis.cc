#include "sim_server/timeline/basis.h"

#include <algorithm>

#include "common/json/path.h"
#include "sim_server/document/conflicts.h"

namespace retake {
namespace {

bool Explains(const v1::Change& change, const Doubt& doubt) {
  const std::string& path = change.path();
  if (doubt.kind == Doubt::Kind::kRead) return KeyCoversPath(doubt.key, path);
  return path.empty() || PathsOverlap(path, "terrain") ||
         PathsOverlap(path, "lighting") || PathsOverlap(path, "entities") ||
         PathsOverlap(path, "nonentities");
}

std::vector<std::string_view> DifferingDynamicParts(const Revision& a,
                                                    const Revision& b) {
  std::vector<std::string_view> parts;
  if (a.terrain_digest() != b.terrain_digest()) parts.emplace_back("terrain");
  if (a.entities().digest() != b.entities().digest())
    parts.emplace_back("entities");
  if (a.nonentities().digest() != b.nonentities().digest())
    parts.emplace_back("nonentities");
  if (parts.empty() ||
      a.lighting().SerializeAsString() != b.lighting().SerializeAsString()) {
    parts.emplace_back("lighting");
  }
  return parts;
}

}  // namespace

absl::StatusOr<RevisionPtr> RevisionOf(const Basis& basis, Document& document) {
  if (basis.foreign) return basis.foreign;
  return document.At(basis.revision);
}

std::vector<Doubt> DoubtsAbout(const Basis& basis, Tick start, Tick end,
                               const Today& today) {
  std::vector<Doubt> doubts;
  if (basis.dynamic_digest != today.revision.dynamic_digest()) {
    for (const std::string_view part :
         basis.foreign ? DifferingDynamicParts(*basis.foreign, today.revision)
                       : std::vector<std::string_view>{""}) {
      doubts.push_back({Doubt::Kind::kDynamicData, 0, basis.revision, part});
    }
  }
  for (const auto& [key, read] : basis.reads) {
    if (read.tick() <= end && read.digest() != today.revision.DigestOf(key)) {
      doubts.push_back({Doubt::Kind::kRead, read.tick(), basis.revision, key});
    }
  }
  for (const auto& [input, added] :
       basis.inputs.Compare(today.inputs, start, end)) {
    doubts.push_back(
        {added ? Doubt::Kind::kInputAdded : Doubt::Kind::kInputRemoved,
         input->tick() + 1, basis.revision, "", input});
  }
  std::ranges::stable_sort(doubts, {}, &Doubt::from);
  return doubts;
}

std::vector<const v1::StoredRevision*> EditsBehind(const Doubt& doubt,
                                                   const Document& document) {
  if (doubt.revision == kForeignRevision) return {};
  auto edits = StandingSince(document, doubt.revision);
  std::erase_if(edits, [&doubt](const v1::StoredRevision* step) {
    return std::ranges::none_of(
        step->changes(),
        [&doubt](const v1::Change& change) { return Explains(change, doubt); });
  });
  return edits;
}

}  // namespace retake
