#include "sim_server/game/scene_parts.h"

#include "absl/container/flat_hash_set.h"
#include "common/ids.h"

namespace retake {

void AddTemplateViews(const v1::Scenario& statics, v1::Scene& scene) {
  absl::flat_hash_set<TemplateKey> used;
  for (const auto* objects : {&scene.entities(), &scene.nonentities()}) {
    used.insert(objects->template_().begin(), objects->template_().end());
  }
  auto& views = *scene.mutable_templates();
  for (const auto& [name, source] : statics.templates()) {
    const TemplateKey key = TemplateKeyOf(name);
    if (used.erase(key) == 0) continue;
    v1::TemplateView& view = views[key];
    view.set_name(name);
    view.set_kind(source.kind());
    *view.mutable_look() = source.look();
    view.set_radius(source.radius());
    view.set_width(source.width());
    view.set_depth(source.depth());
  }
  for (const TemplateKey key : used) {
    views[key].set_name("unknown");
    views[key].set_kind(v1::KIND_FEATURE);
    views[key].set_radius(1);
  }
}

}  // namespace retake
