#include "sim_server/session/pictures.h"

#include <utility>
#include <vector>

#include "common/hash.h"
#include "sim_server/document/proposal.h"
#include "sim_server/session/edit_view.h"
#include "sim_server/session/modes.h"

namespace retake {
namespace {

absl::StatusOr<ScenePtr> Shared(absl::StatusOr<v1::Scene> scene) {
  RETURN_IF_ERROR(scene.status());
  return std::make_shared<v1::Scene>(*std::move(scene));
}

template <typename Draw>
absl::StatusOr<ScenePtr> SharedScene(Workspace& space, uint64_t source,
                                     Draw draw) {
  Picture& kept = space.pictures.shared;
  if (kept.scene == nullptr || kept.source != source) {
    ASSIGN_OR_RETURN(ScenePtr scene, Shared(draw()));
    kept = {source, 0, std::move(scene)};
    space.pictures.picks.reset();
  }
  return kept.scene;
}

// While the others play on, a private playhead that stands still costs nothing.
absl::StatusOr<Picture> PrivatePicture(Workspace& space, Member& member,
                                       Tick tick, bool with_scene) {
  ASSIGN_OR_RETURN(const uint64_t source,
                   space.timeline.SourceOf(space.take(), tick));
  Picture& kept = member.private_picture;
  if (kept.source == source && (kept.scene != nullptr || !with_scene)) {
    return kept;
  }
  ASSIGN_OR_RETURN(const Shown shown,
                   space.timeline.ShowAside(space.take(), tick));
  ScenePtr scene;
  if (with_scene) {
    ASSIGN_OR_RETURN(scene, Shared(shown.world->Render()));
  }
  return kept = {source, shown.hash, std::move(scene)};
}

std::vector<const v1::Transaction*> OpenEdits(const Members& members) {
  std::vector<const v1::Transaction*> open;
  for (const auto& [key, member] : members.all()) {
    if (member.interaction &&
        !member.interaction->transaction.edits().empty()) {
      open.push_back(&member.interaction->transaction);
    }
  }
  return open;
}

absl::StatusOr<v1::Scene> DrawPreview(
    Workspace& space, const std::vector<const v1::Transaction*>& open) {
  RevisionPtr revision = space.document.head();
  std::vector<v1::WorldEdit> interventions;
  for (const v1::Transaction* transaction : open) {
    if (transaction->scope() == v1::SCOPE_NOW) {
      for (const v1::Edit& edit : transaction->edits()) {
        interventions.push_back(edit.world());
      }
    } else if (const auto proposal =
                   Propose(revision, transaction->edits(), space.game);
               proposal.ok()) {
      // One that another's edit has overtaken is refused when it is committed.
      revision = proposal->revision;
    }
  }
  if (!IsTest(space.mode())) return EditViewOf(*revision);
  ASSIGN_OR_RETURN(const auto world, space.timeline.Project(
                                         space.take(), space.tick(), revision));
  for (const v1::WorldEdit& edit : interventions) {
    RETURN_IF_ERROR(world->Intervene(edit, {}));
  }
  return world->Render();
}

}  // namespace

absl::StatusOr<ScenePtr> WorldScene(Workspace& space) {
  ASSIGN_OR_RETURN(const Shown shown, space.Show());
  return SharedScene(space,
                     HashCombine(space.document.head()->digest(), shown.hash),
                     [&shown] { return shown.world->Render(); });
}

absl::StatusOr<ScenePtr> SceneOf(Workspace& space) {
  if (space.mode() == v1::MODE_RECOVERY) {
    return Refused(
        "there is no picture in recovery mode, since Stop failed while {} "
        "(`retake recover`)",
        space.record.failure().doing());
  }
  if (IsTest(space.mode())) return WorldScene(space);
  const Revision& today = *space.document.head();
  return SharedScene(space, today.digest(),
                     [&today] { return EditViewOf(today); });
}

absl::StatusOr<ScenePtr> SceneFor(Workspace& space, const v1::Caller& caller) {
  const std::optional<Tick> tick = space.PrivateTick(caller);
  if (!tick) return SceneOf(space);
  ASSIGN_OR_RETURN(
      const Picture picture,
      PrivatePicture(space, *space.members.Find(caller), *tick, true));
  return picture.scene;
}

absl::StatusOr<uint64_t> HashFor(Workspace& space, const v1::Caller& caller) {
  if (const std::optional<Tick> tick = space.PrivateTick(caller)) {
    ASSIGN_OR_RETURN(
        const Picture picture,
        PrivatePicture(space, *space.members.Find(caller), *tick, false));
    return picture.hash;
  }
  ASSIGN_OR_RETURN(const Shown shown, space.Show());
  return shown.hash;
}

absl::StatusOr<ScenePtr> PreviewScene(Workspace& space) {
  const std::vector<const v1::Transaction*> open = OpenEdits(space.members);
  Picture& kept = space.pictures.preview;
  if (open.empty()) {
    kept = {};
    return nullptr;
  }
  RETURN_IF_ERROR(SceneOf(space).status());
  uint64_t source = space.pictures.shared.source;
  for (const v1::Transaction* transaction : open) {
    source = HashCombine(source, HashBytes(transaction->SerializeAsString()));
  }
  if (kept.scene == nullptr || kept.source != source) {
    ASSIGN_OR_RETURN(ScenePtr scene, Shared(DrawPreview(space, open)));
    kept = {source, 0, std::move(scene)};
  }
  return kept.scene;
}

absl::StatusOr<std::shared_ptr<const PickIndex>> PicksOf(Workspace& space) {
  ASSIGN_OR_RETURN(const ScenePtr scene, SceneFor(space, space.caller));
  if (space.PrivateTick(space.caller))
    return std::make_shared<PickIndex>(*scene);
  auto& picks = space.pictures.picks;
  if (picks == nullptr) picks = std::make_shared<PickIndex>(*scene);
  return picks;
}

}  // namespace retake
