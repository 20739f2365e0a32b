#include "sim_server/replay/conformance/rules.h"

#include <algorithm>
#include <array>

namespace retake::conformance {
namespace {

constexpr auto kRuleWords = std::to_array<RuleWords>({
    {Rule::kCrash, "crash", false, "",
     "A game must answer every call, with an error if need be."},
    {Rule::kGameError, "game_error", false, "",
     "This call should work. An input that cannot be carried out is skipped, "
     "with an event."},
    {Rule::kProcesses, "nondeterminism", false, "",
     "Look for clocks, unseeded random numbers, addresses, threads, "
     "uninitialised memory and the order of hash tables."},
    {Rule::kRepeat, "leftover_state", false, "",
     "Something outlives a world. Move global counters and random generators "
     "into the state."},
    {Rule::kSharedState, "shared_state", false, "",
     "Worlds share something. Move it into the state; key a cache by all the "
     "values that it was made from."},
    {Rule::kOverlap, "overlapping_calls", false, "",
     "Calls on different worlds may come at once, on different threads. Give "
     "each world its own scratch space, or take a lock."},
    {Rule::kStride, "step_length", false, "Step",
     "Step must do for each tick what it does for the first, and take each "
     "order at its own tick."},
    {Rule::kStepHashes, "step_hashes", false, "Step",
     "Step must report what Hash would give after each tick."},
    {Rule::kUnsavedState, "unsaved_state", false, "Save or Load",
     "Save must write, and Load restore, all that later ticks depend on. Equal "
     "states must give equal bytes."},
    {Rule::kClone, "clone", false, "Clone",
     "Clone must copy the whole state, and share nothing that changes."},
    {Rule::kHashCoverage, "hash_coverage", false, "Hash",
     "Hash must cover all that Save writes. Hashing the saved bytes is the "
     "simplest way."},
    {Rule::kStaticLeak, "static_leak", true, "Save or Hash",
     "Leave static data out of states and hashes, or else fixing a typo "
     "changes every hash."},
    {Rule::kUnloggedRead, "unlogged_read", false, "",
     "Report a key that covers this path from each call that uses it. Listing "
     "a map and missing a key are reads too."},
    {Rule::kLateRead, "late_read", false, "",
     "Report each key with the first tick whose state may depend on it."},
    {Rule::kCachedRead, "cached_read", false, "",
     "Report a key from every call that uses it, even through a cache."},
    {Rule::kBlanketRead, "blanket_read", true, "",
     "Check the spelling of the keys logged: one that names no part of a "
     "scenario counts as '*'."},
    {Rule::kImpurePatch, "impure_patch", false, "Patch",
     "Patch may depend only on the saved state and the two scenarios."},
    {Rule::kIdlePatch, "idle_patch", false, "Patch",
     "Patch must apply only the differences in dynamic data. Swapping static "
     "data changes nothing else."},
    {Rule::kPatchSpills, "patch_spills", false, "Patch",
     "Patch must change only its own world. Copy a shared scenario or terrain "
     "before changing it."},
    {Rule::kStaleStatics, "stale_statics", false, "Patch",
     "After Patch, a world must play by its new static data. Drop what was "
     "cached from the old."},
    {Rule::kEmptyPatch, "empty_patch", true, "Patch",
     "Patch should carry edits into the world. A game that cannot should not "
     "declare the ability."},
    {Rule::kDamagedState, "damaged_state", false, "Load",
     "Load must check its bytes and refuse bad ones with an error: replays "
     "come from strangers."},
    {Rule::kShortState, "short_state", true, "Load",
     "Load should notice that a state is incomplete. Write its length or a "
     "checksum."},
    {Rule::kLookChanges, "look_changes_state", false, "",
     "Save, Render and Fields are called at any time, and must change "
     "nothing."},
    {Rule::kGoneSubject, "gone_subject", false, "",
     "After an edit, old inputs may name what is gone. Skip them, and report "
     "an event of type order_skipped."},
    {Rule::kGoneSubjectActs, "skipped_input_acts", true, "",
     "A skipped input should leave no trace, or else impact reports show "
     "noise."},
});

}  // namespace

const RuleWords& WordsOf(Rule rule) {
  return *std::ranges::find(kRuleWords, rule, &RuleWords::rule);
}

}  // namespace retake::conformance
