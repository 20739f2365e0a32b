#include "sim_server/replay/verify/survey.h"

#include "common/byte_order.h"

namespace retake {

ReplaySurvey ReplaySurvey::Of(const Replay& replay) {
  return {.rules = replay.header.rules(),
          .has_expectations = !replay.header.expectations().empty(),
          .parts = SplitAtCheckpoints(replay)};
}

std::string ReplaySurvey::Encode() const {
  std::string bytes;
  AppendBigEndian(static_cast<uint32_t>(has_expectations), bytes);
  AppendBigEndian(static_cast<uint32_t>(parts.size()), bytes);
  for (const ReplayPart& part : parts) {
    AppendBigEndian(part.from, bytes);
    AppendBigEndian(part.to, bytes);
  }
  return bytes + rules.SerializeAsString();
}

ReplaySurvey ReplaySurvey::Decode(std::string_view bytes) {
  ReplaySurvey survey;
  survey.has_expectations = TakeBigEndian<uint32_t>(bytes) != 0;
  survey.parts.resize(TakeBigEndian<uint32_t>(bytes));
  for (ReplayPart& part : survey.parts) {
    part.from = TakeBigEndian<Tick>(bytes);
    part.to = TakeBigEndian<Tick>(bytes);
  }
  survey.rules.ParseFromString(std::string(bytes));
  return survey;
}

}  // namespace retake
