#include "common/picture/object_painter.h"

#include <map>
#include <vector>

#include "common/picture/figure.h"
#include "common/units.h"

namespace retake::picture {
namespace {

constexpr Rgb kNobodysColour = FromHex(0xb8a488);
constexpr float kMaxHalfSizeMetres = 256;
// Below this many pixels a metre, health bars would bury their units.
constexpr float kHealthBarZoom = 5;

struct PlacedFigure {
  const Model* model;
  Figure figure;
  Vec pixel;
  // From 0 to 1.
  float health;
};

const Model& NamedModel(std::span<const Model> models, std::string_view name) {
  const auto model = std::ranges::find(models, name, &Model::name);
  return model != models.end() ? *model : models.front();
}

const Model& ModelFor(const v1::TemplateView& view) {
  const std::string& name = view.look().model();
  for (const auto models : {UnitModels(), BuildingModels(), NatureModels()}) {
    const Model& model = NamedModel(models, name);
    if (!name.empty() && model.name == name) return model;
  }
  if (view.kind() == v1::KIND_UNIT) return UnitModels().front();
  if (view.kind() == v1::KIND_BUILDING) return BuildingModels().front();
  return NamedModel(NatureModels(),
                    view.kind() == v1::KIND_FEATURE ? "boulder" : "stones");
}

Vec HeadingOfAngle(uint32_t angle) {
  return Heading(static_cast<float>(Degrees(static_cast<Angle>(angle)) / 360));
}

Vec PlaceInMetres(int32_t x, int32_t z) {
  return {static_cast<float>(FromThousandths(x)),
          static_cast<float>(FromThousandths(z))};
}

class ObjectPainter {
 public:
  ObjectPainter(const v1::Scene& scene, const Daylight& sky,
                const Viewport& viewport, Canvas& canvas)
      : scene_(scene),
        sky_(sky),
        viewport_(viewport),
        canvas_(canvas),
        // A larger picture shows more detail, but is seen from further away.
        least_size_factor_(
            std::sqrt(static_cast<float>(canvas.size()) / 1024)) {}

  void Paint() {
    for (const auto* objects : {&scene_.nonentities(), &scene_.entities()}) {
      for (int row = 0; row < objects->id_size(); ++row) Place(*objects, row);
    }
    for (const auto& [layer, figures] : layers_) {
      for (const auto& placed : figures)
        placed.model->draw_under(placed.figure);
      for (const auto& placed : figures) placed.model->draw(placed.figure);
    }
    for (const v1::Projectile& missile : scene_.overlay().projectiles()) {
      DrawMissile(missile);
    }
    if (viewport_.pixels_per_metre < kHealthBarZoom) return;
    for (const auto& [layer, figures] : layers_) {
      for (const auto& placed : figures) DrawHealthBar(placed);
    }
  }

 private:
  Rgb TeamColour(uint32_t number) const {
    const auto& players = scene_.overlay().players();
    const auto player = players.find(number);
    return player != players.end() ? FromColour(player->second.colour())
                                   : kNobodysColour;
  }

  void Place(const v1::ObjectColumns& objects, int row) {
    const auto known = scene_.templates().find(objects.template_(row));
    const v1::TemplateView& view = known != scene_.templates().end()
                                       ? known->second
                                       : v1::TemplateView::default_instance();
    const Model& model = ModelFor(view);
    const bool round = !(view.width() > 0 && view.depth() > 0);
    const auto half = [&](double side) {
      return Bounded(round ? view.radius() : side / 2, 0.1F,
                     kMaxHalfSizeMetres);
    };
    const Vec half_size = {half(view.width()), half(view.depth())};
    const float longer = std::max(half_size.x, half_size.y);
    const float metres = std::max(longer, model.least_metres);
    const float scale = std::max(metres * viewport_.pixels_per_metre,
                                 model.least_pixels * least_size_factor_);

    const Vec pixel =
        viewport_.ToPixels(PlaceInMetres(objects.x(row), objects.z(row)));
    // Leaves room for the longest shadow.
    const float reach = 3 * scale + 12 * viewport_.pixels_per_metre;
    const float middle = static_cast<float>(canvas_.size()) / 2;
    if (DistanceToBox(pixel - Vec{middle, middle}, {middle, middle}) > reach) {
      return;
    }
    const Figure figure = {
        .pen = Pen(canvas_, pixel, HeadingOfAngle(objects.angle(row)), scale),
        .sky = &sky_,
        .id = objects.id(row),
        .team = TeamColour(objects.player(row)),
        .half_size = half_size * (1 / longer),
        .metres = metres};
    const auto full = static_cast<float>(objects.full_health(row));
    layers_[model.layer].push_back(
        {&model, figure, pixel,
         full > 0 ? Saturate(static_cast<float>(objects.health(row)) / full)
                  : 1});
  }

  void DrawMissile(const v1::Projectile& missile) const {
    const Pen pen(canvas_,
                  viewport_.ToPixels(PlaceInMetres(missile.x(), missile.z())),
                  HeadingOfAngle(missile.angle()),
                  std::max(viewport_.pixels_per_metre, 3.0F));
    // Its shadow parts from it at the top of the arc.
    const float flown = Saturate(static_cast<float>(missile.progress()) / 100);
    const Vec shadow =
        pen.ToLocal(sky_.towards_sun()) * (-6 * flown * (1 - flown));
    const Vec tip = {0, 1};
    pen.Line(shadow - tip, shadow + tip, 0.06F, {kOutline, 0.2F, 1.5F, 0.3F});
    pen.Line(tip * -1, tip, 0.04F, {kOutline, 0.6F, 1, 0.8F});
    pen.Line(tip * -1, tip, 0.04F, {FromHex(0xfff2c0), 1, 1, 0.3F});
    pen.Polygon({{0, 1.3F}, {0.17F, 0.85F}, {-0.17F, 0.85F}}, {kWhite});
  }

  void DrawHealthBar(const PlacedFigure& placed) const {
    if (placed.health >= 1) return;
    const float radius = placed.figure.pen.scale();
    const Vec half = {std::clamp(radius, 4.0F, 30.0F),
                      std::clamp(radius * 0.14F, 0.8F, 2.0F)};
    const Pen pen(canvas_, placed.pixel + Vec{0, radius * 1.15F + 3.5F}, {0, 1},
                  1);
    const Rgb colour = Mix(Mix(FromHex(0xf03c30), FromHex(0xf6d030),
                               Ramp(0.2F, 0.5F, placed.health)),
                           FromHex(0x58e058), Ramp(0.5F, 0.75F, placed.health));
    pen.Box({}, half, {kOutline, 0.85F, 1, 0.8F});
    pen.Box({half.x * (placed.health - 1), 0}, {half.x * placed.health, half.y},
            {colour});
  }

  const v1::Scene& scene_;
  const Daylight& sky_;
  const Viewport& viewport_;
  Canvas& canvas_;
  const float least_size_factor_;
  std::map<Layer, std::vector<PlacedFigure>> layers_;
};

}  // namespace

void PaintObjects(const v1::Scene& scene, const Daylight& sky,
                  const Viewport& viewport, Canvas& canvas) {
  ObjectPainter(scene, sky, viewport, canvas).Paint();
}

}  // namespace retake::picture
