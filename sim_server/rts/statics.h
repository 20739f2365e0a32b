#ifndef SIM_SERVER_RTS_STATICS_H_
#define SIM_SERVER_RTS_STATICS_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "common/limits.h"
#include "sim_server/game/static_data.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// A bit for each player's number.
using PlayerMask = uint32_t;
inline PlayerMask MaskOf(PlayerNumber player) { return 1U << player; }

// A template in the game's own units: millimetres, ticks and thousandths. The
// defaults are an inert stand-in for a template that is gone.
struct Stats {
  std::string_view name = "unknown";
  v1::Kind kind = v1::KIND_UNSPECIFIED;
  Health full_health = 1000;
  // In thousandths of a percent.
  int32_t armour = 0;
  // The distance walked in a tick.
  int32_t stride = 0;
  int32_t radius = 0;
  int32_t half_width = 0;
  int32_t half_depth = 0;
  bool passable = true;
  int32_t sight = 0;

  Health damage = 0;
  int32_t range = 0;
  Tick interval = 1;
  // The distance that a missile flies in a tick. 0 for a melee weapon.
  int32_t missile_stride = 0;
  bool defensive = false;

  bool armed() const { return damage > 0; }
  Footprint FootprintAt(Point centre, Angle angle) const {
    return {centre, half_width > 0 ? 0 : radius, half_width, half_depth, angle};
  }
};

// What a value of a health column comes to.
inline Health HealthOf(Health stored, Health full) {
  return stored == kUnharmed ? full : std::min(stored, full);
}

// One player's view of the others.
struct Relations {
  PlayerMask enemies = 0;
  PlayerMask allies = 0;
};

using TemplateNames = absl::flat_hash_map<TemplateKey, std::string_view>;
TemplateNames NamesOfTemplates(const v1::Scenario& statics);

// Static data, compiled on first use. Every call logs its keys, whether or not
// it was answered from the cache. Results live as long as this object.
class Statics {
 public:
  explicit Statics(RevisionPtr revision) : data_(std::move(revision)) {}

  StaticData& data() { return data_; }
  const RevisionPtr& revision() const { return data_.revision(); }

  const Stats& OfName(std::string_view name);
  const Stats& OfKey(TemplateKey key) {
    const auto found = by_key_.find(key);
    const Cached<Stats>& stats =
        found == by_key_.end() ? CompileKey(key) : *found->second;
    data_.Read(stats.handle);
    return stats.value;
  }
  // An entity whose template has turned into another kind is inert.
  const Stats& OfUnit(TemplateKey key) {
    const Stats& stats = OfKey(key);
    return stats.kind == v1::KIND_UNIT ? stats : kInert;
  }
  const Stats& OfSite(TemplateKey key);

  // The players that exist, without nature.
  PlayerMask Players();
  bool HasPlayer(uint32_t number);
  const Relations& RelationsOf(PlayerNumber player);
  uint32_t Seed();

 private:
  template <typename T>
  struct Cached {
    StaticData::Handle handle;
    T value;
  };

  static constexpr Stats kInert = {};

  const Cached<Stats>& CompileKey(TemplateKey key);
  // Fills `cache` on first use with what `compile` makes of the key's slice.
  template <typename T>
  const T& Through(std::optional<Cached<T>>& cache, auto key, auto compile);

  StaticData data_;
  TemplateNames names_;
  std::deque<Cached<Stats>> stats_;
  absl::flat_hash_map<TemplateKey, const Cached<Stats>*> by_key_;
  std::optional<Cached<PlayerMask>> players_;
  std::array<std::optional<Cached<Relations>>, kMaxPlayers + 1> relations_;
  std::optional<Cached<uint32_t>> seed_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATICS_H_
