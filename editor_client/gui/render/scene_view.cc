#include <QSettings>
#include <QTimer>
#include <utility>

#include "common/hash.h"
#include "editor_client/gui/render/flat_view.h"
#include "editor_client/gui/render/gl_view.h"
#include "editor_client/gui/render/scene_overlay.h"
#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

constexpr const char* kNoOpenGlReason = "the 3D view needs OpenGL 3.3";

// One of the two views under the overlay. It decides when they are painted.
class SceneView : public QWidget {
 public:
  explicit SceneView(Shell& shell)
      : editor_(shell.editor), stage_(shell.editor) {
    setObjectName("scene");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    const GlView::Support support =
        qEnvironmentVariableIntValue("RETAKE_NO_OPENGL") != 0
            ? GlView::Support::kNone
            : GlView::Probe();
    stage_.smooth_edges.Set(support == GlView::Support::kHardware);
    // Without a GPU, a rest between pictures leaves time for the server.
    next_picture_.setInterval(support == GlView::Support::kHardware ? 1 : 20);
    next_picture_.setSingleShot(true);
    connect(&next_picture_, &QTimer::timeout, this, [this] { Repaint(); });
    support == GlView::Support::kNone ? UseFlatView() : UseGlView();
    AddCommands(shell.actions);

    stage_.changed.Subscribe(subscriptions_, [this] { Repaint(); });
    editor_.camera.moved.Subscribe(subscriptions_, [this] {
      if (flat_ && !editor_.camera.top_down()) editor_.camera.SetTopDown(true);
      Repaint();
    });
    editor_.marks.changed.Subscribe(subscriptions_,
                                    [this] { overlay_->update(); });
    editor_.selection.changed.Subscribe(subscriptions_,
                                        [this] { overlay_->update(); });
    editor_.session.changed.Subscribe(
        subscriptions_, [this](const model::Moment& before) {
          const uint64_t selections = OthersSelections();
          const bool still = before.scene == editor_.session.moment().scene;
          if (!still || selections != others_selections_) overlay_->update();
          others_selections_ = selections;
        });
  }
  // They refer to the stage.
  ~SceneView() override {
    delete view_;
    delete overlay_;
  }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override {
    view_->setGeometry(rect());
    overlay_->setGeometry(rect());
    editor_.camera.SetViewport({width(), height()});
  }

 private:
  void UseGlView() {
    auto* view = new GlView(
        stage_, [this] { UseFlatView(); }, this);
    connect(view, &QOpenGLWidget::frameSwapped, this, [this] {
      if (stage_.gliding() && !next_picture_.isActive()) next_picture_.start();
    });
    Show(view);
  }

  void UseFlatView() {
    flat_ = true;
    stage_.may_glide = false;
    overlay_->bars_for_the_hurt = false;
    Show(new FlatView(stage_, this));
    editor_.camera.SetTopDown(true);
  }

  void Show(QWidget* view) {
    delete std::exchange(view_, view);
    view_->setGeometry(rect());
    view_->lower();
    view_->show();
  }

  void Repaint() {
    stage_.Advance();
    view_->update();
    overlay_->update();
  }

  // As a digest.
  uint64_t OthersSelections() const {
    uint64_t digest = 0;
    for (const v1::Member* member : OtherMembers(editor_)) {
      digest = HashCombine(digest, member->colour());
      for (const EntityId id : member->selection())
        digest = HashCombine(digest, id);
    }
    return digest;
  }

  // A switch that is remembered from run to run.
  void AddSwitch(Actions& actions, model::Setting<bool>& setting,
                 Command command) {
    const QString key = QString::fromStdString(command.id);
    setting.Set(QSettings().value(key, setting.get()).toBool());
    command.menu = "View/scene";
    command.checked = [&setting] { return setting.get(); };
    command.run = [this, &setting, key] {
      setting.Set(!setting.get());
      QSettings().setValue(key, setting.get());
      Repaint();
    };
    actions.Add(std::move(command));
  }

  void AddCommands(Actions& actions) {
    const auto needs_opengl = [this] {
      return std::string(flat_ ? kNoOpenGlReason : "");
    };
    model::Camera& camera = editor_.camera;
    actions.Add(
        {.id = "view.top-down",
         .text = "Top-down view",
         .menu = "View/scene",
         .icon = LineIcon(
             "<path d='M4 6l5-2 6 2 5-2v14l-5 2-6-2-5 2zM9 4v14M15 6v14'/>"),
         .keys = {Qt::Key_T},
         .why_not = needs_opengl,
         .checked = [&camera] { return camera.top_down(); },
         .run = [&camera] { camera.SetTopDown(!camera.top_down()); }});
    AddSwitch(actions, stage_.show_grid, {.id = "view.grid", .text = "Grid"});
    AddSwitch(actions, stage_.show_regions,
              {.id = "view.regions", .text = "Regions"});
    AddSwitch(actions, stage_.smooth_edges,
              {.id = "view.smooth-edges",
               .text = "Smooth edges",
               .why_not = needs_opengl});
  }

  model::Editor& editor_;
  Stage stage_;
  QWidget* view_ = nullptr;
  SceneOverlay* overlay_ = new SceneOverlay(stage_, this);
  bool flat_ = false;
  uint64_t others_selections_ = 0;
  QTimer next_picture_;
  model::Subscriptions subscriptions_;
};

}  // namespace

QWidget* MakeSceneView(Shell& shell) { return new SceneView(shell); }

}  // namespace retake::gui
