#include "editor_client/gui/render/figure.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <unordered_map>

#include "common/picture/noise.h"
#include "common/units.h"

namespace retake::gui {
namespace {

using picture::kFullTurn;

constexpr QRgb kNaturesColour = 0xffb8a488;
// Life-size units are lost among their buildings.
constexpr float kUnitScale = 1.3F;
constexpr float kLeastUnitPixels = 17;
constexpr float kMostBoost = 2.4F;
// How deep a unit sinks before it floats.
constexpr float kWadingMetres = 0.9F;
constexpr float kArcMetres = 4;

float RadiansOf(uint32_t angle) {
  return glm::radians(static_cast<float>(Degrees(static_cast<Angle>(angle))));
}

// From a v1::Template or a v1::TemplateView.
template <typename Template>
Figure PatternOf(std::string_view name, const Template& source) {
  Figure figure = {.shape =
                       &ShapeFor(name, source.kind(), source.look().model())};
  figure.round = !(source.width() > 0 && source.depth() > 0);
  const glm::vec2 half = figure.round
                             ? glm::vec2(source.radius(), source.radius())
                             : glm::vec2(source.width(), source.depth()) / 2.0F;
  figure.half = half.x > 0 ? half : figure.shape->half;
  const glm::vec2 made_for = figure.shape->half;
  // A wall runs along its footprint's longer side.
  const bool crosswise = made_for.x > 2 * made_for.y && half.y > half.x;
  if (crosswise) figure.twist = kFullTurn / 4;
  const glm::vec2 stretch =
      (crosswise ? glm::vec2(half.y, half.x) : figure.half) / made_for;
  const float mean = std::sqrt(stretch.x * stretch.y);
  switch (figure.shape->fit) {
    case Fit::kUnit:
      figure.scale = glm::vec3(kUnitScale * std::sqrt(mean));
      break;
    case Fit::kPlant:
    case Fit::kLitter:
      figure.scale = glm::vec3(std::sqrt(mean));
      break;
    default:
      figure.scale = {stretch.x, std::pow(mean, 0.7F), stretch.y};
  }
  return figure;
}

// A wood of identical trees looks like wallpaper.
void Vary(Figure& figure) {
  const Fit fit = figure.shape->fit;
  if (fit != Fit::kPlant && fit != Fit::kLitter && fit != Fit::kRock) return;
  figure.shade = 0.86F + 0.26F * picture::Chance(figure.id, 0);
  if (figure.round) figure.twist = kFullTurn * picture::Chance(figure.id, 1);
  if (fit != Fit::kRock)
    figure.scale *= 0.82F + 0.36F * picture::Chance(figure.id, 2);
}

void Stand(Figure& figure, const model::SessionView& session, glm::vec2 at,
           float angle) {
  double y = session.GroundHeight(at.x, at.y);
  if (figure.shape->fit == Fit::kUnit || figure.shape->fit == Fit::kBuilding) {
    y = std::max(y, session.scene()->terrain().water_level() - kWadingMetres);
  }
  figure.from = figure.to = {{at.x, y, at.y}, angle};
}

}  // namespace

Placement Figure::At(float progress) const {
  if (progress >= 1) return to;
  return {
      glm::mix(from.at, to.at, progress),
      from.angle + progress * std::remainder(to.angle - from.angle, kFullTurn)};
}

float Figure::Boost(float metres_per_pixel, bool from_above) const {
  if (shape->fit != Fit::kUnit) return 1;
  const float metres = scale.y * (from_above ? std::max(2 * shape->radius, 1.4F)
                                             : std::max(shape->height, 2.0F));
  return std::clamp(kLeastUnitPixels * metres_per_pixel / metres, 1.0F,
                    kMostBoost);
}

QRgb PlayerColour(const v1::Scene& scene, uint32_t player) {
  const auto found = scene.overlay().players().find(player);
  if (found == scene.overlay().players().end()) return kNaturesColour;
  const v1::Colour& colour = found->second.colour();
  return qRgb(colour.r(), colour.g(), colour.b());
}

std::vector<Figure> FiguresOf(const model::SessionView& session,
                              const v1::ObjectColumns& objects) {
  const v1::Scene& scene = *session.scene();
  std::unordered_map<TemplateKey, Figure> patterns;
  for (const auto& [key, view] : scene.templates())
    patterns[key] = PatternOf(view.name(), view);
  const Figure unknown = PatternOf("", v1::TemplateView());
  const Shape* pine = FindShape("pine");
  const TemplateKey any_tree = TemplateKeyOf("tree");

  std::vector<Figure> figures;
  figures.reserve(objects.id_size());
  for (int row = 0; row < objects.id_size(); ++row) {
    const auto pattern = patterns.find(objects.template_(row));
    Figure& figure = figures.emplace_back(
        pattern != patterns.end() ? pattern->second : unknown);
    figure.id = objects.id(row);
    if (objects.template_(row) == any_tree && figure.shape->name == "tree" &&
        picture::Chance(figure.id, 3) < 0.35F) {
      figure.shape = pine;
    }
    Vary(figure);
    Stand(figure, session, glm::vec2(objects.x(row), objects.z(row)) / 1000.0F,
          RadiansOf(objects.angle(row)));
    figure.colour = PlayerColour(scene, objects.player(row));
    figure.built = 1 - std::min(objects.unbuilt(row), 100U) / 100.0F;
    if (objects.full_health(row) > 0) {
      figure.health =
          static_cast<float>(objects.health(row)) / objects.full_health(row);
    }
  }
  return figures;
}

std::vector<Figure> MissilesOf(const model::SessionView& session) {
  std::vector<Figure> figures;
  const Figure pattern = {
      .shape = FindShape("missile"), .shade = 1.45F, .colour = 0xfffff2c0};
  for (const v1::Projectile& missile :
       session.scene()->overlay().projectiles()) {
    Figure& figure = figures.emplace_back(pattern);
    const float flown = missile.progress() / 100.0F;
    Stand(figure, session, glm::vec2(missile.x(), missile.z()) / 1000.0F,
          RadiansOf(missile.angle()));
    figure.from.at.y = figure.to.at.y +=
        1.8F + 4 * kArcMetres * flown * (1 - flown);
    figure.tilt = 0.6F * (1 - 2 * flown);
  }
  return figures;
}

std::vector<Figure> GhostsOf(const model::Editor& editor) {
  std::vector<Figure> figures;
  const auto& templates = editor.outline.settings().templates();
  for (const auto& [owner, marks] : editor.marks.all()) {
    for (const model::Marks::Ghost& ghost : marks.ghosts) {
      const auto source = templates.find(ghost.template_name);
      if (source == templates.end()) continue;
      Figure& figure =
          figures.emplace_back(PatternOf(source->first, source->second));
      Stand(figure, editor.session, ghost.at, glm::radians(ghost.degrees));
      figure.colour = PlayerColour(*editor.session.scene(), ghost.player);
      figure.shade = ghost.selected ? 1.4F : 1;
    }
  }
  return figures;
}

}  // namespace retake::gui
