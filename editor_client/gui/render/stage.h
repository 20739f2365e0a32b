#ifndef EDITOR_CLIENT_GUI_RENDER_STAGE_H_
#define EDITOR_CLIENT_GUI_RENDER_STAGE_H_

#include <QElapsedTimer>
#include <vector>

#include "editor_client/gui/render/figure.h"

namespace retake::gui {

// What the views draw: the scene's objects as figures, which glide from tick to
// tick while the game runs.
class Stage {
 public:
  explicit Stage(model::Editor& editor);

  const model::Editor& editor() const { return editor_; }
  const std::vector<Figure>& entities() const { return entities_; }
  const std::vector<Figure>& decoration() const { return decoration_; }
  const std::vector<Figure>& missiles() const { return missiles_; }
  const std::vector<Figure>& ghosts() const { return ghosts_; }
  // Null if the scene does not hold it.
  const Figure* Find(EntityId id) const;

  // For Figure::At. It moves only in Advance, so that all layers agree.
  float progress() const { return progress_; }
  bool gliding() const { return progress_ < 1; }
  void Advance();

  // In metres. 0 if no grid shows.
  float GridSpacing() const;

  model::Setting<bool> show_grid{true};
  model::Setting<bool> show_regions{true};
  model::Setting<bool> smooth_edges{false};
  // Off for a view that cannot show it.
  bool may_glide = true;

  // The terrain, the figures or the light.
  model::Signal<> changed;

 private:
  void Follow(const model::Moment& before);
  void FollowGhosts();
  // The real time that the step from `before` takes. 0 for a jump.
  double GlideMilliseconds(const model::Moment& before) const;

  model::Editor& editor_;
  std::vector<Figure> entities_;
  std::vector<Figure> decoration_;
  std::vector<Figure> missiles_;
  std::vector<Figure> ghosts_;
  QElapsedTimer glide_clock_;
  double glide_milliseconds_ = 0;
  float progress_ = 1;
  model::Subscriptions subscriptions_;
};

// Whether the two scenes, either of which may be null, are lit alike.
bool SameLight(const v1::Scene* a, const v1::Scene* b);
// Likewise, whether their players have the same colours.
bool SameColours(const v1::Scene* a, const v1::Scene* b);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_STAGE_H_
