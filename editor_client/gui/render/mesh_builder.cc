#include "editor_client/gui/render/mesh_builder.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "common/picture/noise.h"

namespace retake::gui {

glm::vec3 Around(float turns, float radius, float y) {
  const picture::Vec heading = picture::Heading(turns) * radius;
  return {heading.x, y, heading.y};
}

void MeshBuilder::Taper(glm::vec3 base, glm::vec2 bottom, glm::vec2 top,
                        float height, Paint paint) {
  const int thin_ways = (2 * bottom.x < grain_ ? 1 : 0) +
                        (2 * bottom.y < grain_ ? 1 : 0) +
                        (height < grain_ ? 1 : 0);
  if (thin_ways > 1) return;
  const auto ring = [base](glm::vec2 half, float y) {
    return std::vector{base + glm::vec3(-half.x, y, -half.y),
                       base + glm::vec3(half.x, y, -half.y),
                       base + glm::vec3(half.x, y, half.y),
                       base + glm::vec3(-half.x, y, half.y)};
  };
  Join(ring(bottom, 0), ring(top, height), base + glm::vec3(0, height / 2, 0),
       paint);
}

void MeshBuilder::Rod(glm::vec3 from, glm::vec3 to, float from_radius,
                      float to_radius, Paint paint, int sides) {
  if (2 * std::max(from_radius, to_radius) < grain_) return;
  if (!detailed()) sides = std::min(sides, 4);
  const glm::vec3 along = glm::normalize(to - from);
  const glm::vec3 across = glm::normalize(
      glm::cross(along, std::abs(along.y) > 0.9F ? glm::vec3(0, 0, 1)
                                                 : glm::vec3(0, 1, 0)));
  std::vector<glm::vec3> lower;
  std::vector<glm::vec3> upper;
  for (int side = 0; side < sides; ++side) {
    const glm::vec3 turn = Around((side + 0.5F) / sides, 1, 0);
    const glm::vec3 out = across * turn.x + glm::cross(along, across) * turn.z;
    lower.push_back(from + out * from_radius);
    upper.push_back(to + out * to_radius);
  }
  Join(lower, upper, (from + to) / 2.0F, paint);
  if (along.y < 0.7F) Face(lower, to, paint);
}

void MeshBuilder::Lump(glm::vec3 centre, glm::vec3 radii, Paint paint) {
  if (2 * std::max(radii.x, radii.z) < grain_) return;
  const int sides = detailed() ? 6 : 4;
  const uint64_t seed = vertices_.size();
  const auto corner = [&](int step, float y) {
    const float chance = picture::Chance(seed, step % (2 * sides));
    const float turns = step * 0.5F / sides + picture::Chance(seed, 99);
    return centre + Around(turns, 0.86F + 0.2F * chance, y) * radii;
  };
  const glm::vec3 up = {0, radii.y, 0};
  for (int step = 0; step < 2 * sides; step += 2) {
    const float waist = detailed() ? 0.45F : -0.1F;
    const glm::vec3 left = corner(step, waist);
    const glm::vec3 right = corner(step + 2, waist);
    Face({left, right, centre + up}, centre, paint);
    if (!detailed()) {
      Face({left, right, centre - up}, centre, paint);
      continue;
    }
    const glm::vec3 below = corner(step + 1, -waist);
    const glm::vec3 next = corner(step + 3, -waist);
    Face({left, right, below}, centre, paint);
    Face({below, next, right}, centre, paint);
    Face({below, next, centre - up}, centre, paint);
  }
}

void MeshBuilder::Sheet(const std::vector<glm::vec3>& corners, Paint paint) {
  const glm::vec3 normal =
      glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (glm::length(normal) < grain_ * grain_) return;
  Face(corners, corners[0] + normal, paint);
  Face(corners, corners[0] - normal, paint);
}

void MeshBuilder::Join(const std::vector<glm::vec3>& lower,
                       const std::vector<glm::vec3>& upper, glm::vec3 inside,
                       Paint paint) {
  for (size_t i = 0; i < lower.size(); ++i) {
    const size_t next = (i + 1) % lower.size();
    Face({lower[i], lower[next], upper[next], upper[i]}, inside, paint);
  }
  Face(upper, inside, paint);
}

void MeshBuilder::Face(const std::vector<glm::vec3>& corners, glm::vec3 inside,
                       Paint paint) {
  for (size_t i = 2; i < corners.size(); ++i) {
    glm::vec3 second = corners[i - 1];
    glm::vec3 third = corners[i];
    const glm::vec3 area = glm::cross(second - corners[0], third - corners[0]);
    if (glm::length(area) < 1e-6F) continue;
    glm::vec3 normal = glm::normalize(area);
    if (glm::dot(normal, corners[0] - inside) < 0) {
      std::swap(second, third);
      normal = -normal;
    }
    for (const glm::vec3 place : {corners[0], second, third}) {
      vertices_.push_back({place, normal, paint});
    }
  }
}

}  // namespace retake::gui
