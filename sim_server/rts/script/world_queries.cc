#include "sim_server/rts/script/world_queries.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "common/json/scalar.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/mission/conditions.h"
#include "sim_server/rts/mission/selection.h"
#include "sim_server/rts/mission/variables.h"

namespace retake::rts {
namespace {

using JsonAnswer = absl::StatusOr<std::string>;

// `extra` is the last property, which depends on the table.
template <typename Table>
std::string EntityRowAsJson(Context& context, const Table& table, Row row,
                            std::string_view extra) {
  const Stats& stats = context.statics.Of(context.state, table.player[row],
                                          table.template_key[row]);
  return fmt::format(
      R"({{"id":"{}","template":{},"kind":"{}","player":{},"x":{},"z":{},"angle":{},)"
      R"("health":{},"full_health":{},{}}})",
      Hex(table.id[row]), JsonString(stats.name), EnumName(stats.kind),
      int{table.player[row]}, FromThousandths(table.position[row].x),
      FromThousandths(table.position[row].z), Degrees(table.angle[row]),
      FromThousandths(HealthOf(table.health[row], stats.full_health)),
      FromThousandths(stats.full_health), extra);
}

std::string EntityAsJson(Context& context, EntityId id) {
  const State& state = context.state;
  if (const std::optional<Row> row = FindRow(state.units, id)) {
    const char* task = kTaskNames[static_cast<size_t>(state.units.task[*row])];
    return EntityRowAsJson(context, state.units, *row,
                           fmt::format(R"("task":"{}")", task));
  }
  if (const std::optional<Row> row = FindRow(state.sites, id)) {
    return EntityRowAsJson(
        context, state.sites, *row,
        fmt::format(R"("built":{})", !FindRow(state.foundations, id)));
  }
  return "null";
}

std::string EntitiesAsJson(Context& context, std::span<const EntityId> ids) {
  std::vector<std::string> entities;
  entities.reserve(ids.size());
  for (const EntityId id : ids) entities.push_back(EntityAsJson(context, id));
  return fmt::format("[{}]", fmt::join(entities, ","));
}

std::string PlayersAsJson(PlayerMask players) {
  std::vector<uint32_t> numbers;
  for (uint32_t player = 1; player <= kMaxPlayers; ++player) {
    if ((players & MaskOf(player)) != 0) numbers.push_back(player);
  }
  return fmt::format("[{}]", fmt::join(numbers, ","));
}

JsonAnswer QueryEntities(const WorldCall& call) {
  v1::Filter filter;
  RETURN_IF_ERROR(call.Read(filter));
  return EntitiesAsJson(call.context, Select(call.context, filter));
}

JsonAnswer QueryEntity(const WorldCall& call) {
  ASSIGN_OR_RETURN(const std::string text, call.Text());
  const std::optional<EntityId> id = ParseObjectId(text);
  if (!id) return BadInput("{} is neither an id nor a UUID", Quoted(text));
  return EntityAsJson(call.context, *id);
}

JsonAnswer QueryCount(const WorldCall& call) {
  v1::Filter filter;
  RETURN_IF_ERROR(call.Read(filter));
  return std::to_string(
      CountMatches(call.context, filter, std::numeric_limits<size_t>::max()));
}

template <Way kWay>
JsonAnswer QueryCrossers(const WorldCall& call) {
  v1::Condition::Crossing crossing;
  RETURN_IF_ERROR(call.Read(crossing));
  return EntitiesAsJson(call.context,
                        SelectCrossers(call.context, crossing, kWay));
}

JsonAnswer QueryHolds(const WorldCall& call) {
  v1::Condition condition;
  RETURN_IF_ERROR(call.Read(condition));
  ASSIGN_OR_RETURN(const bool holds,
                   Holds(call.context, condition, call.cause));
  return fmt::format("{}", holds);
}

JsonAnswer QueryPlayers(const WorldCall& call) {
  return PlayersAsJson(call.context.statics.Players());
}

JsonAnswer QueryPlayer(const WorldCall& call) {
  ASSIGN_OR_RETURN(const double number, call.Number(0, "player"));
  if (number < 0 || number > kMaxPlayers || number != std::floor(number)) {
    return BadInput("player must be a whole number from 0 to {}", kMaxPlayers);
  }
  const auto player = static_cast<PlayerNumber>(number);
  Context& context = call.context;
  if (player == kNature || !context.statics.HasPlayer(player)) return "null";
  const Amounts stock = StockOf(context.state, player);
  const Population population =
      PopulationOf(context.state, context.statics, player);
  const Relations relations = RelationsOf(context, player);
  const PlayerMask others = context.statics.Players() & ~MaskOf(player);
  return fmt::format(
      R"({{"player":{},"food":{},"wood":{},"stone":{},"metal":{},"population":{},)"
      R"("population_limit":{},"allies":{},"enemies":{},"fate":"{}"}})",
      int{player}, stock[0], stock[1], stock[2], stock[3], population.used,
      population.limit, PlayersAsJson(relations.allies & others),
      PlayersAsJson(relations.enemies & others),
      kFateNames[static_cast<size_t>(FateOf(context.state, player))]);
}

// The nearest place on the map.
absl::StatusOr<Point> PlaceArgument(const WorldCall& call) {
  ASSIGN_OR_RETURN(const double x, call.Number(0, "x"));
  ASSIGN_OR_RETURN(const double z, call.Number(1, "z"));
  const double side = FromThousandths(call.context.state.terrain.side());
  return PointAt(std::clamp(x, 0.0, side), std::clamp(z, 0.0, side));
}

JsonAnswer QueryHeight(const WorldCall& call) {
  ASSIGN_OR_RETURN(const Point place, PlaceArgument(call));
  return fmt::format(
      "{}",
      FromThousandths(call.context.state.terrain.field().At(place.x, place.z)));
}

JsonAnswer QueryGround(const WorldCall& call) {
  ASSIGN_OR_RETURN(const Point place, PlaceArgument(call));
  return JsonString(EnumName(
      static_cast<v1::Ground>(call.context.state.terrain.GroundAt(place))));
}

JsonAnswer QueryMap(const WorldCall& call) {
  const Terrain& terrain = call.context.state.terrain;
  return fmt::format(R"({{"size":{},"water_level":{}}})",
                     FromThousandths(terrain.side()),
                     FromThousandths(terrain.water_level));
}

JsonAnswer QueryRegion(const WorldCall& call) {
  ASSIGN_OR_RETURN(const std::string name, call.Text());
  // Asked first, because any text may be given, and a read key is a path.
  if (!call.context.mission.RegionNamed(name)) return "null";
  const v1::Scenario& slice =
      call.context.statics.data().Read("regions." + name);
  return ToJson(slice.regions().at(name), {.defaults = true});
}

JsonAnswer QueryVariable(const WorldCall& call) {
  ASSIGN_OR_RETURN(const std::string name, call.Text());
  return std::to_string(VariableOf(call.context.state, name));
}

JsonAnswer QueryObjectiveState(const WorldCall& call) {
  ASSIGN_OR_RETURN(const std::string name, call.Text());
  const Objectives& objectives = call.context.state.objectives;
  const std::optional<Row> row = FindRow(objectives, IdOfName(name));
  return row ? JsonString(kObjectiveStateNames[objectives.state[*row]])
             : "null";
}

constexpr std::array kWorldQueries = {
    WorldQuery{"entities", 1, QueryEntities},
    WorldQuery{"entity", 1, QueryEntity},
    WorldQuery{"count", 1, QueryCount},
    WorldQuery{"entered", 1, QueryCrossers<Way::kIn>},
    WorldQuery{"left", 1, QueryCrossers<Way::kOut>},
    WorldQuery{"holds", 1, QueryHolds},
    WorldQuery{"players", 0, QueryPlayers},
    WorldQuery{"player", 1, QueryPlayer},
    WorldQuery{"height", 2, QueryHeight},
    WorldQuery{"ground", 2, QueryGround},
    WorldQuery{"map", 0, QueryMap},
    WorldQuery{"region", 1, QueryRegion},
    WorldQuery{"variable", 1, QueryVariable},
    WorldQuery{"objectiveState", 1, QueryObjectiveState}};

}  // namespace

std::span<const WorldQuery> WorldQueries() { return kWorldQueries; }

std::string IdsAsJson(std::span<const EntityId> ids) {
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  for (const EntityId id : ids) texts.push_back(JsonString(Hex(id)));
  return fmt::format("[{}]", fmt::join(texts, ","));
}

}  // namespace retake::rts
