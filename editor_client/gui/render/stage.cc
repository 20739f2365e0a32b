#include "editor_client/gui/render/stage.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "common/limits.h"

namespace retake::gui {
namespace {

// A longer step is a seek.
constexpr double kLongestGlideTicks = 5;
// Nothing walks or flies further in one step.
constexpr float kLongestGlideMetres = 30;

void GlideEntities(const std::vector<Figure>& before, float progress,
                   std::vector<Figure>& now) {
  auto old = before.begin();
  for (Figure& figure : now) {
    while (old != before.end() && old->id < figure.id) ++old;
    if (old == before.end()) return;
    if (old->id == figure.id &&
        glm::distance(old->to.at, figure.to.at) < kLongestGlideMetres) {
      figure.from = old->At(progress);
    }
  }
}

// Missiles have no ids, so each takes the one that was heading for its place.
void GlideMissiles(const std::vector<Figure>& before, float progress,
                   std::vector<Figure>& now) {
  if (before.size() * now.size() > 250'000) return;
  for (Figure& figure : now) {
    float least_miss = 0.4F;
    for (const Figure& old : before) {
      if (std::abs(old.to.angle - figure.to.angle) > 0.1F) continue;
      const glm::vec3 step = figure.to.at - old.to.at;
      const float miss = std::abs(step.x * std::cos(old.to.angle) -
                                  step.z * std::sin(old.to.angle));
      if (miss >= least_miss || glm::length(step) > kLongestGlideMetres)
        continue;
      least_miss = miss;
      figure.from = old.At(progress);
    }
  }
}

}  // namespace

bool SameLight(const v1::Scene* a, const v1::Scene* b) {
  if (a == b || a == nullptr || b == nullptr) return a == b;
  return a->overlay().lighting().SerializeAsString() ==
         b->overlay().lighting().SerializeAsString();
}

bool SameColours(const v1::Scene* a, const v1::Scene* b) {
  if (a == b || a == nullptr || b == nullptr) return a == b;
  for (uint32_t player = 1; player <= kMaxPlayers; ++player) {
    if (PlayerColour(*a, player) != PlayerColour(*b, player)) return false;
  }
  return true;
}

Stage::Stage(model::Editor& editor) : editor_(editor) {
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& before) { Follow(before); });
  editor.marks.changed.Subscribe(subscriptions_, [this] { FollowGhosts(); });
  editor.outline.settings_changed.Subscribe(subscriptions_, [this] {
    FollowGhosts();
    changed.Emit();
  });
  Follow({});
}

const Figure* Stage::Find(EntityId id) const {
  for (const auto* figures : {&entities_, &decoration_}) {
    const auto found = std::ranges::lower_bound(*figures, id, {}, &Figure::id);
    if (found != figures->end() && found->id == id) return &*found;
  }
  return nullptr;
}

void Stage::Advance() {
  if (!gliding()) return;
  progress_ = static_cast<float>(
      std::min(1.0, glide_clock_.nsecsElapsed() / 1e6 / glide_milliseconds_));
}

float Stage::GridSpacing() const {
  return show_grid.get()
             ? static_cast<float>(
                   editor_.outline.settings().editor().grid_spacing())
             : 0;
}

double Stage::GlideMilliseconds(const model::Moment& before) const {
  const v1::SessionStatus& now = editor_.session.status();
  if (!may_glide || !editor_.session.running() || now.pace().fastest() ||
      now.mode() != before.status.mode() ||
      now.epoch() != before.status.epoch() ||
      now.take() != before.status.take()) {
    return 0;
  }
  const double speed = now.pace().speed() > 0 ? now.pace().speed() : 1;
  const double ticks =
      (static_cast<double>(now.tick()) - before.status.tick()) *
      (now.pace().backwards() ? -1 : 1);
  if (ticks <= 0 || ticks > kLongestGlideTicks * std::max(speed, 1.0)) return 0;
  // A little long, so that a late frame does not make everything halt.
  return 1.15 * ticks * now.tick_ms() / speed;
}

void Stage::Follow(const model::Moment& before) {
  const model::SessionView& session = editor_.session;
  const model::Moment& now = session.moment();
  if (now.scene == before.scene) return;
  if (now.scene == nullptr) {
    entities_ = decoration_ = missiles_ = ghosts_ = {};
    progress_ = 1;
    return changed.Emit();
  }
  const bool all = now.terrain_version != before.terrain_version ||
                   !SameColours(now.scene.get(), before.scene.get());
  const bool redecorated =
      all || now.nonentities_version != before.nonentities_version;
  if (redecorated) decoration_ = FiguresOf(session, now.scene->nonentities());
  if (all) FollowGhosts();
  const bool flying =
      !missiles_.empty() || !now.scene->overlay().projectiles().empty();
  if (!all && !flying && now.entities_version == before.entities_version) {
    if (redecorated || !SameLight(now.scene.get(), before.scene.get()))
      changed.Emit();
    return;
  }

  Advance();
  std::vector<Figure> entities = FiguresOf(session, now.scene->entities());
  std::vector<Figure> missiles = MissilesOf(session);
  glide_milliseconds_ = GlideMilliseconds(before);
  if (glide_milliseconds_ > 0) {
    GlideEntities(entities_, progress_, entities);
    GlideMissiles(missiles_, progress_, missiles);
  }
  entities_ = std::move(entities);
  missiles_ = std::move(missiles);
  progress_ = glide_milliseconds_ > 0 ? 0 : 1;
  glide_clock_.start();
  changed.Emit();
}

void Stage::FollowGhosts() {
  if (editor_.session.scene() == nullptr) return;
  const bool had_some = !ghosts_.empty();
  ghosts_ = GhostsOf(editor_);
  if (had_some || !ghosts_.empty()) changed.Emit();
}

}  // namespace retake::gui
