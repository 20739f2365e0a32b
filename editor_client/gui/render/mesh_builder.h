#ifndef EDITOR_CLIENT_GUI_RENDER_MESH_BUILDER_H_
#define EDITOR_CLIENT_GUI_RENDER_MESH_BUILDER_H_

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace retake::gui {

// 0xRRGGBB. With 0xff above it, it is a shade of the owner's colour.
using Paint = uint32_t;
inline constexpr Paint kTeam = 0xffffffff;
inline constexpr Paint kDarkTeam = 0xffb4b4b4;

struct MeshVertex {
  glm::vec3 place;
  glm::vec3 normal;
  Paint paint;
};

// Makes flat-shaded triangles out of convex pieces. In metres: x to the right,
// y up and z ahead. Triangles run clockwise as seen from outside.
class MeshBuilder {
 public:
  // With a `grain`, thinner pieces are left out and round ones have few sides.
  explicit MeshBuilder(float grain = 0) : grain_(grain) {}

  bool detailed() const { return grain_ == 0; }
  const std::vector<MeshVertex>& vertices() const { return vertices_; }

  // These stand on `base`, and have no underside. Sizes are half sides.
  void Taper(glm::vec3 base, glm::vec2 bottom, glm::vec2 top, float height,
             Paint paint);
  void Box(glm::vec3 base, glm::vec2 half, float height, Paint paint) {
    Taper(base, half, half, height, paint);
  }
  // A cylinder or cone.
  void Rod(glm::vec3 from, glm::vec3 to, float from_radius, float to_radius,
           Paint paint, int sides = 4);
  // An uneven ball.
  void Lump(glm::vec3 centre, glm::vec3 radii, Paint paint);
  // A flat polygon, seen from both sides.
  void Sheet(const std::vector<glm::vec3>& corners, Paint paint);

 private:
  void Face(const std::vector<glm::vec3>& corners, glm::vec3 inside,
            Paint paint);
  void Join(const std::vector<glm::vec3>& lower,
            const std::vector<glm::vec3>& upper, glm::vec3 inside, Paint paint);

  float grain_;
  std::vector<MeshVertex> vertices_;
};

// The point `radius` from the y axis, `turns` from ahead towards the right.
glm::vec3 Around(float turns, float radius, float y);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_MESH_BUILDER_H_
