#ifndef SIM_SERVER_RTS_EXAMPLES_GENERATION_H_
#define SIM_SERVER_RTS_EXAMPLES_GENERATION_H_

#include <cstdint>
#include <string_view>

#include "common/ids.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/rts/geometry.h"

// Pieces for generating scenarios in integers, so that they are the same
// everywhere.
namespace retake::rts {

// A point from whole metres.
constexpr Point Metres(int32_t x, int32_t z) { return {x * 1000, z * 1000}; }

// Flat land with two hostile players and the built-in templates. Its UUID
// follows from `name`. `tiles` must be within the limits.
v1::Scenario EmptyMap(std::string_view name, uint32_t tiles);

// Adds an entity, or a nonentity if the template is a decoration. Its UUID
// follows from the scenario's and from the number of objects before it.
EntityId AddObject(v1::Scenario& scenario, std::string_view template_name,
                   uint32_t player, Point place, int32_t degrees);

// Adds a part of a scenario that is written as in a scenario file. `json` must
// be sound.
void MergeJson(std::string_view json, v1::Scenario& scenario);

// An even draw from 0 to `count` - 1, which depends only on the arguments.
int32_t Draw(uint64_t salt, Point place, int32_t count);

// Smooth noise from -1000 to 1000, with features about `wavelength` apart.
int32_t Noise(uint64_t salt, Point place, int32_t wavelength);

// Eases from 0 where `value` is at `from` to 1000 where it is at `to`.
int32_t Ease(int32_t value, int32_t from, int32_t to);

// Goes from `a` to `b` as `share` goes from 0 to 1000.
inline int32_t Blend(int32_t a, int32_t b, int32_t share) {
  return a + int64_t{b - a} * share / 1000;
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_GENERATION_H_
