#include "editor_client/gui/render/gl_view.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QRegularExpression>
#include <optional>
#include <utility>

#include "editor_client/gui/render/backdrop_layer.h"
#include "editor_client/gui/render/figure_layer.h"
#include "editor_client/gui/render/terrain_layer.h"

namespace retake::gui {

struct GlView::Layers {
  TerrainMaps maps;
  TerrainLayer terrain;
  BackdropLayer backdrop;
  FigureLayer figures;
  // Only for smooth edges.
  std::optional<QOpenGLFramebufferObject> multisampled;
};

GlView::Support GlView::Probe() {
  QOpenGLContext context;
  if (!context.create() || context.isOpenGLES() ||
      context.format().version() < qMakePair(3, 3))
    return Support::kNone;
  QOffscreenSurface surface;
  surface.create();
  if (!context.makeCurrent(&surface)) return Support::kNone;
  const QString renderer =
      reinterpret_cast<const char*>(Gl().glGetString(GL_RENDERER));
  context.doneCurrent();
  return renderer.contains(
             QRegularExpression("llvmpipe|softpipe|SwiftShader|Software"))
             ? Support::kSoftware
             : Support::kHardware;
}

GlView::GlView(const Stage& stage, std::function<void()> failed,
               QWidget* parent)
    : QOpenGLWidget(parent), stage_(stage), failed_(std::move(failed)) {
  setObjectName("gl-view");
}

GlView::~GlView() { Release(); }

void GlView::Release() {
  disconnect(context_ending_);
  if (layers_ == nullptr) return;
  makeCurrent();
  layers_.reset();
  doneCurrent();
}

void GlView::initializeGL() {
  context_ending_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed,
                            this, [this] { Release(); });
  layers_ = std::make_unique<Layers>();
  if (layers_->terrain.ok() && layers_->backdrop.ok() && layers_->figures.ok())
    return;
  layers_.reset();
  QMetaObject::invokeMethod(parent(), failed_, Qt::QueuedConnection);
}

void GlView::BindTarget() {
  std::optional<QOpenGLFramebufferObject>& target = layers_->multisampled;
  const QSize pixels = size() * devicePixelRatioF();
  if (!stage_.smooth_edges.get()) return target.reset();
  if (!target || target->size() != pixels) {
    QOpenGLFramebufferObjectFormat format;
    format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
    format.setSamples(4);
    target.emplace(pixels, format);
  }
  target->bind();
}

void GlView::paintGL() {
  QOpenGLExtraFunctions& gl = Gl();
  gl.glClearColor(0.1F, 0.115F, 0.14F, 1);
  if (layers_ == nullptr || stage_.editor().session.scene() == nullptr)
    return gl.glClear(GL_COLOR_BUFFER_BIT);
  BindTarget();
  gl.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  gl.glEnable(GL_DEPTH_TEST);
  gl.glDepthFunc(GL_LEQUAL);
  gl.glDisable(GL_BLEND);
  gl.glFrontFace(GL_CW);

  const Frame frame(stage_.editor(), static_cast<float>(devicePixelRatioF()));
  layers_->maps.Bind(frame);
  gl.glEnable(GL_CULL_FACE);
  layers_->terrain.Draw(frame, layers_->maps, stage_.GridSpacing());
  gl.glDisable(GL_CULL_FACE);
  layers_->backdrop.Draw(frame, layers_->maps.lowest());
  gl.glEnable(GL_CULL_FACE);
  layers_->figures.Draw(frame, stage_);
  gl.glDisable(GL_CULL_FACE);

  if (auto& target = layers_->multisampled) {
    // Qt takes a null target for this widget's own buffer.
    QOpenGLFramebufferObject::blitFramebuffer(nullptr, &*target);
    target->release();
  }
}

}  // namespace retake::gui
