#include "editor_client/zero_ad/modifiers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/names.h"
#include "editor_client/zero_ad/resources.h"
#include "editor_client/zero_ad/template_conversion.h"
#include "editor_client/zero_ad/template_economy.h"

namespace retake::zero_ad {
namespace {

using StatSource = ModifierMapper::StatSource;

// Lists where ConvertTemplate took each stat from. It has already refused the
// values that are not numbers.
class SourceLister {
 public:
  explicit SourceLister(const TemplateNode& resolved) : resolved_(resolved) {}

  std::vector<StatSource> List(const v1::Template& converted) {
    Add(v1::STAT_HEALTH, {"Health/Max"});
    Add(v1::STAT_SIGHT, {"Vision/Range"});
    Add(v1::STAT_BUILD_TIME, {"Cost/BuildTime"});
    Add(v1::STAT_ARMOUR,
        {"Resistance/Entity/Damage/Hack", "Resistance/Entity/Damage/Pierce"},
        0.5);
    Add(v1::STAT_COST,
        {"Cost/Resources/food", "Cost/Resources/wood", "Cost/Resources/stone",
         "Cost/Resources/metal"},
        1.0 / kResources.size());
    if (converted.speed() > 0) Add(v1::STAT_SPEED, {"UnitMotion/WalkSpeed"});
    if (resolved_.Has("Population"))
      Add(v1::STAT_HOUSING, {"Population/Bonus"});
    if (converted.has_attack()) AddWeapon();
    if (converted.has_gathering()) AddGathering();
    return sources_;
  }

 private:
  void Add(v1::Stat stat, const std::vector<std::string>& paths,
           double scale = 1, const std::string& scale_path = "") {
    StatSource source = {stat, {}, scale, scale_path};
    for (const std::string& path : paths) {
      source.parts[path] = resolved_.Number(path).value_or(0);
    }
    if (!scale_path.empty()) {
      source.scale = resolved_.Number(scale_path, 1).value_or(1);
    }
    sources_.push_back(std::move(source));
  }

  void AddWeapon() {
    const std::string weapon =
        resolved_.Has("Attack/Ranged") ? "Attack/Ranged/" : "Attack/Melee/";
    std::vector<std::string> types;
    for (const char* type : {"Hack", "Pierce", "Crush", "Fire"}) {
      types.push_back(fmt::format("{}Damage/{}", weapon, type));
    }
    Add(v1::STAT_DAMAGE, types, 1,
        resolved_.Has("BuildingAI") ? "BuildingAI/DefaultArrowCount" : "");
    Add(v1::STAT_RANGE, {weapon + "MaxRange"});
    Add(v1::STAT_INTERVAL, {weapon + "RepeatTime"}, 0.001);
  }

  void AddGathering() {
    std::vector<std::string> capacities;
    for (const ResourceFields& resource : kResources) {
      const std::string path = GatherRatePath(resolved_, resource.name);
      if (path.empty()) continue;
      Add(resource.gather_stat, {path}, 1, "ResourceGatherer/BaseSpeed");
      capacities.push_back(
          fmt::format("ResourceGatherer/Capacities/{}", resource.name));
    }
    Add(v1::STAT_CAPACITY, capacities, 1.0 / capacities.size());
  }

