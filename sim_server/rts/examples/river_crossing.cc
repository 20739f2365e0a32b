#include "sim_server/rts/examples/river_crossing.h"

#include <array>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "sim_server/rts/examples/river_mission.h"
#include "sim_server/rts/examples/river_valley.h"

namespace retake::rts {
namespace {

constexpr Point kWestArmy = Metres(136, 192);
constexpr Point kEastArmy = Metres(214, 192);
constexpr Point kMeadow = Metres(100, 100);

struct Plot {
  std::string_view template_name;
  // From the middle of the western village. The eastern one is turned round.
  Point offset;
  int32_t degrees;
};

constexpr std::array<Plot, 15> kVillagePlots = {{
    {"town_centre", Metres(2, 16), 195},
    {"barracks", Metres(24, -20), 15},
    {"storehouse", Metres(-20, -22), 10},
    {"house", Metres(-8, -10), 10},
    {"house", Metres(-19, -7), 15},
    {"house", Metres(-18, 15), 190},
    {"house", Metres(-29, 17), 190},
    {"house", Metres(21, 5), 195},
    {"house", Metres(22, 18), 280},
    {"house", Metres(-4, -23), 75},
    {"farm", Metres(-10, 38), 10},
    {"farm", Metres(7, 39), 10},
    {"farm", Metres(-6, -42), 345},
    {"worker", Metres(-8, 36), 40},
    {"worker", Metres(6, 40), 200},
}};

constexpr std::array<Plot, 7> kVillageResources = {{
    {"stone_mine", Metres(-42, -20), 0},
    {"metal_mine", Metres(-40, 34), 0},
    {"berry_bush", Metres(30, 32), 0},
    {"berry_bush", Metres(33, 34), 70},
    {"berry_bush", Metres(29, 36), 140},
    {"berry_bush", Metres(34, 30), 210},
    {"berry_bush", Metres(33, 38), 280},
}};

void AddVillage(v1::Scenario& scenario, uint32_t player, Point centre) {
  const bool turned = centre == kEastVillage;
  const auto add = [&](const Plot& plot, uint32_t owner) {
    AddObject(scenario, plot.template_name, owner,
              turned ? centre - plot.offset : centre + plot.offset,
              (plot.degrees + (turned ? 180 : 0)) % 360);
  };
  for (const Plot& plot : kVillagePlots) add(plot, player);
  for (const Plot& plot : kVillageResources) add(plot, 0);
}

struct Rank {
  std::string_view template_name;
  int32_t soldiers;
};

// The first rank stands at `front`, and faces the ford.
void AddArmy(v1::Scenario& scenario, uint32_t player, Point front,
             std::initializer_list<Rank> ranks) {
  const int32_t rearward = front.x < kFord.x ? -1 : 1;
  for (const Rank& rank : ranks) {
    for (int32_t file = 0; file < rank.soldiers; ++file) {
      AddObject(scenario, rank.template_name, player,
                front + Point{0, (2 * file + 1 - rank.soldiers) * 1200},
                180 + rearward * 90);
    }
    front.x += rearward * 3000;
  }
}

// Kept free of anything that blocks.
bool IsClearing(Point place) {
  constexpr int32_t kMiddle = kValleyTiles * kTileMm / 2;
  const bool corner = std::abs(place.x - kMiddle) > kMiddle - 24'000 &&
                      std::abs(place.z - kMiddle) > kMiddle - 24'000;
  const bool battlefield = std::abs(place.z - kFord.z) < 26'000 &&
                           std::abs(place.x - kFord.x) < 100'000;
  return corner || battlefield || Within(place, kMeadow, 32'000) ||
         Within(place, kWestVillage, 56'000) ||
         Within(place, kEastVillage, 56'000);
}

// The template of what grows or lies here, or empty.
std::string_view WildObjectAt(Point place) {
  if (ValleyHeight(place) < 300) return {};
  const v1::Ground ground = ValleyGround(place);
  const int32_t draw = Draw(10, place, 1000);
  if (ground == v1::GROUND_ROCK || ground == v1::GROUND_SAND) {
    if (draw < 25 && !IsClearing(place)) return "boulder";
    return draw < 110 ? "stones" : "";
  }
  if (ground == v1::GROUND_ROAD || ground == v1::GROUND_DIRT) return {};
  const int32_t wood = WoodDensity(place);
  if (draw < 5 + wood * 3 / 4 && !IsClearing(place)) return "tree";
  if (draw > 990 - (wood > 0 ? 90 : 0)) return "bush";
  if (draw > 800 && Noise(11, place, 30'000) > 550) return "flowers";
  return draw > 955 ? "grass" : "";
}

void AddWilderness(v1::Scenario& scenario) {
  constexpr int32_t kScatterCm = 300;
  for (int32_t z = 0; z < int32_t{kValleyTiles}; ++z) {
    for (int32_t x = 0; x < int32_t{kValleyTiles}; ++x) {
      const Point place = {
          x * kTileMm + 500 + Draw(8, {x, z}, kScatterCm) * 10,
          z * kTileMm + 500 + Draw(9, {x, z}, kScatterCm) * 10};
      const std::string_view name = WildObjectAt(place);
      if (name.empty()) continue;
      AddObject(scenario, name, 0, place, Draw(12, place, 360));
    }
  }
}

}  // namespace

v1::Scenario RiverCrossing() {
  v1::Scenario scenario = EmptyMap("River crossing", kValleyTiles);
  ShapeValley(*scenario.mutable_terrain());
  AddArmy(scenario, 1, kWestArmy,
          {{"spearman", 10},
           {"spearman", 10},
           {"archer", 7},
           {"archer", 7},
           {"cavalry", 6}});
  AddArmy(scenario, 2, kEastArmy,
          {{"spearman", 9}, {"spearman", 9}, {"archer", 8}, {"archer", 8}});
  AddVillage(scenario, 1, kWestVillage);
  AddVillage(scenario, 2, kEastVillage);
  AddObject(scenario, "tower", 2, Metres(222, 210), 0);
  AddWilderness(scenario);
  AddRiverMission(scenario);
  return scenario;
}

}  // namespace retake::rts
