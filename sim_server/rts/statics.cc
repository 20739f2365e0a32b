#include "sim_server/rts/statics.h"

#include <fmt/format.h>

#include <string>

namespace retake::rts {
namespace {

std::string TemplateReadKey(std::string_view name) {
  return fmt::format("templates.{}!look", name);
}

// Rounds up, so that whatever has a speed moves.
int32_t PerTick(double per_second) {
  return (Thousandths(per_second) + kTicksPerSecond - 1) / kTicksPerSecond;
}

Stats CompileStats(std::string_view name, const v1::Template& source) {
  Stats stats;
  stats.name = name;
  stats.kind = source.kind();
  stats.full_health = std::max(1, Thousandths(source.health()));
  stats.armour = Thousandths(source.armour());
  stats.stride = PerTick(source.speed());
  stats.radius = Thousandths(source.radius());
  if (source.width() > 0 && source.depth() > 0) {
    stats.half_width = std::max(1, Thousandths(source.width()) / 2);
    stats.half_depth = std::max(1, Thousandths(source.depth()) / 2);
    if (stats.radius == 0) {
      stats.radius = std::min(stats.half_width, stats.half_depth);
    }
  }
  stats.passable = source.passable();
  stats.sight = Thousandths(source.sight());
  const v1::Attack& attack = source.attack();
  stats.damage = Thousandths(attack.damage());
  stats.range = Thousandths(attack.range());
  stats.interval =
      std::max(1, (Thousandths(attack.interval()) + kTickMs / 2) / kTickMs);
  stats.missile_stride = PerTick(attack.projectile_speed());
  stats.defensive = attack.defensive();
  return stats;
}

Relations CompileRelations(const v1::Scenario& slice, PlayerNumber player,
                           PlayerMask players) {
  Relations relations{.allies = MaskOf(player)};
  if ((players & MaskOf(player)) == 0) return relations;
  relations.enemies = players & ~MaskOf(player);
  const auto stances = slice.diplomacy().find(player);
  if (stances == slice.diplomacy().end()) return relations;
  for (const auto& [other, stance] : stances->second.towards()) {
    if (other > kMaxPlayers) continue;
    if (stance == v1::STANCE_ALLY) relations.allies |= MaskOf(other);
    if (stance == v1::STANCE_ALLY || stance == v1::STANCE_NEUTRAL) {
      relations.enemies &= ~MaskOf(other);
    }
  }
  return relations;
}

}  // namespace

TemplateNames NamesOfTemplates(const v1::Scenario& statics) {
  TemplateNames names;
  for (const auto& entry : statics.templates()) {
    names[TemplateKeyOf(entry.first)] = entry.first;
  }
  return names;
}

template <typename T>
const T& Statics::Through(std::optional<Cached<T>>& cache, auto key,
                          auto compile) {
  if (!cache) {
    const StaticData::Handle handle = data_.Find(key());
    cache = {handle, compile(data_.Read(handle))};
  }
  data_.Read(cache->handle);
  return cache->value;
}

const Statics::Cached<Stats>& Statics::CompileKey(TemplateKey key) {
  // The names need no logging of their own: a key that has one logs that
  // template, and a key that has none logs the list.
  if (names_.empty()) names_ = NamesOfTemplates(revision()->unlogged_statics());
  Cached<Stats> compiled;
  if (const auto name = names_.find(key); name == names_.end()) {
    compiled.handle = data_.Find("templates.*");
  } else {
    compiled.handle = data_.Find(TemplateReadKey(name->second));
    compiled.value = CompileStats(
        name->second,
        data_.Read(compiled.handle).templates().at(std::string(name->second)));
  }
  return *(by_key_[key] = &stats_.emplace_back(compiled));
}

const Stats& Statics::OfName(std::string_view name) {
  if (data_.Read(TemplateReadKey(name)).templates().count(std::string(name)) ==
      0) {
    return kInert;
  }
  return OfKey(TemplateKeyOf(name));
}

const Stats& Statics::OfSite(TemplateKey key) {
  const Stats& stats = OfKey(key);
  const bool fits =
      stats.kind == v1::KIND_BUILDING || stats.kind == v1::KIND_FEATURE;
  return fits ? stats : kInert;
}

PlayerMask Statics::Players() {
  return Through(
      players_, [] { return "players.*"; },
      [](const v1::Scenario& slice) {
        PlayerMask players = 0;
        for (const auto& entry : slice.players()) {
          players |= MaskOf(entry.first);
        }
        return players;
      });
}

bool Statics::HasPlayer(uint32_t number) {
  return number <= kMaxPlayers && (Players() & MaskOf(number)) != 0;
}

const Relations& Statics::RelationsOf(PlayerNumber player) {
  const PlayerMask players = Players();
  return Through(
      relations_[player], [&] { return fmt::format("diplomacy.{}", player); },
      [&](const v1::Scenario& slice) {
        return CompileRelations(slice, player, players);
      });
}

uint32_t Statics::Seed() {
  return Through(
      seed_, [] { return "seed"; },
      [](const v1::Scenario& slice) { return slice.seed(); });
}

}  // namespace retake::rts
