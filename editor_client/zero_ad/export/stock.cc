#include "editor_client/zero_ad/export/stock.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editor_client/zero_ad/keywords.h"

namespace retake::zero_ad {
namespace {

// Not every civilisation has a spearman, an archer or a lancer.
struct StockArmy {
  std::string_view code;
  std::string_view spearman;
  std::string_view archer;
  std::string_view cavalry;
};

// The first eight are the defaults of players 1 to 8.
constexpr std::array<StockArmy, 14> kStockArmies = {{
    {"athen", "spearman", "marine_archer", "swordsman"},
    {"cart", "spearman", "archer", "spearman_ital"},
    {"gaul", "spearman", "slinger", "swordsman"},
    {"iber", "spearman", "slinger", "spearman"},
    {"mace", "pikeman", "archer", "spearman"},
    {"maur", "spearman", "archer", "swordsman"},
    {"pers", "spearman", "archer", "spearman"},
    {"rome", "spearman", "javelineer", "spearman"},
    {"brit", "spearman", "slinger", "swordsman"},
    {"han", "spearman", "archer", "spearman"},
    {"kush", "spearman", "archer", "spearman"},
    {"ptol", "pikeman", "archer", "spearman_merc"},
    {"sele", "spearman", "archer_merc", "spearman_merc"},
    {"spart", "spearman", "javelineer", "spearman"},
}};

struct StockPiece {
  std::string_view built_in;
  // Takes the fields of a StockArmy.
  std::string_view pattern;
  std::string_view placeholder;
};

constexpr std::array<StockPiece, 11> kStockPieces = {{
    {"worker", "units/{0}/support_female_citizen",
     "units/default_support_female_citizen"},
    {"spearman", "units/{0}/infantry_{1}_b", "units/default_infantry_melee_b"},
    {"archer", "units/{0}/infantry_{2}_b", "units/default_infantry_ranged_b"},
    {"cavalry", "units/{0}/cavalry_{3}_b", "units/default_cavalry"},
    // Each of the two placeholders for a house is deleted for half the peoples.
    {"house", "structures/{0}/house", ""},
    {"barracks", "structures/{0}/barracks", "structures/default_barracks"},
    {"town_centre", "structures/{0}/civil_centre",
     "structures/default_civil_centre"},
    {"storehouse", "structures/{0}/storehouse",
     "structures/default_storehouse"},
    {"farm", "structures/{0}/field", "structures/default_field"},
    {"tower", "structures/{0}/defense_tower",
     "structures/default_defense_tower"},
    // The placeholder for a wall is deleted for the Spartans.
    {"wall", "structures/{0}/wall_short", ""},
}};

struct StockSceneryRow {
  std::string_view built_in;
  // How the names of its like start.
  std::string_view family;
  std::string_view temperate;
  std::string_view desert;
  std::string_view snowy;
};

constexpr std::array<StockSceneryRow, 10> kStockScenery = {{
    {"tree", "gaia/tree/", "oak", "date_palm", "fir_winter"},
    {"berry_bush", "gaia/fruit/berry_", "01", "05", "01"},
    {"stone_mine", "gaia/rock/", "temperate_small", "desert_small", "polar_01"},
    {"metal_mine", "gaia/ore/", "temperate_small", "desert_small", "polar_01"},
    {"boulder", "gaia/ruins/standing_stone", "", "", ""},
    {"marker", "trigger/trigger_point_A", "", "", ""},
    {"bush", "actor|props/flora/bush_", "tempe_me.xml", "desert_a.xml",
     "highlands.xml"},
    {"grass", "actor|props/flora/grass_", "soft_small.xml",
     "soft_dry_small.xml", "soft_dry_tuft_a.xml"},
    {"flowers", "actor|props/flora/flower_bright.xml", "", "", ""},
    {"stones", "actor|geology/stone_", "granite_small.xml", "desert_med.xml",
     "granite_small.xml"},
}};

}  // namespace

bool IsStockCivilisation(std::string_view code) {
  return std::ranges::count(kStockArmies, code, &StockArmy::code) > 0;
}

std::string_view DefaultCivilisation(uint32_t player) {
  return kStockArmies[std::clamp(player, 1U, kMaxMapPlayers) - 1].code;
}

std::optional<std::string> StockTemplate(std::string_view built_in,
                                         std::string_view code) {
  const auto* piece =
      std::ranges::find(kStockPieces, built_in, &StockPiece::built_in);
  const auto* army = std::ranges::find(kStockArmies, code, &StockArmy::code);
  if (piece == kStockPieces.end() || army == kStockArmies.end()) return {};
  return fmt::format(fmt::runtime(piece->pattern), army->code, army->spearman,
                     army->archer, army->cavalry);
}

std::optional<std::string> StockPlaceholder(std::string_view built_in) {
  const auto* piece =
      std::ranges::find(kStockPieces, built_in, &StockPiece::built_in);
  if (piece == kStockPieces.end() || piece->placeholder.empty()) return {};
  return fmt::format("skirmish/{}", piece->placeholder);
}

std::optional<std::string> StockScenery(std::string_view built_in,
                                        v1::Ground ground) {
  const auto* row =
      std::ranges::find(kStockScenery, built_in, &StockSceneryRow::built_in);
  if (row == kStockScenery.end()) return {};
  std::string_view ending = row->temperate;
  if (ground == v1::GROUND_SAND) ending = row->desert;
  if (ground == v1::GROUND_SNOW) ending = row->snowy;
  return fmt::format("{}{}", row->family, ending);
}

bool IsSceneryLike(std::string_view built_in, std::string_view name) {
  const auto* row =
      std::ranges::find(kStockScenery, built_in, &StockSceneryRow::built_in);
  return row != kStockScenery.end() && name.starts_with(row->family) &&
         !HasKeyword(name.substr(row->family.size()),
                     "bush dead large boulder peak cliff cubic furrowed "
                     "formation quarried cut");
}

}  // namespace retake::zero_ad
