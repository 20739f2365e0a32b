#ifndef COMMON_TERRAIN_BRUSH_H_
#define COMMON_TERRAIN_BRUSH_H_

#include <cstdint>
#include <span>

#include "retake/v1/input.pb.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

// Corner heights of a square terrain, in millimetres.
struct HeightField {
  int32_t tiles;
  std::span<const int32_t> heights;

  int32_t Corner(int32_t column, int32_t row) const {
    return heights[row * (tiles + 1) + column];
  }
  // Interpolates at a place in millimetres, clamped to the map.
  int32_t At(int32_t x, int32_t z) const;
};

// The cells that a validated brush touches, with their new values. Integer
// arithmetic throughout, so the document and a world get the same result.
v1::TerrainCells BrushCells(const v1::Brush& brush, const HeightField& field);

}  // namespace retake

#endif  // COMMON_TERRAIN_BRUSH_H_
