#include "sim_server/timeline/basis.h"

#include <algorithm>

namespace retake {

std::vector<Doubt> DoubtsAbout(const Basis& basis, Tick start, Tick end,
                               const Today& today) {
  std::vector<Doubt> doubts;
  if (basis.dynamic_digest != today.revision.dynamic_digest()) {
    doubts.push_back({Doubt::Kind::kDynamicData, 0, basis.revision, ""});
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

}  // namespace retake
