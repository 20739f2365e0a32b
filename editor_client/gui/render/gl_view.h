#ifndef EDITOR_CLIENT_GUI_RENDER_GL_VIEW_H_
#define EDITOR_CLIENT_GUI_RENDER_GL_VIEW_H_

#include <QOpenGLWidget>
#include <functional>
#include <memory>

#include "editor_client/gui/render/stage.h"

namespace retake::gui {

// Draws the stage with OpenGL. Each new context gets new objects.
class GlView : public QOpenGLWidget {
 public:
  // Whether this machine has OpenGL 3.3, and if so whether it has a GPU.
  enum class Support { kNone, kSoftware, kHardware };
  static Support Probe();

  // Calls `failed` if the driver refuses the shaders.
  GlView(const Stage& stage, std::function<void()> failed, QWidget* parent);
  ~GlView() override;

 protected:
  void initializeGL() override;
  void paintGL() override;

 private:
  struct Layers;

  void Release();
  void BindTarget();

  const Stage& stage_;
  std::function<void()> failed_;
  std::unique_ptr<Layers> layers_;
  QMetaObject::Connection context_ending_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_GL_VIEW_H_
