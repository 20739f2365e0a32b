#include "common/picture/top_down.h"

#include "common/limits.h"
#include "common/object_delta.h"
#include "common/picture/object_painter.h"
#include "common/picture/scale_bar.h"
#include "common/picture/terrain_painter.h"
#include "common/status.h"
#include "common/units.h"

namespace retake {
namespace {

constexpr double kMinCropMetres = 2 * kTileMetres;
constexpr double kMaxCropMetres = 2.0 * kMaxTiles * kTileMetres;

absl::Status CheckDrawable(const v1::Scene& scene) {
  const v1::Terrain& terrain = scene.terrain();
  if (terrain.tiles() < 1 || terrain.tiles() > kMaxTiles) {
    return BadInput("a map has from 1 to {} tiles a side, not {}", kMaxTiles,
                    terrain.tiles());
  }
  const auto tiles = static_cast<int>(terrain.tiles());
  if (terrain.heights_size() != (tiles + 1) * (tiles + 1) ||
      terrain.ground_size() != tiles * tiles) {
    return BadInput("{} heights and {} covers do not make {} by {} tiles",
                    terrain.heights_size(), terrain.ground_size(), tiles,
                    tiles);
  }
  if (!HasEqualColumns(scene.entities()) ||
      !HasEqualColumns(scene.nonentities())) {
    return BadInput("the columns of its objects differ in length");
  }
  return absl::OkStatus();
}

absl::StatusOr<picture::Viewport> ViewportFor(const PictureOptions& options,
                                              double map_width) {
  if (options.size < kMinPictureSize || options.size > kMaxPictureSize) {
    return OutOfRange("a picture is from {} to {} pixels wide, not {}",
                      kMinPictureSize, kMaxPictureSize, options.size);
  }
  const PictureCrop crop = options.crop.value_or(
      PictureCrop{map_width / 2, map_width / 2, map_width});
  const auto within = [](double value, double low, double high) {
    return value >= low && value <= high;
  };
  if (options.crop && !within(crop.width, kMinCropMetres, kMaxCropMetres)) {
    return OutOfRange("a picture shows from {} to {} m across, not {}",
                      kMinCropMetres, kMaxCropMetres, crop.width);
  }
  if (!within(crop.centre_x, 0, map_width) ||
      !within(crop.centre_z, 0, map_width)) {
    return OutOfRange(
        "the picture's centre {},{} is off the map, which is {} m wide",
        crop.centre_x, crop.centre_z, map_width);
  }
  return picture::Viewport{{static_cast<float>(crop.centre_x - crop.width / 2),
                            static_cast<float>(crop.centre_z - crop.width / 2)},
                           static_cast<float>(options.size / crop.width)};
}

}  // namespace

absl::StatusOr<Image> DrawTopDown(const v1::Scene& scene,
                                  const PictureOptions& options) {
  RETURN_IF_ERROR(At("cannot draw the scene", CheckDrawable(scene)));
  ASSIGN_OR_RETURN(const picture::Viewport viewport,
                   ViewportFor(options, scene.terrain().tiles() * kTileMetres));
  const picture::Daylight sky(scene.overlay());
  picture::Canvas canvas(options.size);
  PaintTerrain(scene.terrain(), sky, viewport, canvas);
  PaintObjects(scene, sky, viewport, canvas);
  PaintAnnotations(options.annotations, viewport, canvas);
  PaintScaleBar(viewport, canvas);
  if (canvas.overdrawn()) {
    return OutOfRange(
        "cannot draw the scene: too many large objects overlap; show a wider "
        "area or make a smaller picture");
  }
  return std::move(canvas).TakeImage();
}

}  // namespace retake
