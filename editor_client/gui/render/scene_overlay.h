#ifndef EDITOR_CLIENT_GUI_RENDER_SCENE_OVERLAY_H_
#define EDITOR_CLIENT_GUI_RENDER_SCENE_OVERLAY_H_

#include <QWidget>

#include "editor_client/gui/render/ground_pen.h"
#include "editor_client/gui/render/stage.h"

namespace retake::gui {

// A clear sheet over either view, with the regions, selections, health bars and
// marks. They are sharp without multisampling, and change without the scene
// being drawn again.
class SceneOverlay : public QWidget {
 public:
  SceneOverlay(const Stage& stage, QWidget* parent);

  // Off for a view that draws the bars of the hurt itself.
  bool bars_for_the_hurt = true;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void PaintRegions(const GroundPen& pen) const;
  void PaintRing(const GroundPen& pen, const Figure& figure,
                 GroundPen::Style style, float gap_pixels) const;
  void PaintSelections(const GroundPen& pen) const;
  void PaintHealthBars(QPainter& painter, const GroundPen& pen) const;

  const Stage& stage_;
};

// The others who watch the session.
std::vector<const v1::Member*> OtherMembers(const model::Editor& editor);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_SCENE_OVERLAY_H_
