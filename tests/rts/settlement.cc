#include "tests/rts/settlement.h"

#include <fmt/format.h>
#include <google/protobuf/text_format.h>

#include <stdexcept>

#include "sim_server/rts/economy/players.h"

namespace retake::rts {

v1::Scenario MeadowWithStock(uint32_t amount) {
  v1::Scenario scenario = Meadow();
  v1::Resources& stock = *scenario.mutable_players()->at(1).mutable_resources();
  stock.set_food(amount);
  stock.set_wood(amount);
  stock.set_stone(amount);
  stock.set_metal(amount);
  return scenario;
}

v1::Order Tell(const std::vector<EntityId>& entities,
               const std::string& action) {
  v1::Order order;
  if (!google::protobuf::TextFormat::ParseFromString(action, &order)) {
    throw std::invalid_argument(action);
  }
  order.set_player(1);
  order.mutable_entities()->Add(entities.begin(), entities.end());
  return order;
}

v1::Order GatherFrom(const std::vector<EntityId>& workers, EntityId supply) {
  return Tell(workers, fmt::format("gather {{target: {}}}", supply));
}

v1::Order BuildAt(const std::vector<EntityId>& workers,
                  std::string_view building, double x, double z) {
  return Tell(workers,
              fmt::format("build {{template: '{}' at {{x: {} z: {}}}}}",
                          building, x, z));
}

Amounts StockIn(const Play& play) { return StockOf(play.Snapshot(), 1); }

std::vector<std::string> Reported(const Play& play, v1::Event::Type type) {
  std::vector<std::string> lines;
  for (const v1::Event& event : play.events) {
    if (event.type() != type) continue;
    lines.push_back(
        fmt::format("{} {}: {}", event.tick(), event.subject(), event.text()));
  }
  return lines;
}

std::vector<std::string> SkipReasons(const Play& play) {
  std::vector<std::string> reasons;
  for (const v1::Event& event : play.events) {
    if (event.type() == v1::Event::TYPE_ORDER_SKIPPED)
      reasons.push_back(event.text());
  }
  return reasons;
}

}  // namespace retake::rts
