#ifndef EDITOR_CLIENT_GUI_RENDER_BACKDROP_LAYER_H_
#define EDITOR_CLIENT_GUI_RENDER_BACKDROP_LAYER_H_

#include <QOpenGLVertexArrayObject>

#include "editor_client/gui/render/program.h"

namespace retake::gui {

// Draws what lies round the map: its cut sides, and the sky behind all that has
// been drawn.
class BackdropLayer {
 public:
  BackdropLayer();

  bool ok() const { return sides_.ok() && sky_.ok(); }
  void Draw(const Frame& frame, float lowest_ground);

 private:
  Program sides_;
  Program sky_;
  QOpenGLVertexArrayObject no_attributes_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_BACKDROP_LAYER_H_
