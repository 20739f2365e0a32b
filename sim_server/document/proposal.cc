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

bool IsOfObjects(const v1::Change& change) {
  return PathsOverlap(change.path(), "entities") ||
         PathsOverlap(change.path(), "nonentities");
}

}  // namespace

absl::StatusOr<Proposal> Propose(const RevisionPtr& base, const Edits& edits,
                                 const Game& game) {
  Draft draft(base);
  RevisionPtr checked = base;
  bool set_since_check = false;
  const auto check = [&] {
    const RevisionPtr before = std::exchange(checked, draft.Current());
    set_since_check = false;
    return Validate(*checked, before.get(), game);
  };
  const auto apply = [&](const v1::Edit& edit) {
    if (edit.has_set()) {
      const int known = draft.changes().size();
      RETURN_IF_ERROR(draft.Set(edit.set().path(), edit.set().json()));
      set_since_check |= draft.changes().size() > known &&
                         !IsOfObjects(draft.changes()[known]);
      return absl::OkStatus();
    }
    // A brush or a new entity relies on sound terrain and templates.
    if (set_since_check) RETURN_IF_ERROR(check());
    RETURN_IF_ERROR(ValidateWorldEdit(edit.world(), *checked));
    return EditWorld(edit.world(), checked->unlogged_statics(), draft);
  };
  RETURN_IF_ERROR(ForEachEdit(edits, apply));
  RETURN_IF_ERROR(check());
  RETURN_IF_ERROR(CheckBuiltInsKept(*base, *checked, game));
  RETURN_IF_ERROR(CheckNewProperties(*base, *checked, game.info()));
  return Proposal{std::move(checked), draft.changes()};
}

}  // namespace retake
