#ifndef EDITOR_CLIENT_GUI_RENDER_TERRAIN_MAPS_H_
#define EDITOR_CLIENT_GUI_RENDER_TERRAIN_MAPS_H_

#include <QOpenGLTexture>
#include <QRect>
#include <memory>

#include "common/picture/noise.h"
#include "editor_client/gui/render/frame.h"

namespace retake::gui {

// The terrain as textures. All that does not vary from pixel to pixel is worked
// out here, and only for the part that has changed.
class TerrainMaps {
 public:
  TerrainMaps();

  // Brings them up to date, and binds each to its TextureUnit.
  void Bind(const Frame& frame);

  // In metres. No corner lies outside these.
  float lowest() const { return lowest_; }
  float highest() const { return highest_; }

 private:
  void Update(const Frame& frame);
  void BakeCover(const v1::Terrain& terrain, QRect tiles);
  void BakeRelief(const v1::Terrain& terrain, QRect corners);

  const picture::Noise pattern_;
  // Metres, by corner.
  QOpenGLTexture heights_{QOpenGLTexture::Target2D};
  // Colour and share of lava, by tile.
  QOpenGLTexture cover_{QOpenGLTexture::Target2D};
  // Sunlight, steepness, openness to the sky and freedom from shadow, by
  // corner.
  QOpenGLTexture relief_{QOpenGLTexture::Target2D};
  // Two bands of bumps, a fine grain and broad patches. It repeats.
  QOpenGLTexture noise_{QOpenGLTexture::Target2D};
  // What the textures show.
  std::shared_ptr<const v1::Scene> scene_;
  uint64_t version_ = 0;
  glm::vec3 towards_sun_ = {};
  float lowest_ = 0;
  float highest_ = 0;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_TERRAIN_MAPS_H_
