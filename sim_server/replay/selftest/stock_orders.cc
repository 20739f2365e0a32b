#include "sim_server/replay/selftest/stock_orders.h"

#include <map>

#include "common/units.h"

namespace retake {
namespace {

constexpr Tick kStockOrderTick = 5;

bool AwaitsOrders(const v1::Entity& entity, const v1::Scenario& statics) {
  const auto player = statics.players().find(entity.player());
  const auto type = statics.templates().find(entity.template_());
  return player != statics.players().end() && !player->second.ai() &&
         type != statics.templates().end() &&
         type->second.kind() == v1::KIND_UNIT && !type->second.has_gathering();
}

}  // namespace

std::vector<v1::Input> StockOrders(const Revision& revision) {
  std::map<uint32_t, std::vector<EntityId>> armies;
  for (const ObjectTable::Row& row : revision.entities().rows()) {
    if (AwaitsOrders(row->entity, revision.unlogged_statics())) {
      armies[row->entity.player()].push_back(row->id);
    }
  }
  if (armies.empty()) return {};
  const auto& [player, army] = *armies.begin();

  int64_t x = 0;
  int64_t z = 0;
  int64_t others = 0;
  for (const ObjectTable::Row& row : revision.entities().rows()) {
    if (row->entity.player() == 0 || row->entity.player() == player) continue;
    x += Thousandths(row->entity.x());
    z += Thousandths(row->entity.z());
    ++others;
  }
  if (others == 0) return {};

  v1::Input input;
  input.set_id(1);
  input.set_tick(kStockOrderTick);
  v1::Order& order = *input.mutable_order();
  order.set_player(player);
  order.mutable_entities()->Add(army.begin(), army.end());
  order.mutable_attack_move()->set_x(FromThousandths(x / others));
  order.mutable_attack_move()->set_z(FromThousandths(z / others));
  return {input};
}

}  // namespace retake
