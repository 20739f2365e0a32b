#include "sim_server/rts/statics.h"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "sim_server/game/static_checks.h"

namespace retake::rts {
namespace {

std::string TemplateReadKey(std::string_view name) {
  return fmt::format("templates.{}!look", name);
}

// A key that has no name depends on the list of names.
std::string TechnologyReadKey(std::string_view civilisation,
                              std::string_view name, std::string_view part) {
  return fmt::format("civilisations.{}.technologies.{}{}", civilisation,
                     name.empty() ? "*" : name, name.empty() ? "" : part);
}

const v1::Technology* TechnologyIn(const v1::Scenario& slice,
                                   const std::string& civilisation,
                                   std::string_view name) {
  const auto tree = slice.civilisations().find(civilisation);
  if (tree == slice.civilisations().end()) return nullptr;
  const auto found = tree->second.technologies().find(std::string(name));
  return found == tree->second.technologies().end() ? nullptr : &found->second;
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

const v1::Player& PlayerIn(const v1::Scenario& slice, PlayerNumber player) {
  const auto found = slice.players().find(player);
  return found == slice.players().end() ? v1::Player::default_instance()
                                        : found->second;
}

TemplateNames NamesOfTemplates(const v1::Scenario& statics) {
  TemplateNames names;
  names.reserve(statics.templates().size());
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

// The names need no logging of their own: a key that has one logs that
// template, and a key that has none logs the list.
const TemplateNames& Statics::names() {
  if (names_.empty()) names_ = NamesOfTemplates(revision()->unlogged_statics());
  return names_;
}

const Statics::Cached<Stats>& Statics::CompileKey(TemplateKey key) {
  Cached<Stats> compiled;
  if (const auto name = names().find(key); name == names().end()) {
    compiled.handle = data_.Find("templates.*");
  } else {
    compiled.handle = data_.Find(TemplateReadKey(name->second));
    compiled.value = CompileStats(
        name->second,
        data_.Read(compiled.handle).templates().at(std::string(name->second)));
  }
  return *(by_key_[key] = &stats_.emplace_back(std::move(compiled)));
}

const Stats& Statics::OfName(std::string_view name) {
  const TemplateKey key = TemplateKeyOf(name);
  const auto known = names().find(key);
  if (known != names().end() && known->second == name) return OfKey(key);
  data_.Read(TemplateReadKey(name));
  return kInert;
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

const Relations& Statics::AuthoredRelationsOf(PlayerNumber player) {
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

uint32_t Statics::PopulationCap(PlayerNumber player) {
  return Through(
      caps_[player],
      [&] { return fmt::format("players.{}.population_limit", player); },
      [&](const v1::Scenario& slice) {
        constexpr uint32_t kDefaultCap = 300;
        const uint32_t cap = PlayerIn(slice, player).population_limit();
        return cap == 0 ? kDefaultCap : cap;
      });
}

v1::Victory Statics::Victory() {
  return Through(
      victory_, [] { return "victory"; },
      [](const v1::Scenario& slice) { return slice.victory(); });
}

const Statics::Cached<std::string>& Statics::CivilisationOf(
    PlayerNumber player) {
  Through(
      civilisations_[player],
      [&] { return fmt::format("players.{}.civilisation", player); },
      [&](const v1::Scenario& slice) {
        return retake::CivilisationOf(PlayerIn(slice, player));
      });
  return *civilisations_[player];
}

// As with templates, the caller logs the technology or else the list.
std::string_view Statics::NameOfTechnology(const std::string& civilisation,
                                           TechnologyKey key) {
  const auto& trees = revision()->unlogged_statics().civilisations();
  const auto [entry, fresh] = technology_names_.try_emplace(civilisation);
  auto& by_key = entry->second;
  if (fresh && trees.contains(civilisation)) {
    const auto& technologies = trees.at(civilisation).technologies();
    by_key.reserve(technologies.size());
    for (const auto& technology : technologies) {
      by_key.emplace(TechnologyKeyOf(technology.first), technology.first);
    }
  }
  const auto found = by_key.find(key);
  return found == by_key.end() ? std::string_view() : found->second;
}

const Technology* Statics::TechnologyOf(PlayerNumber player,
                                        TechnologyKey key) {
  const std::string& civilisation = CivilisationOf(player).value;
  const auto [entry, fresh] =
      technologies_.try_emplace(HashCombine(player, key));
  auto& [handle, technology] = entry->second;
  if (fresh) {
    const std::string_view name = NameOfTechnology(civilisation, key);
    handle =
        data_.Find(TechnologyReadKey(civilisation, name, "!look!modifiers"));
    if (const auto* source =
            TechnologyIn(data_.Read(handle), civilisation, name)) {
      technology = CompileTechnology(name, *source);
    }
  }
  data_.Read(handle);
  return technology ? &*technology : nullptr;
}

void Statics::CompileImprovements(PlayerNumber player,
                                  Improvements& improvements) {
  improvements.handles.clear();
  improvements.modifiers.clear();
  improvements.by_base.clear();
  if (improvements.researched.empty()) return;
  const auto& [civilisation_handle, civilisation] = CivilisationOf(player);
  improvements.handles.push_back(civilisation_handle);
  for (const uint64_t id : improvements.researched) {
    const std::string_view name =
        NameOfTechnology(civilisation, id - Technologies::IdOf(player, 0));
    const StaticData::Handle handle = improvements.handles.emplace_back(
        data_.Find(TechnologyReadKey(civilisation, name, ".modifiers")));
    const auto* source = TechnologyIn(data_.Read(handle), civilisation, name);
    if (source == nullptr) continue;
    for (const v1::Modifier& modifier : source->modifiers()) {
      improvements.modifiers.push_back(&modifier);
    }
  }
}

const Stats& Statics::Improved(const State& state, PlayerNumber player,
                               const Stats& base) {
  if (base.kind == v1::KIND_UNSPECIFIED) return base;
  const Technologies& table = state.technologies;
  Improvements& improvements = improvements_[player];
  if (improvements.digest != table.id.digest()) {
    improvements.digest = table.id.digest();
    const auto first_of = [&](uint64_t number) {
      return table.id.values().begin() +
             LowerBound(table, Technologies::IdOf(number, 0));
    };
    std::vector<uint64_t> researched(first_of(player), first_of(player + 1));
    if (researched != improvements.researched) {
      improvements.researched = std::move(researched);
      CompileImprovements(player, improvements);
    }
  }
  for (const StaticData::Handle handle : improvements.handles) {
    data_.Read(handle);
  }
  if (improvements.modifiers.empty()) return base;
  const Stats*& improved = improvements.by_base[&base];
  if (improved == nullptr) {
    const auto& templates = data_.Read(TemplateReadKey(base.name)).templates();
    improved = &improved_.emplace_back(
        CompileStats(base.name, templates.at(std::string(base.name)),
                     improvements.modifiers));
  }
  return *improved;
}

}  // namespace retake::rts
