#ifndef SIM_SERVER_RTS_STATICS_H_
#define SIM_SERVER_RTS_STATICS_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "common/limits.h"
#include "sim_server/game/static_data.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/stats.h"

namespace retake::rts {

// A bit for each player's number.
using PlayerMask = uint32_t;
inline PlayerMask MaskOf(PlayerNumber player) { return 1U << player; }

// One player's view of the others.
struct Relations {
  PlayerMask enemies = 0;
  PlayerMask allies = 0;
};

// An empty player if the slice has none of that number.
const v1::Player& PlayerIn(const v1::Scenario& slice, PlayerNumber player);

using TemplateNames = absl::flat_hash_map<TemplateKey, std::string_view>;
TemplateNames NamesOfTemplates(const v1::Scenario& statics);

// Static data, compiled on first use. Every call logs its keys, whether or not
// it was answered from the cache. Results live as long as this object.
class Statics {
 public:
  explicit Statics(RevisionPtr revision) : data_(std::move(revision)) {}

  StaticData& data() { return data_; }
  const RevisionPtr& revision() const { return data_.revision(); }

  // Not logged, so only for drawing.
  const TemplateNames& names();

  // These give a template as authored, without technologies.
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

  // A template with the bonuses of the player's technologies.
  const Stats& Of(const State& state, PlayerNumber player, TemplateKey key) {
    return Improved(state, player, OfKey(key));
  }
  const Stats& Of(const State& state, PlayerNumber player,
                  std::string_view name) {
    return Improved(state, player, OfName(name));
  }
  // `base` must have come from this object, without technologies.
  const Stats& Improved(const State& state, PlayerNumber player,
                        const Stats& base);

  // Null if the player's civilisation has no such technology.
  const Technology* TechnologyOf(PlayerNumber player, std::string_view name) {
    return TechnologyOf(player, TechnologyKeyOf(name));
  }
  const Technology* TechnologyOf(PlayerNumber player, TechnologyKey key);

  // The players that exist, without nature.
  PlayerMask Players();
  bool HasPlayer(uint32_t number);
  // Play can change these: see RelationsOf.
  const Relations& AuthoredRelationsOf(PlayerNumber player);
  // The most population that housing can give.
  uint32_t PopulationCap(PlayerNumber player);
  v1::Victory Victory();
  uint32_t Seed();

 private:
  template <typename T>
  struct Cached {
    StaticData::Handle handle;
    T value;
  };

  // What follows from the technologies that one player has.
  struct Improvements {
    // Of the whole table, when `researched` was last compared with it.
    std::optional<uint64_t> digest;
    std::vector<uint64_t> researched;
    std::vector<StaticData::Handle> handles;
    std::vector<const v1::Modifier*> modifiers;
    absl::flat_hash_map<const Stats*, const Stats*> by_base;
  };

  static inline const Stats kInert = {};

  const Cached<std::string>& CivilisationOf(PlayerNumber player);
  // Empty if the civilisation has none with this key.
  std::string_view NameOfTechnology(const std::string& civilisation,
                                    TechnologyKey key);
  void CompileImprovements(PlayerNumber player, Improvements& improvements);

  const Cached<Stats>& CompileKey(TemplateKey key);
  // Fills `cache` on first use with what `compile` makes of the key's slice.
  template <typename T>
  const T& Through(std::optional<Cached<T>>& cache, auto key, auto compile);

  StaticData data_;
  TemplateNames names_;
  // By civilisation.
  absl::flat_hash_map<std::string,
                      absl::flat_hash_map<TechnologyKey, std::string_view>>
      technology_names_;
  std::deque<Cached<Stats>> stats_;
  absl::flat_hash_map<TemplateKey, const Cached<Stats>*> by_key_;
  std::optional<Cached<PlayerMask>> players_;
  std::array<std::optional<Cached<Relations>>, kMaxPlayers + 1> relations_;
  std::optional<Cached<uint32_t>> seed_;
  std::optional<Cached<v1::Victory>> victory_;
  std::array<std::optional<Cached<uint32_t>>, kMaxPlayers + 1> caps_;
  std::array<std::optional<Cached<std::string>>, kMaxPlayers + 1>
      civilisations_;
  std::array<Improvements, kMaxPlayers + 1> improvements_;
  std::deque<Stats> improved_;
  // By a hash of the player and the key.
  absl::node_hash_map<uint64_t, Cached<std::optional<Technology>>>
      technologies_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATICS_H_
