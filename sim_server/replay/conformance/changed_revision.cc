#include "sim_server/replay/conformance/changed_revision.h"

#include <memory>
#include <utility>
#include <vector>

#include "common/json/path.h"
#include "common/status.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/game/validation.h"

namespace retake::conformance {
namespace {

constexpr int kMostRefusedNumbers = 40;

// Halves `changes` until the game takes them, or has refused too often.
absl::Status TakeValidChanges(std::span<const StaticChange> changes,
                              const Game& game, RevisionPtr& revision,
                              int& refusals) {
  if (changes.empty() || refusals >= kMostRefusedNumbers)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(RevisionPtr changed, WithChanges(revision, changes, game));
  if (changed != nullptr) {
    revision = std::move(changed);
    return absl::OkStatus();
  }
  ++refusals;
  if (changes.size() == 1) return absl::OkStatus();
  const size_t half = changes.size() / 2;
  RETURN_IF_ERROR(
      TakeValidChanges(changes.first(half), game, revision, refusals));
  return TakeValidChanges(changes.subspan(half), game, revision, refusals);
}

}  // namespace

absl::StatusOr<RevisionPtr> WithChanges(const RevisionPtr& revision,
                                        std::span<const StaticChange> changes,
                                        const Game& game) {
  v1::Scenario statics = revision->unlogged_statics();
  for (const StaticChange& change : changes) {
    const auto path =
        FieldPath::Parse(*v1::Scenario::descriptor(), change.path);
    if (!path.ok() || !path->Set(change.json, statics).ok()) return nullptr;
  }
  Revision::Parts parts = revision->parts();
  parts.statics = std::make_shared<StaticPart>(std::move(statics));
  RevisionPtr changed = std::make_shared<Revision>(std::move(parts));
  const absl::Status valid = Validate(*changed, revision.get(), game);
  if (IsGameLost(valid)) return valid;
  return valid.ok() ? changed : nullptr;
}

absl::StatusOr<RevisionPtr> WithOtherNumbers(const RevisionPtr& revision,
                                             const Game& game, Dice& dice) {
  std::vector<StaticChange> changes = ListStaticChanges(
      revision->unlogged_statics(), game.info(), ChangeKind::kRaise, dice);
  std::erase_if(changes, [](const StaticChange& change) {
    return change.json.find_first_of("-0123456789") != 0;
  });
  RevisionPtr changed = revision;
  int refusals = 0;
  RETURN_IF_ERROR(TakeValidChanges(changes, game, changed, refusals));
  return changed;
}

}  // namespace retake::conformance
