#ifndef SIM_SERVER_REPLAY_SELFTEST_MISMATCH_H_
#define SIM_SERVER_REPLAY_SELFTEST_MISMATCH_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/field_diff.h"
#include "sim_server/game/game.h"

// Names the first way in which two worlds that should be equal are not.
namespace retake {

struct Mismatch {
  enum class Aspect { kError, kField, kHash, kBytes, kEvent, kRead };

  Aspect aspect = Aspect::kError;
  FieldDifference difference;
};

struct SavedState {
  std::string bytes;
  uint64_t hash = 0;
};

// What a world reported of some steps.
struct StepRecord {
  absl::Status status;
  ReadLog reads;
  std::vector<v1::Event> events;
  std::vector<uint64_t> hashes;
};

absl::StatusOr<SavedState> SaveAndHash(const World& world);

// `name` says what was being done, such as "loading".
std::optional<Mismatch> CompareErrors(std::string name,
                                      const absl::Status& left,
                                      const absl::Status& right);
std::optional<Mismatch> CompareFields(const World& left, const World& right);
// `name` says whose they are, such as "state".
std::optional<Mismatch> CompareHashes(std::string name, uint64_t left,
                                      uint64_t right);
std::optional<Mismatch> CompareStates(const SavedState& left,
                                      const SavedState& right);
std::optional<Mismatch> CompareEvents(std::span<const v1::Event> left,
                                      std::span<const v1::Event> right);
// Events, reads and the last hash.
std::optional<Mismatch> CompareReports(const StepRecord& left,
                                       const StepRecord& right);

// "field zeal is '1' in the original and '2' in the copy", where `left` is "in
// the original".
std::string DescribeMismatch(const Mismatch& mismatch, std::string_view left,
                             std::string_view right);

// The name of an aspect in JSON.
std::string_view AspectKey(Mismatch::Aspect aspect);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_MISMATCH_H_
