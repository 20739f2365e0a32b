#include "sim_server/replay/page/tally.h"

#include <fmt/format.h>

#include "common/object_delta.h"

namespace retake {
namespace {

// An army is the units that cannot gather, as in a condition's `army`.
struct Headcount {
  uint32_t army = 0;
  uint32_t workers = 0;
};

std::map<uint32_t, Headcount> Headcounts(const v1::Scene& scene,
                                         const v1::Scenario& statics) {
  std::map<uint32_t, Headcount> counts;
  const v1::ObjectColumns& entities = scene.entities();
  if (!HasEqualColumns(entities)) return counts;
  for (int row = 0; row < entities.id_size(); ++row) {
    const auto view = scene.templates().find(entities.template_(row));
    if (view == scene.templates().end() ||
        view->second.kind() != v1::KIND_UNIT) {
      continue;
    }
    const auto rules = statics.templates().find(view->second.name());
    const bool gathers =
        rules != statics.templates().end() && rules->second.has_gathering();
    Headcount& count = counts[entities.player(row)];
    ++(gathers ? count.workers : count.army);
  }
  return counts;
}

std::string CssColour(const v1::Colour& colour) {
  return fmt::format("rgb({} {} {})", colour.r(), colour.g(), colour.b());
}

}  // namespace

void Tally::Count(Tick tick, const v1::Scene& scene) {
  ticks_.push_back(tick);
  std::map<uint32_t, Headcount> units = Headcounts(scene, statics_);
  for (const auto& [number, player] : scene.overlay().players()) {
    players_.try_emplace(number, player);
    Note("Army", number, units[number].army);
    Note("Workers", number, units[number].workers);
    Note("Food", number, player.resources().food());
    Note("Wood", number, player.resources().wood());
    Note("Stone", number, player.resources().stone());
    Note("Metal", number, player.resources().metal());
  }
}

void Tally::Note(const std::string& chart, uint32_t player, uint32_t value) {
  if (value == 0) return;
  std::vector<uint32_t>& values = charts_[chart][player];
  values.resize(ticks_.size());
  values.back() = value;
}

JsonValue Tally::ToValue() const {
  JsonValue players = JsonValue::array();
  for (const auto& [number, player] : players_) {
    players.push_back({{"number", number},
                       {"name", player.name()},
                       {"colour", CssColour(player.colour())}});
  }
  JsonValue charts = JsonValue::array();
  for (const char* title :
       {"Army", "Workers", "Food", "Wood", "Stone", "Metal"}) {
    if (!charts_.contains(title)) continue;
    Chart chart = charts_.at(title);
    JsonValue lines = JsonValue::array();
    for (const auto& [number, player] : players_) {
      chart[number].resize(ticks_.size());
      lines.push_back(chart[number]);
    }
    charts.push_back({{"title", title}, {"lines", lines}});
  }
  return {{"ticks", ticks_}, {"players", players}, {"charts", charts}};
}

}  // namespace retake
