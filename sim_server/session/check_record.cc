#include "sim_server/session/check_record.h"

#include <algorithm>

#include "common/hash.h"

namespace retake {

uint64_t CheckRecord::Signature(const Take& take, Tick end,
                                const Timeline& timeline,
                                const Revision& today) {
  uint64_t signature = HashCombine(today.digest(), take.inputs.Digest(0, end));
  for (const Stretch& stretch : timeline.SurveyOf(take).stretches()) {
    if (stretch.from > end || !stretch.chain) break;
    if (stretch.status == v1::TICK_STATUS_VALID || !timeline.CanShow(stretch))
      continue;
    const v1::Chain shown = timeline.segments().Cut(
        take.record.chains(*stretch.chain), std::min(stretch.to, end));
    signature = HashCombine(HashCombine(signature, stretch.from), shown.leaf());
  }
  return signature;
}

}  // namespace retake
