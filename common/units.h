#ifndef COMMON_UNITS_H_
#define COMMON_UNITS_H_

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace retake {

using Tick = uint32_t;

inline constexpr int32_t kTileMetres = 4;
inline constexpr int32_t kTileMm = kTileMetres * 1000;

// Authored numbers become fixed-point here: metres to millimetres, hit points
// to thousandths. One IEEE multiplication and one rounding give the same
// result on every machine. `value` must have passed validation.
inline int32_t Thousandths(double value) {
  return static_cast<int32_t>(std::llround(value * 1000));
}
inline double FromThousandths(int64_t value) {
  return static_cast<double>(value) / 1000;
}

// 65,536ths of a turn, from north towards east.
using Angle = uint16_t;
inline Angle AngleFromDegrees(double degrees) {
  return static_cast<Angle>(std::llround(degrees * 65536 / 360));
}
inline double Degrees(Angle angle) { return angle * 360.0 / 65536; }

// "0:45", "0:45.3" or "1:02:03".
std::string ClockTime(Tick tick, uint32_t tick_ms);

// "tick 450 (0:45)".
std::string TickAndClock(Tick tick, uint32_t tick_ms);

// Reads a tick ("450") or a clock time.
absl::StatusOr<Tick> ParseTime(std::string_view text, uint32_t tick_ms);

}  // namespace retake

#endif  // COMMON_UNITS_H_
