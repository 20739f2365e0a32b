#include "sim_server/rts/stats.h"

#include <cmath>

#include "absl/numeric/int128.h"

namespace retake::rts {
namespace {

constexpr int64_t kWholeFactor = 1'000'000;
constexpr int64_t kLongestSeconds = 86'400;

// Rounds up, so that whatever has a speed moves.
int32_t PerTick(int64_t per_second) {
  return (per_second + kTicksPerSecond - 1) / kTicksPerSecond;
}

Tick TicksIn(int64_t milliseconds) {
  return std::max<int64_t>(1, (milliseconds + kTickMs / 2) / kTickMs);
}

Names NamesIn(const google::protobuf::RepeatedPtrField<std::string>& list) {
  return {list.begin(), list.end()};
}

// The modifiers that affect one template.
class Bonuses {
 public:
  Bonuses(const Stats& stats, std::span<const v1::Modifier* const> modifiers) {
    const auto picks = [&](const std::string& word) {
      return word == stats.name || stats.HasClass(word);
    };
    for (const v1::Modifier* modifier : modifiers) {
      const auto& words = modifier->affects();
      if (!words.empty() && std::none_of(words.begin(), words.end(), picks)) {
        continue;
      }
      const double factor = modifier->has_multiply() ? modifier->multiply() : 1;
      bonuses_.push_back({std::llround(factor * kWholeFactor), modifier->stat(),
                          Thousandths(modifier->add())});
    }
    // Each product is rounded, so the factors need a fixed order.
    std::sort(
        bonuses_.begin(), bonuses_.end(),
        [](const Bonus& a, const Bonus& b) { return a.factor < b.factor; });
  }

  // The modified value in thousandths, from 0 to the `most` that a template
  // could have.
  int64_t On(v1::Stat stat, double base, int64_t most) const {
    constexpr int64_t kLargestProduct = int64_t{1} << 60;
    absl::int128 product = std::llround(base * 1000);
    int64_t addend = 0;
    for (const Bonus& bonus : bonuses_) {
      if (bonus.stat != stat) continue;
      product = std::min<absl::int128>(
          (product * bonus.factor + kWholeFactor / 2) / kWholeFactor,
          kLargestProduct);
      addend += bonus.addend;
    }
    return std::clamp<int64_t>(static_cast<int64_t>(product) + addend, 0,
                               most * 1000);
  }

  uint32_t WholeOn(v1::Stat stat, uint32_t base, int64_t most) const {
    return (On(stat, base, most) + 500) / 1000;
  }

 private:
  struct Bonus {
    int64_t factor;
    v1::Stat stat;
    int32_t addend;
  };

  std::vector<Bonus> bonuses_;
};

void CompileBody(const v1::Template& source, const Bonuses& bonuses,
                 Stats& stats) {
  stats.full_health = std::max<int64_t>(
      1, bonuses.On(v1::STAT_HEALTH, source.health(), 1'000'000));
  stats.armour = bonuses.On(v1::STAT_ARMOUR, source.armour(), 100);
  stats.stride = PerTick(bonuses.On(v1::STAT_SPEED, source.speed(), 100));
  stats.radius = Thousandths(source.radius());
  if (source.width() > 0 && source.depth() > 0) {
    stats.half_width = std::max(1, Thousandths(source.width()) / 2);
    stats.half_depth = std::max(1, Thousandths(source.depth()) / 2);
    if (stats.radius == 0) {
      stats.radius = std::min(stats.half_width, stats.half_depth);
    }
  }
  stats.passable = source.passable();
  stats.sight = bonuses.On(v1::STAT_SIGHT, source.sight(), 500);
}

void CompileWeapon(const v1::Attack& attack, const Bonuses& bonuses,
                   Stats& stats) {
  if (Thousandths(attack.damage()) == 0) return;
  stats.damage = bonuses.On(v1::STAT_DAMAGE, attack.damage(), 1'000'000);
  stats.range = bonuses.On(v1::STAT_RANGE, attack.range(), 500);
  stats.interval =
      TicksIn(bonuses.On(v1::STAT_INTERVAL, attack.interval(), 3600));
  stats.missile_stride = PerTick(Thousandths(attack.projectile_speed()));
  stats.defensive = attack.defensive();
}

void CompileGathering(const v1::Gathering& gathering, const Bonuses& bonuses,
                      Stats& stats) {
  const auto rate = [&](v1::Stat stat, double base) {
    return static_cast<int32_t>(bonuses.On(stat, base, 1000));
  };
  stats.gather_rates = {rate(v1::STAT_GATHER_FOOD, gathering.food()),
                        rate(v1::STAT_GATHER_WOOD, gathering.wood()),
                        rate(v1::STAT_GATHER_STONE, gathering.stone()),
                        rate(v1::STAT_GATHER_METAL, gathering.metal())};
  stats.capacity = std::max(
      1U, bonuses.WholeOn(v1::STAT_CAPACITY, gathering.capacity(), 10'000));
}

void CompileEconomy(const v1::Template& source, const Bonuses& bonuses,
                    Stats& stats) {
  stats.cost = AmountsOf(source.cost());
  for (uint32_t& amount : stats.cost) {
    amount = bonuses.WholeOn(v1::STAT_COST, amount, kLargestStock);
  }
  stats.build_ticks = TicksIn(
      bonuses.On(v1::STAT_BUILD_TIME, source.build_time(), kLongestSeconds));
  stats.population = source.population();
  stats.housing = bonuses.WholeOn(v1::STAT_HOUSING, source.housing(), 1000);
  if (source.has_gathering()) {
    CompileGathering(source.gathering(), bonuses, stats);
  }
  if (v1::Resource_IsValid(source.supply().resource())) {
    stats.supply = source.supply().resource();
  }
  stats.supply_amount = source.supply().amount();
  for (size_t i = 0; i < stats.stores.size(); ++i) {
    stats.stores[i] = std::count(source.stores().begin(), source.stores().end(),
                                 ResourceAt(i)) > 0;
  }
  stats.prerequisites = NamesIn(source.prerequisites());
  stats.builds = NamesIn(source.builds());
  stats.trains = NamesIn(source.trains());
  stats.researches = NamesIn(source.researches());
}

}  // namespace

Stats CompileStats(std::string_view name, const v1::Template& source,
                   std::span<const v1::Modifier* const> modifiers) {
  Stats stats;
  stats.name = name;
  stats.kind = source.kind();
  stats.classes = NamesIn(source.classes());
  const Bonuses bonuses(stats, modifiers);
  CompileBody(source, bonuses, stats);
  CompileWeapon(source.attack(), bonuses, stats);
  CompileEconomy(source, bonuses, stats);
  return stats;
}

Technology CompileTechnology(std::string_view name,
                             const v1::Technology& source) {
  return {name, AmountsOf(source.cost()), TicksIn(Thousandths(source.time())),
          NamesIn(source.prerequisites())};
}

}  // namespace retake::rts
