#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_STOCK_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_STOCK_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "retake/v1/scenario.pb.h"

// What 0 A.D. 0.0.26 has to offer in place of the built-in game's things.
namespace retake::zero_ad {

inline constexpr uint32_t kMaxMapPlayers = 8;

bool IsStockCivilisation(std::string_view code);

// What 0 A.D. gives a player for whom a map names none. Nature's buildings are
// those of player 1.
std::string_view DefaultCivilisation(uint32_t player);

// For a built-in unit or building. `code` is that of a stock civilisation.
std::optional<std::string> StockTemplate(std::string_view built_in,
                                         std::string_view code);
// The same, for a player who picks a civilisation when the game is set up.
std::optional<std::string> StockPlaceholder(std::string_view built_in);

// For a built-in feature or decoration, on a map that is mostly `ground`.
std::optional<std::string> StockScenery(std::string_view built_in,
                                        v1::Ground ground);
// Whether a template of a map is as good a match for `built_in`.
bool IsSceneryLike(std::string_view built_in, std::string_view name);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_STOCK_H_
