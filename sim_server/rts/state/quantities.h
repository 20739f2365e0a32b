#ifndef SIM_SERVER_RTS_STATE_QUANTITIES_H_
#define SIM_SERVER_RTS_STATE_QUANTITIES_H_

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "common/ids.h"
#include "common/limits.h"
#include "common/text.h"
#include "common/units.h"
#include "sim_server/rts/geometry.h"

// A column's quantity says which values a loaded state may hold in it, and how
// they read as text.
namespace retake::rts {

using PlayerNumber = uint8_t;
inline constexpr PlayerNumber kNature = 0;

// In thousandths of a hit point.
using Health = int32_t;
// Stands for the template's full health, so that the state holds no copy of it.
inline constexpr Health kUnharmed = 0;

inline std::string ThousandthsText(int64_t value) {
  return fmt::format("{}", FromThousandths(value));
}

struct AsNumber {
  static bool Allows(uint64_t /*value*/) { return true; }
  static std::string Text(uint32_t value) { return fmt::to_string(value); }
};

struct AsSigned {
  static bool Allows(int32_t /*value*/) { return true; }
  static std::string Text(int32_t value) { return fmt::to_string(value); }
};

template <size_t kMaxBytes = std::numeric_limits<uint32_t>::max()>
struct AsText {
  static bool Allows(std::string_view text) {
    return text.size() <= kMaxBytes && IsUtf8(text);
  }
  static std::string Text(std::string_view text) { return std::string(text); }
};

struct AsId : AsNumber {
  static std::string Text(uint64_t id) { return Hex(id); }
};

// Shown by name where the key has one.
struct AsTemplate : AsNumber {
  static std::string Text(TemplateKey key) {
    return fmt::format("{:08x}", key);
  }
};

struct AsPlayer : AsNumber {
  static bool Allows(PlayerNumber player) { return player <= kMaxPlayers; }
};

struct AsAngle : AsNumber {
  static std::string Text(Angle angle) {
    return fmt::format("{:.3f}", Degrees(angle));
  }
};

struct AsHitPoints {
  static bool Allows(Health amount) { return amount >= 0; }
  static std::string Text(Health amount) { return ThousandthsText(amount); }
};

struct AsHealth : AsHitPoints {
  static std::string Text(Health health) {
    return health == kUnharmed ? "full" : ThousandthsText(health);
  }
};

// Always on the map.
struct AsPlace {
  static std::string Text(Point place) {
    return ThousandthsText(place.x) + "," + ThousandthsText(place.z);
  }
};

inline constexpr std::array kTruthNames = {"false", "true"};

// An enumeration whose values index `kNames`.
template <const auto& kNames>
struct AsOneOf {
  static bool Allows(auto value) {
    return static_cast<size_t>(value) < kNames.size();
  }
  static std::string Text(auto value) {
    return kNames[static_cast<size_t>(value)];
  }
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_QUANTITIES_H_
