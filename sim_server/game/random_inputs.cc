#include "sim_server/game/random_inputs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/declarations.h"
#include "sim_server/game/random_values.h"

namespace retake {
namespace {

constexpr size_t kLargestRandomGroup = 12;
constexpr double kNearbyMetres = 24;

bool TakesStandardOrder(const std::string& kind, const v1::Template& type) {
  if (kind == "gather") return type.has_gathering();
  if (kind == "build" || kind == "repair") return !type.builds().empty();
  if (kind == "train") return !type.trains().empty();
  if (kind == "research") return !type.researches().empty();
  return type.kind() == v1::KIND_UNIT;
}

bool IsTargetOf(const std::string& kind, const v1::Template& type) {
  if (kind == "gather") return type.has_supply();
  if (kind == "repair") return type.kind() == v1::KIND_BUILDING;
  return type.kind() != v1::KIND_FEATURE;
}

}  // namespace

RandomInputs::RandomInputs(const v1::GameInfo& info, RevisionPtr revision,
                           uint64_t seed)
    : info_(info), revision_(std::move(revision)), dice_(seed) {
  for (const auto& entry : statics().players()) players_.push_back(entry.first);
  std::ranges::sort(players_);
}

std::vector<std::string> RandomInputs::OrderKinds() const {
  std::vector<std::string> kinds(info_.standard_orders().begin(),
                                 info_.standard_orders().end());
  for (const v1::OrderKind& kind : info_.orders()) kinds.push_back(kind.name());
  return kinds;
}

std::optional<v1::Order> RandomInputs::Order(const v1::Scene& scene) {
  std::vector<std::string> kinds = OrderKinds();
  dice_.Shuffle(kinds);
  for (const std::string& kind : kinds) {
    if (auto order = OrderOfKind(kind, scene)) return order;
  }
  return std::nullopt;
}

std::optional<v1::Order> RandomInputs::OrderOfKind(const std::string& kind,
                                                   const v1::Scene& scene) {
  for (const v1::OrderKind& own : info_.orders()) {
    if (own.name() == kind) return Custom(own, scene);
  }
  return Standard(kind, scene);
}

v1::WorldEdit RandomInputs::Edit(const v1::Scene& scene) {
  v1::WorldEdit edit;
  const Figures figures = FiguresOf(scene);
  const std::vector<std::string> names = TemplatesPickedBy({}, statics());
  const size_t roll = dice_.Below(6);
  if (roll < 2 && !figures.empty()) {
    Update(dice_.Pick(figures), scene, *edit.mutable_update());
  } else if (roll == 2 && !figures.empty()) {
    edit.mutable_remove()->set_id(dice_.Pick(figures).id);
  } else if (roll < 5 && !names.empty()) {
    edit.mutable_add()->set_uuid(UuidFromName(Hex(dice_.Next())));
    v1::Entity& entity = *edit.mutable_add()->mutable_entity();
    entity.set_template_(dice_.Pick(names));
    const v1::Kind kind = statics().templates().at(entity.template_()).kind();
    const bool owned = kind == v1::KIND_UNIT || kind == v1::KIND_BUILDING;
    if (owned && !players_.empty()) entity.set_player(dice_.Pick(players_));
    const v1::Place place = Somewhere(scene);
    entity.set_x(place.x());
    entity.set_z(place.z());
  } else {
    v1::Brush& brush = *edit.mutable_brush();
    brush.set_tool(
        static_cast<v1::Brush::Tool>(1 + dice_.Below(v1::Brush::Tool_MAX)));
    *brush.mutable_at() = Somewhere(scene);
    brush.set_radius(dice_.Between(4, 16));
    brush.set_amount(dice_.Between(1, 6));
    brush.set_ground(static_cast<v1::Ground>(dice_.Below(v1::Ground_MAX + 1)));
  }
  return edit;
}

RandomInputs::Figures RandomInputs::FiguresOf(const v1::Scene& scene) const {
  Figures figures;
  const v1::ObjectColumns& entities = scene.entities();
  for (int i = 0; i < entities.id_size(); ++i) {
    const auto view = scene.templates().find(entities.template_(i));
    if (view == scene.templates().end()) continue;
    const auto type = statics().templates().find(view->second.name());
    if (type == statics().templates().end()) continue;
    figures.push_back(
        {entities.id(i), entities.player(i), type->first, &type->second});
  }
  return figures;
}

// Mostly near an entity, where something can come of it.
v1::Place RandomInputs::Somewhere(const v1::Scene& scene) {
  const double side = revision_->terrain().tiles() * kTileMetres;
  const v1::ObjectColumns& entities = scene.entities();
  double x = dice_.Between(0, side);
  double z = dice_.Between(0, side);
  if (entities.id_size() > 0 && !dice_.OneIn(3)) {
    const int row = static_cast<int>(dice_.Below(entities.id_size()));
    x = FromThousandths(entities.x(row)) +
        dice_.Between(-kNearbyMetres, kNearbyMetres);
    z = FromThousandths(entities.z(row)) +
        dice_.Between(-kNearbyMetres, kNearbyMetres);
  }
  v1::Place place;
  place.set_x(std::clamp(std::round(x), 0.0, side));
  place.set_z(std::clamp(std::round(z), 0.0, side));
  return place;
}

RandomInputs::Figure RandomInputs::Address(const Figures& able,
                                           v1::Order& order) {
  const Figure& first = dice_.Pick(able);
  order.set_player(first.player);
  order.add_entities(first.id);
  const size_t more = dice_.OneIn(2) ? 0 : dice_.Below(kLargestRandomGroup);
  for (size_t i = 0; i < more; ++i) {
    const Figure& other = dice_.Pick(able);
    const auto& chosen = order.entities();
    if (other.player == first.player &&
        std::count(chosen.begin(), chosen.end(), other.id) == 0) {
      order.add_entities(other.id);
    }
  }
  return first;
}

std::optional<v1::Order> RandomInputs::Standard(const std::string& kind,
                                                const v1::Scene& scene) {
  Figures able = FiguresOf(scene);
  Figures targets = able;
  std::erase_if(able, [&](const Figure& figure) {
    return !std::ranges::binary_search(players_, figure.player) ||
           !TakesStandardOrder(kind, *figure.type);
  });
  if (able.empty()) return std::nullopt;
  v1::Order order;
  const v1::Template& type = *Address(able, order).type;
  std::erase_if(targets, [&](const Figure& figure) {
    return !IsTargetOf(kind, *figure.type) ||
           (kind == "attack" && figure.player == order.player());
  });
  if (kind == "move") *order.mutable_move() = Somewhere(scene);
  if (kind == "attack_move") *order.mutable_attack_move() = Somewhere(scene);
  if (kind == "stop") order.mutable_stop();
  if (kind == "build") {
    order.mutable_build()->set_template_(dice_.Pick(type.builds()));
    *order.mutable_build()->mutable_at() = Somewhere(scene);
  }
  if (kind == "train") {
    order.mutable_train()->set_template_(dice_.Pick(type.trains()));
  }
  if (kind == "research") {
    order.mutable_research()->set_technology(dice_.Pick(type.researches()));
  }
  if (!targets.empty()) {
    const EntityId target = dice_.Pick(targets).id;
    if (kind == "attack") order.mutable_attack()->set_target(target);
    if (kind == "gather") order.mutable_gather()->set_target(target);
    if (kind == "repair") order.mutable_repair()->set_target(target);
  }
  if (order.action_case() == v1::Order::ACTION_NOT_SET) return std::nullopt;
  return order;
}

std::optional<v1::Order> RandomInputs::Custom(const v1::OrderKind& kind,
                                              const v1::Scene& scene) {
  if (players_.empty()) return std::nullopt;
  v1::Order order;
  order.set_player(dice_.Pick(players_));
  const Figures figures = FiguresOf(scene);
  if (kind.to_entities()) {
    const auto takers = TemplatesPickedBy(kind.templates(), statics());
    Figures able = figures;
    std::erase_if(able, [&](const Figure& figure) {
      return !std::ranges::binary_search(players_, figure.player) ||
             !std::ranges::binary_search(takers, figure.name);
    });
    if (able.empty()) return std::nullopt;
    Address(able, order);
  }
  v1::Order::Custom& custom = *order.mutable_custom();
  custom.set_name(kind.name());
  if (kind.aim() == v1::OrderKind::AIM_PLACE) {
    *custom.mutable_at() = Somewhere(scene);
  } else if (kind.aim() == v1::OrderKind::AIM_ENTITY) {
    if (figures.empty()) return std::nullopt;
    custom.set_target(dice_.Pick(figures).id);
  }
  for (const v1::Parameter& argument : kind.arguments()) {
    if (argument.has_default_value() && dice_.OneIn(3)) continue;
    const auto value = RandomValue(argument, statics(), dice_);
    if (!value) return std::nullopt;
    (*custom.mutable_arguments())[argument.name()] = *value;
  }
  return order;
}

void RandomInputs::Update(const Figure& figure, const v1::Scene& scene,
                          v1::WorldEdit::Update& update) {
  update.set_id(figure.id);
  for (const v1::Property& property : info_.properties()) {
    if (property.holder() != v1::Property::HOLDER_ENTITY || dice_.OneIn(2) ||
        !Picks(property.templates(), statics(), figure.name)) {
      continue;
    }
    if (const auto value =
            RandomValue(property.parameter(), statics(), dice_)) {
      (*update.mutable_properties())[property.parameter().name()] = *value;
    }
  }
  const size_t roll = dice_.Below(4);
  if (roll == 0 && figure.type->health() >= 1) {
    update.set_health(std::round(dice_.Between(1, figure.type->health())));
  } else if (roll == 1 && figure.player != 0 && !players_.empty()) {
    update.set_player(dice_.Pick(players_));
  } else {
    *update.mutable_to() = Somewhere(scene);
  }
}

}  // namespace retake
