#ifndef EDITOR_CLIENT_GUI_RENDER_FLAT_VIEW_H_
#define EDITOR_CLIENT_GUI_RENDER_FLAT_VIEW_H_

#include <QWidget>

#include "editor_client/gui/render/map_picture.h"
#include "editor_client/gui/render/stage.h"

namespace retake::gui {

// Draws the stage from above without OpenGL. The camera is top-down.
class FlatView : public QWidget {
 public:
  FlatView(const Stage& stage, QWidget* parent);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void PaintGrid(QPainter& painter, const QRectF& seen) const;
  void PaintGhosts(QPainter& painter) const;

  const Stage& stage_;
  // Fills in while the camera is ahead of `near_`.
  MapPicture whole_{[this] { update(); }};
  MapPicture near_{[this] { update(); }};
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_FLAT_VIEW_H_
