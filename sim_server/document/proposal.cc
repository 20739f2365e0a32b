#include "sim_server/document/proposal.h"

#include <utility>

#include "sim_server/document/properties.h"
#include "sim_server/document/world_edits.h"
#include "sim_server/game/validation.h"

namespace retake {
namespace {

// Opening the saved file would bring them back.
absl::Status CheckBuiltInsKept(const Revision& base, const Revision& next,
                               const Game& game) {
  const auto check = [&](std::string_view field, auto map_of) {
    for (const auto& [name, unused] : (game.info().built_in().*map_of)()) {
      if (!(next.unlogged_statics().*map_of)().contains(name) &&
          (base.unlogged_statics().*map_of)().contains(name)) {
        return BadInput(
            "{}.{}: what is built in can be changed, but not removed", field,
            name);
      }
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(check("templates", &v1::Scenario::templates));
  return check("civilisations", &v1::Scenario::civilisations);
}

bool ReshapesTerrain(const v1::Change& change) {
  return PathsOverlap(change.path(), "terrain") &&
         change.path() != "terrain.water_level";
}

}  // namespace

absl::StatusOr<Proposal> Propose(const RevisionPtr& base, const Edits& edits,
                                 const Game& game) {
  Draft draft(base);
  bool terrain_set = false;
  const auto apply = [&](const v1::Edit& edit) {
    if (edit.has_set()) {
      const int known = draft.changes().size();
      RETURN_IF_ERROR(draft.Set(edit.set().path(), edit.set().json()));
      terrain_set |= draft.changes().size() > known &&
                     ReshapesTerrain(draft.changes()[known]);
      return absl::OkStatus();
    }
    if (std::exchange(terrain_set, false)) {
      RETURN_IF_ERROR(ValidateTerrain(draft.terrain()));
    }
    RETURN_IF_ERROR(
        ValidateWorldEdit(edit.world(), draft.statics(), draft.terrain()));
    return EditWorld(edit.world(), draft);
  };
  RETURN_IF_ERROR(ForEachEdit(edits, apply));
  RevisionPtr next = draft.Current();
  RETURN_IF_ERROR(Validate(*next, base.get(), game));
  RETURN_IF_ERROR(CheckBuiltInsKept(*base, *next, game));
  RETURN_IF_ERROR(CheckNewProperties(*base, *next, game.info()));
  return Proposal{std::move(next), draft.changes()};
}

}  // namespace retake
