#include "sim_server/rts/mission/fade.h"

#include <algorithm>

#include "sim_server/rts/edits/authored.h"

namespace retake::rts {
namespace {

// The light of the fade under way at `tick`.
Lighting FadedLight(const Fade& fade, Tick tick) {
  const Lighting& from = fade.from[0];
  const Lighting& to = fade.to[0];
  if (tick >= fade.ends_at[0]) return to;
  if (tick <= fade.started_at[0]) return from;
  const int64_t done = tick - fade.started_at[0];
  const int64_t length = fade.ends_at[0] - fade.started_at[0];
  const auto part_of = [&](int64_t way) { return way * done / length; };
  const auto colour = [&](int32_t a, int32_t b) {
    int32_t mixed = 0;
    for (const int shift : {16, 8, 0}) {
      const int32_t channel = a >> shift & 0xff;
      mixed |= (channel + part_of((b >> shift & 0xff) - channel)) << shift;
    }
    return mixed;
  };
  const auto angle = [&](int32_t a, int32_t b) {
    constexpr int64_t kTurn = 360'000;
    int64_t way = (int64_t{b} - a) % kTurn;
    if (way > kTurn / 2) way -= kTurn;
    if (way < -kTurn / 2) way += kTurn;
    return static_cast<int32_t>(a + part_of(way));
  };
  return {colour(from.sun, to.sun), colour(from.ambient, to.ambient),
          angle(from.sun_elevation, to.sun_elevation),
          angle(from.sun_azimuth, to.sun_azimuth)};
}

}  // namespace

void StartFade(State& state, const v1::Effect::Fade& fade) {
  Lighting to = AuthoredLighting(fade.to());
  if (!fade.to().has_sun()) to.sun = state.lighting.sun;
  if (!fade.to().has_ambient()) to.ambient = state.lighting.ambient;
  const Tick ticks = (Thousandths(fade.seconds()) + kTickMs / 2) / kTickMs;
  state.fade = {};
  AppendRow(state.fade, Fade::kId);
  state.fade.from.Edit()[0] = state.lighting;
  state.fade.to.Edit()[0] = to;
  state.fade.started_at.Edit()[0] = state.tick + 1;
  state.fade.ends_at.Edit()[0] = state.tick + 1 + ticks;
  AdvanceFade(state);
}

void AdvanceFade(State& state) {
  if (RowCount(state.fade) == 0) return;
  state.lighting = FadedLight(state.fade, state.tick + 1);
  if (state.tick + 1 >= state.fade.ends_at[0]) state.fade = {};
}

void EditLighting(State& state, const Lighting& light) {
  state.lighting = light;
  if (RowCount(state.fade) == 0) return;
  state.fade.from.Edit()[0] = light;
  state.lighting = FadedLight(state.fade, state.tick);
}

}  // namespace retake::rts
