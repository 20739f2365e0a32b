#include "sim_server/rts/state/fields.h"

#include <string>
#include <type_traits>
#include <utility>

#include "sim_server/rts/statics.h"

namespace retake::rts {
namespace {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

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

NamedValues ListSurroundings(const State& state) {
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
  ListGrid("heights", terrain.heights.values(), terrain.tiles + 1,
           ThousandthsText, fields);
  ListGrid("ground", terrain.ground.values(), terrain.tiles, AsNumber::Text,
           fields);
  return fields;
}

// What comes between a table's name and a column's.
template <typename Table>
std::string RowLabel(const Table& table, Row row) {
  if constexpr (std::is_base_of_v<SingleRow, Table>) {
    return "";
  } else if constexpr (NamedTable<Table>) {
    return "." + table.name[row];
  } else if constexpr (std::is_same_v<Table, Players> ||
                       std::is_same_v<Table, AiPlayers> ||
                       std::is_same_v<Table, Messages>) {
    return fmt::format(".{}", table.id[row]);
  } else {
    return "." + Hex(table.id[row]);
  }
}

template <typename Table>
void ListTable(std::string_view name, const Table& table,
               const TemplateNames& names, NamedValues& fields) {
  for (Row row = 0; row < RowCount(table); ++row) {
    const std::string prefix = std::string(name) + RowLabel(table, row);
    Table::Columns([&](std::string_view field, auto column, auto quantity) {
      if (field == "id" || (NamedTable<Table> && field == "name")) return;
      const auto& value = (table.*column)[row];
      std::string text = quantity.Text(value);
      if constexpr (std::is_same_v<decltype(quantity), AsTemplate>) {
        if (names.contains(value)) text = names.at(value);
      }
      fields.emplace_back(
          field.empty() ? prefix : fmt::format("{}.{}", prefix, field),
          std::move(text));
    });
  }
}

}  // namespace

std::vector<v1::Field> FieldsOf(const State& state,
                                const v1::Scenario& statics) {
  const TemplateNames names = NamesOfTemplates(statics);
  NamedValues values = ListSurroundings(state);
  State::Tables([&](std::string_view name, auto table) {
    ListTable(name, state.*table, names, values);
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
