#ifndef SIM_SERVER_REPLAY_CONFORMANCE_RULES_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_RULES_H_

#include <cstdint>
#include <string_view>

namespace retake::conformance {

// What a game can be found to break.
enum class Rule : uint8_t {
  kCrash,
  kGameError,
  kProcesses,
  kRepeat,
  kSharedState,
  kOverlap,
  kStride,
  kStepHashes,
  kUnsavedState,
  kClone,
  kHashCoverage,
  kStaticLeak,
  kUnloggedRead,
  kLateRead,
  kCachedRead,
  kBlanketRead,
  kImpurePatch,
  kIdlePatch,
  kPatchSpills,
  kStaleStatics,
  kEmptyPatch,
  kDamagedState,
  kShortState,
  kLookChanges,
  kGoneSubject,
  kGoneSubjectActs,
};

struct RuleWords {
  Rule rule;
  // Its name in reports.
  std::string_view key;
  // A warning does not fail the game.
  bool is_warning;
  // The call at fault, where that is always the same.
  std::string_view call;
  std::string_view advice;
};

const RuleWords& WordsOf(Rule rule);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_RULES_H_
