#include "sim_server/replay/verify/replay_layout.h"

#include "common/byte_order.h"

namespace retake {

ReplayLayout ReplayLayout::Of(const Replay& replay) {
  return {.rules = replay.header.rules(),
          .has_expectations = !replay.header.expectations().empty(),
          .parts = SplitAtCheckpoints(replay)};
}

std::string ReplayLayout::Encode() const {
  std::string bytes;
  AppendBigEndian(static_cast<uint32_t>(has_expectations), bytes);
  AppendBigEndian(static_cast<uint32_t>(parts.size()), bytes);
  for (const ReplayPart& part : parts) {
    AppendBigEndian(part.from, bytes);
    AppendBigEndian(part.to, bytes);
  }
  return bytes + rules.SerializeAsString();
}

ReplayLayout ReplayLayout::Decode(std::string_view bytes) {
  ReplayLayout layout;
  layout.has_expectations = TakeBigEndian<uint32_t>(bytes) != 0;
  layout.parts.resize(TakeBigEndian<uint32_t>(bytes));
  for (ReplayPart& part : layout.parts) {
    part.from = TakeBigEndian<Tick>(bytes);
    part.to = TakeBigEndian<Tick>(bytes);
  }
  layout.rules.ParseFromString(std::string(bytes));
  return layout;
}

}  // namespace retake
