#ifndef EDITOR_CLIENT_GUI_RENDER_FIGURE_LAYER_H_
#define EDITOR_CLIENT_GUI_RENDER_FIGURE_LAYER_H_

#include <QOpenGLBuffer>
#include <QOpenGLVertexArrayObject>
#include <vector>

#include "editor_client/gui/render/program.h"
#include "editor_client/gui/render/stage.h"

namespace retake::gui {

// Draws the figures in view, and their shadows, with one call for each shape
// and level of detail.
class FigureLayer {
 public:
  FigureLayer();

  bool ok() const { return bodies_.ok() && shadows_.ok() && dots_.ok(); }
  void Draw(const Frame& frame, const Stage& stage);

 private:
  struct Instance {
    glm::vec4 place_and_angle;
    // For a dot, x is its width in pixels.
    glm::vec4 scale_and_tilt;
    QRgb colour;
    float shade;
  };
  enum Detail { kFinest, kFine, kCoarse, kShadowless, kGhostly, kDetails };
  struct Vertices {
    int first;
    int count;
  };
  struct Batch {
    const Shape* shape;
    Detail detail;
    Vertices body;
    Vertices shadow;
    std::vector<Instance> instances = {};
    size_t first_instance = 0;
  };

  void Enlist(const Frame& frame, const Figure& figure, float progress,
              bool ghost);
  void UploadInstances();
  void FeedInstances(size_t first, bool per_instance);
  void DrawBatches(Program& program, Vertices Batch::*part, bool ghostly);

  Program bodies_;
  Program shadows_;
  Program dots_;
  QOpenGLVertexArrayObject layout_;
  QOpenGLBuffer meshes_;
  QOpenGLBuffer instances_;
  // By shape, and then by detail.
  std::vector<Batch> batches_;
  // Figures too small for a shape. They come first in `instances_`.
  std::vector<Instance> specks_;
  const Shape* scaffold_ = FindShape("scaffold");
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_FIGURE_LAYER_H_
