#include <algorithm>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/conformance/call_naming_game.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

constexpr size_t kBitsFlipped = 96;
// Counts and lengths are apt to come first.
constexpr size_t kLeadingBytesFlipped = 24;
constexpr size_t kNoiseBytes = 300;

struct Damage {
  std::string name;
  std::string bytes;
  // What it breaks to load it. A flipped bit may give another sound state.
  std::optional<Rule> if_loaded;
};

std::vector<Damage> Damages(const std::string& state, Dice& dice) {
  std::string noise(kNoiseBytes, '\0');
  for (char& byte : noise) byte = static_cast<char>(dice.Next());
  std::vector<Damage> damages = {{"random bytes", noise, Rule::kDamagedState}};
  if (state.empty()) return damages;
  damages.push_back({"no bytes", "", Rule::kShortState});
  damages.push_back({"the first half of its state",
                     state.substr(0, state.size() / 2), Rule::kShortState});
  for (size_t i = 0; i < kBitsFlipped; ++i) {
    const size_t at = i < std::min(kLeadingBytesFlipped, state.size())
                          ? i
                          : dice.Below(state.size());
    // The lowest bit turns a digit into a digit.
    const size_t bit = dice.OneIn(2) ? 0 : dice.Below(8);
    Damage& damage = damages.emplace_back(
        Damage{fmt::format("its state with bit {} of byte {} flipped", bit, at),
               state, std::nullopt});
    damage.bytes[at] = static_cast<char>(state[at] ^ (1 << bit));
  }
  return damages;
}

bool HasFound(const Bench& bench, Rule rule) {
  return std::ranges::count(bench.findings(), rule, &Finding::rule) > 0;
}

absl::Status UseDamaged(Bench& bench, const World& sound, const Damage& damage,
                        World& damaged) {
  if (damage.if_loaded && !HasFound(bench, *damage.if_loaded)) {
    bench.Add({*damage.if_loaded, sound.tick(),
               fmt::format("at {}, Load takes {} for a state",
                           bench.When(sound.tick()), damage.name)});
  }
  ASSIGN_OR_RETURN(const uint64_t ours, sound.Hash());
  ASSIGN_OR_RETURN(const uint64_t theirs, damaged.Hash());
  if (ours == theirs && !HasFound(bench, Rule::kHashCoverage)) {
    ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(sound, damaged));
    bench.Differs(
        Rule::kHashCoverage, sound.tick(), mismatch,
        {"in a world", "in " + damage.name + ", though the hashes are equal"});
  }
  RETURN_IF_ERROR(damaged.Render().status());
  return damaged.Step(1, {}, {});
}

}  // namespace

Summary CheckDamage(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const auto world, game->Init(bench.revision(), {}));
  RETURN_IF_ERROR(PlayOn(bench, *world, bench.end_tick() / 2));
  ASSIGN_OR_RETURN(const std::string state, world->Save());
  ASSIGN_OR_RETURN(const auto sound, game->Load(state, bench.revision()));
  const std::vector<Damage> damages = Damages(state, bench.dice());
  size_t refused = 0;
  for (const Damage& damage : damages) {
    const auto loaded = game->Load(damage.bytes, bench.revision());
    refused += loaded.ok() ? 0 : 1;
    // Any error will do, but for the death of the game.
    const absl::Status used = loaded.ok()
                                  ? UseDamaged(bench, *sound, damage, **loaded)
                                  : loaded.status();
    if (!IsGameLost(used)) continue;
    bench.Add({Rule::kDamagedState, sound->tick(),
               fmt::format("at {}, {} {}: {}", bench.When(sound->tick()),
                           loaded.ok() ? "after loading" : "on loading",
                           damage.name, MessageOf(used)),
               std::nullopt, "", FailedCall(used)});
    break;
  }
  return fmt::format(
      "Load refuses {} of {}, and the game survives all", refused,
      Counted(damages.size(), "damaged state", "damaged states"));
}

}  // namespace retake::conformance
