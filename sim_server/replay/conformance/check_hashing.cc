#include <algorithm>

#include "common/hash.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/replay/conformance/changed_revision.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"
#include "sim_server/replay/conformance/static_changes.h"

namespace retake::conformance {
namespace {

constexpr size_t kMostSiblingPairs = 40;

// Plays ticks with and without their inputs. The two states differ in little,
// which is where a gap in the hash shows. Gives the number of pairs.
absl::StatusOr<size_t> CompareSiblings(Bench& bench, const Game& game,
                                       World& world) {
  std::vector<Tick> ticks;
  for (const v1::Input& input :
       InputsBetween(bench.inputs(), 0, bench.end_tick())) {
    if (!input.has_view() && (ticks.empty() || ticks.back() != input.tick()))
      ticks.push_back(input.tick());
  }
  bench.dice().Shuffle(ticks);
  ticks.resize(std::min(ticks.size(), kMostSiblingPairs));
  std::ranges::sort(ticks);
  for (const Tick tick : ticks) {
    RETURN_IF_ERROR(PlayOn(bench, world, tick));
    ASSIGN_OR_RETURN(const std::string state, world.Save());
    ASSIGN_OR_RETURN(const auto idle, game.Load(state, bench.revision()));
    RETURN_IF_ERROR(idle->Step(1, {}, {}));
    RETURN_IF_ERROR(PlayOn(bench, world, tick + 1));
    ASSIGN_OR_RETURN(const uint64_t ours, world.Hash());
    ASSIGN_OR_RETURN(const uint64_t theirs, idle->Hash());
    if (ours != theirs) continue;
    ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(world, *idle));
    if (bench.Differs(Rule::kHashCoverage, tick + 1, mismatch,
                      {"with the last tick's inputs",
                       "without, though the hashes are equal"}))
      break;
  }
  return ticks.size();
}

absl::Status FindStaticLeak(Bench& bench, const Game& game, const World& late) {
  const std::vector<StaticChange> texts = {
      {"info.description", R"("Another description.")"},
      {"info.author", R"("Another author")"},
      {"editor.grid_spacing", "3.25"}};
  ASSIGN_OR_RETURN(const RevisionPtr retitled,
                   WithChanges(bench.revision(), texts, game));
  if (retitled != nullptr) {
    ASSIGN_OR_RETURN(const auto ours, game.Init(bench.revision(), {}));
    ASSIGN_OR_RETURN(const auto theirs, game.Init(retitled, {}));
    ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(*ours, *theirs));
    if (bench.Differs(
            Rule::kStaticLeak, 0, mismatch,
            {"as authored", "with another description, author and grid"}))
      return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const RevisionPtr other,
                   WithOtherNumbers(bench.revision(), game, bench.dice()));
  ASSIGN_OR_RETURN(const std::string state, late.Save());
  bench.Begin("loading it with other static numbers");
  ASSIGN_OR_RETURN(const auto same, game.Load(state, bench.revision()));
  ASSIGN_OR_RETURN(const auto moved, game.Load(state, other));
  ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(*same, *moved));
  bench.Differs(Rule::kStaticLeak, late.tick(), mismatch,
                {"when loaded", "when loaded with other static numbers"});
  return absl::OkStatus();
}

}  // namespace

Summary CheckHashing(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const auto world, game->Init(bench.revision(), {}));
  ASSIGN_OR_RETURN(const size_t pairs, CompareSiblings(bench, *game, *world));
  RETURN_IF_ERROR(FindStaticLeak(bench, *game, *world));
  ASSIGN_OR_RETURN(const SavedState state, SaveAndHash(*world));
  if (state.hash == HashBytes(state.bytes))
    return "the hash is that of the saved bytes, so it covers them all";
  return fmt::format(
      "the hash agrees with the saved bytes on {}",
      Counted(pairs, "pair of close states", "pairs of close states"));
}

}  // namespace retake::conformance
