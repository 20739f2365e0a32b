#include "sim_server/rts/state/fields.h"

#include <string>
#include <type_traits>
#include <utility>

#include "sim_server/game/game.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {
namespace {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

// Whether some of the fields under `group` may be under `wanted`.
bool MayHold(std::string_view group, std::string_view wanted) {
  return IsAtOrUnder(group, wanted) || IsAtOrUnder(wanted, group);
}

// A technology that the scenario no longer has goes by its key.
std::string TechnologyLabel(TechnologyKey key, const v1::Scenario& statics) {
  for (const auto& civilisation : statics.civilisations()) {
    for (const auto& entry : civilisation.second.technologies()) {
      if (TechnologyKeyOf(entry.first) == key) return entry.first;
    }
  }
  return Hex(key);
}

// One field for each row of the grid: a field for each cell would be millions.
template <typename T>
void ListGrid(std::string_view name, const std::vector<T>& cells, size_t width,
              auto text, NamedValues& fields) {
  for (size_t row = 0; row < width; ++row) {
    std::string line;
    for (size_t column = 0; column < width; ++column) {
      if (column > 0) line += ' ';
      line += text(cells[row * width + column]);
    }
    fields.emplace_back(fmt::format("terrain.{}.{:04}", name, row), line);
  }
}

NamedValues ListSurroundings(const State& state, std::string_view under) {
  const Terrain& terrain = state.terrain;
  const Lighting& light = state.lighting;
  NamedValues fields = {
      {"tick", AsNumber::Text(state.tick)},
      {"lighting.sun", fmt::format("#{:06x}", light.sun)},
      {"lighting.ambient", fmt::format("#{:06x}", light.ambient)},
      {"lighting.sun_elevation", ThousandthsText(light.sun_elevation)},
      {"lighting.sun_azimuth", ThousandthsText(light.sun_azimuth)},
      {"terrain.tiles", AsNumber::Text(terrain.tiles)},
      {"terrain.water_level", ThousandthsText(terrain.water_level)}};
  if (!MayHold("terrain", under)) return fields;
  ListGrid("heights", terrain.heights.values(), terrain.tiles + 1,
           ThousandthsText, fields);
  ListGrid("ground", terrain.ground.values(), terrain.tiles, AsNumber::Text,
           fields);
  return fields;
}

// What comes between a table's name and a column's.
template <typename Table>
std::string RowLabel(const Table& table, Row row, const v1::Scenario& statics) {
  if constexpr (std::is_base_of_v<SingleRow, Table>) {
    return "";
  } else if constexpr (NamedTable<Table>) {
    return "." + table.name[row];
  } else if constexpr (std::is_same_v<Table, Players> ||
                       std::is_same_v<Table, AiPlayers> ||
                       std::is_same_v<Table, Messages>) {
    return fmt::format(".{}", table.id[row]);
  } else if constexpr (std::is_same_v<Table, Technologies>) {
    const uint64_t player = table.id[row] >> kTechnologyKeyBits;
    const TechnologyKey key = table.id[row] - Technologies::IdOf(player, 0);
    return fmt::format(".{}.{}", player, TechnologyLabel(key, statics));
  } else {
    return "." + Hex(table.id[row]);
  }
}

// The first row to look at and the one after the last. Only one need be looked
// at if `under` goes on from the table's name with an id.
template <typename Table>
std::pair<Row, Row> RowsUnder(std::string_view name, const Table& table,
                              std::string_view under) {
  const std::string_view rest =
      under.substr(std::min(under.size(), name.size() + 1));
  const std::optional<uint64_t> id = ParseHex(rest.substr(0, rest.find('.')));
  if (NamedTable<Table> || !id) return {0, RowCount(table)};
  const Row row = LowerBound(table, *id);
  return {row, std::min(row + 1, RowCount(table))};
}

template <typename Table>
void ListTable(std::string_view name, const Table& table,
               const v1::Scenario& statics, std::string_view under,
               NamedValues& fields) {
  if (!MayHold(name, under)) return;
  const TemplateNames names = NamesOfTemplates(statics);
  const auto [first, end] = RowsUnder(name, table, under);
  for (Row row = first; row < end; ++row) {
    const std::string prefix =
        std::string(name) + RowLabel(table, row, statics);
    if (!MayHold(prefix, under)) continue;
    Table::Columns([&](std::string_view field, auto column, auto quantity) {
      if (field == "id" || (NamedTable<Table> && field == "name")) return;
      const auto& value = (table.*column)[row];
      std::string text = quantity.Text(value);
      if constexpr (std::is_same_v<decltype(quantity), AsTemplate>) {
        if (names.contains(value)) text = names.at(value);
      } else if constexpr (std::is_same_v<Table, Jobs>) {
        if (field == "technology")
          text = TechnologyLabel(table.technology[row], statics);
      }
      fields.emplace_back(
          field.empty() ? prefix : fmt::format("{}.{}", prefix, field),
          std::move(text));
    });
  }
}

}  // namespace

std::vector<v1::Field> FieldsOf(const State& state, const v1::Scenario& statics,
                                std::string_view under) {
  NamedValues values = ListSurroundings(state, under);
  State::Tables([&](std::string_view name, auto table) {
    ListTable(name, state.*table, statics, under, values);
  });
  std::erase_if(values, [under](const auto& value) {
    return !IsAtOrUnder(value.first, under);
  });
  std::sort(values.begin(), values.end());
  std::vector<v1::Field> fields(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    fields[i].set_name(std::move(values[i].first));
    fields[i].set_value(std::move(values[i].second));
  }
  return fields;
}

}  // namespace retake::rts
