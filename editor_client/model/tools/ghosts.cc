#include "editor_client/model/tools/ghosts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/units.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

bool IsAwayFrom(const v1::Place& start, double x, double z) {
  constexpr double kNudgeMetres = 0.5;
  return std::abs(start.x() - x) + std::abs(start.z() - z) > kNudgeMetres;
}

}  // namespace

bool HasStrayed(const Editor& editor, const Object& object) {
  const v1::OutlineObject* authored = editor.outline.Find(object.id);
  return authored == nullptr ||
         IsAwayFrom(authored->at(), object.at.x, object.at.y);
}

Ghosts::Ghosts(Editor& editor) : editor_(editor) {
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& before) {
        const model::Moment& now = editor_.session.moment();
        if (before.entities_version != now.entities_version ||
            before.status.mode() != now.status.mode()) {
          Find();
        }
      });
  editor.outline.objects_changed.Subscribe(
      subscriptions_, [this](const auto& /*news*/) { Find(); });
  editor.outline.settings_changed.Subscribe(subscriptions_, [this] { Find(); });
  editor.selection.changed.Subscribe(subscriptions_, [this] { Draw(); });
}

void Ghosts::Freeze(const Objects& moved) {
  frozen_ = true;
  for (const Object& object : moved) {
    const auto at = std::ranges::lower_bound(all_, object.id, {}, &Object::id);
    if (at != all_.end() && at->id == object.id) *at = object;
  }
  Draw();
}

void Ghosts::Thaw(uint64_t revision) {
  awaited_revision_ = revision;
  if (std::exchange(frozen_, false)) Find();
}

void Ghosts::Find() {
  const v1::Scene* scene = editor_.session.scene();
  const v1::SessionStatus& status = editor_.session.status();
  if (scene == nullptr || status.mode() != v1::MODE_EDIT) {
    all_.clear();
    awaited_revision_ = 0;
    return Draw();
  }
  if (frozen_ || editor_.outline.revision() <
                     std::max(status.revision(), awaited_revision_))
    return;
  all_.clear();
  const v1::ObjectColumns& world = scene->entities();
  int row = 0;
  for (const auto& [id, authored] : editor_.outline.objects()) {
    if (authored.decoration()) continue;
    while (row < world.id_size() && world.id(row) < id) ++row;
    if (row == world.id_size() || world.id(row) != id ||
        IsAwayFrom(authored.at(), FromThousandths(world.x(row)),
                   FromThousandths(world.z(row)))) {
      all_.push_back(AtStart(authored));
    }
  }
  Draw();
}

void Ghosts::Draw() {
  if (all_.empty()) return editor_.marks.Clear("ghosts");
  Marks marks;
  for (const Object& ghost : all_) {
    const bool selected = editor_.selection.Contains(ghost.id);
    marks.ghosts.push_back({ghost.template_name, ghost.player, ghost.at,
                            ghost.degrees,
                            selected && editor_.selection.ghosts()});
    const auto unit = selected ? InWorld(editor_, ghost.id) : std::nullopt;
    if (!unit) continue;
    marks.lines.push_back(
        {.points = {OnGround(editor_, ghost.at), OnGround(editor_, unit->at)},
         .colour = 0x99ffffff,
         .width = 1.5F,
         .dashed = true});
  }
  editor_.marks.Set("ghosts", std::move(marks));
}

}  // namespace retake::tools