  const TemplateNode& resolved_;
  std::vector<StatSource> sources_;
};

bool AppliesTo(const Modification& modification,
               const std::set<std::string>& classes) {
  const auto holds = [&](const std::string& term) {
    return term.starts_with('!') ? !classes.contains(term.substr(1))
                                 : classes.contains(term);
  };
  return !modification.replaces &&
         std::ranges::any_of(modification.affects, [&](const auto& terms) {
           return std::ranges::all_of(terms, holds);
         });
}

struct StatChange {
  double multiply = 1;
  double add = 0;
};

StatChange ChangeAt(const std::string& path,
                    const std::vector<const Modification*>& modifications) {
  StatChange change;
  for (const Modification* modification : modifications) {
    if (modification->path != path) continue;
    change.multiply *= modification->multiply;
    change.add += modification->add;
  }
  return change;
}

// A factor on one part counts by that part's share of the sum.
StatChange ChangeOf(const StatSource& source,
                    const std::vector<const Modification*>& modifications) {
  double before = 0;
  double after = 0;
  double add = 0;
  for (const auto& [path, value] : source.parts) {
    const StatChange part = ChangeAt(path, modifications);
    before += value;
    after += value * part.multiply;
    add += part.add;
  }
  if (source.stat == v1::STAT_ARMOUR) {
    const double levels = (after + add - before) * source.scale;
    const double share = std::pow(kSharePerResistanceLevel, levels);
    return {share, 100 * (1 - share)};
  }
  StatChange change = {before > 0 ? after / before : 1, add * source.scale};
  if (!source.scale_path.empty() && source.scale > 0) {
    const StatChange scale = ChangeAt(source.scale_path, modifications);
    change.multiply *= scale.multiply + scale.add / source.scale;
  }
  return change;
}

// The classes that modifications pick templates by.
std::set<std::string> ClassesNamedBy(
    const std::vector<Modification>& modifications) {
  std::set<std::string> classes;
  for (const Modification& modification : modifications) {
    for (const auto& terms : modification.affects) {
      classes.insert(terms.begin(), terms.end());
    }
  }
  return classes;
}

}  // namespace

void ModifierMapper::AddTemplate(const std::string& name,
                                 const TemplateNode& resolved,
                                 const v1::Template& converted) {
  if (converted.kind() == v1::KIND_FEATURE) return;
  Subject& subject = subjects_[name];
  subject = {ClassesOf(resolved), SourceLister(resolved).List(converted)};
  for (const StatSource& source : subject.sources) {
    for (const auto& [path, value] : source.parts) paths_.insert(path);
    if (!source.scale_path.empty()) paths_.insert(source.scale_path);
  }
}

bool ModifierMapper::CanMap(const Modification& modification) const {
  return !modification.replaces && paths_.contains(modification.path);
}

std::vector<v1::Modifier> ModifierMapper::Map(
    const std::vector<Modification>& modifications) const {
  // Templates by stat, factor and addend.
  std::map<std::tuple<v1::Stat, double, double>, std::set<std::string>> groups;
  for (const auto& [name, subject] : subjects_) {
    std::vector<const Modification*> applying;
    for (const Modification& each : modifications) {
      if (AppliesTo(each, subject.classes)) applying.push_back(&each);
    }
    if (applying.empty()) continue;
    for (const StatSource& source : subject.sources) {
      const StatChange change = ChangeOf(source, applying);
      if (std::isnan(change.multiply + change.add)) continue;
      const double multiply =
          RoundTo(std::clamp(change.multiply, 0.0, 1000.0), 1000);
      const double add = RoundTo(std::clamp(change.add, -1e6, 1e6), 1000);
      if (multiply == 1 && add == 0) continue;
      groups[{source.stat, multiply, add}].insert(name);
    }
  }
  const std::set<std::string> classes = ClassesNamedBy(modifications);
  std::vector<v1::Modifier> modifiers;
  for (const auto& [change, names] : groups) {
    const auto& [stat, multiply, add] = change;
    v1::Modifier& modifier = modifiers.emplace_back();
    SetAffects(names, classes, modifier);
    modifier.set_stat(stat);
    if (multiply != 1) modifier.set_multiply(multiply);
    modifier.set_add(add);
  }
  return modifiers;
}

void ModifierMapper::SetAffects(const std::set<std::string>& names,
                                const std::set<std::string>& classes,
                                v1::Modifier& modifier) const {
  std::set<std::string> uncovered = names;
  for (const std::string& candidate : classes) {
    std::vector<std::string> members;
    for (const auto& [name, subject] : subjects_) {
      if (subject.classes.contains(candidate)) members.push_back(name);
    }
    if (!std::ranges::includes(names, members)) continue;
    size_t covered = 0;
    for (const std::string& name : members) covered += uncovered.erase(name);
    if (covered > 0) modifier.add_affects(ClassName(candidate));
  }
  for (const std::string& name : uncovered) modifier.add_affects(name);
}

}  // namespace retake::zero_ad
