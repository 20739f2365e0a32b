#ifndef EDITOR_CLIENT_GUI_RENDER_TERRAIN_LAYER_H_
#define EDITOR_CLIENT_GUI_RENDER_TERRAIN_LAYER_H_

#include <QOpenGLBuffer>
#include <QOpenGLVertexArrayObject>

#include "editor_client/gui/render/program.h"
#include "editor_client/gui/render/terrain_maps.h"

namespace retake::gui {

// Draws land, water, lava and the grid in one pass, as patches that are coarser
// the further away they are.
class TerrainLayer {
 public:
  TerrainLayer();

  bool ok() const { return program_.ok(); }
  void Draw(const Frame& frame, const TerrainMaps& maps, float grid_spacing);

 private:
  Program program_;
  QOpenGLVertexArrayObject layout_;
  QOpenGLBuffer indices_{QOpenGLBuffer::IndexBuffer};
  QOpenGLBuffer patches_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_TERRAIN_LAYER_H_
