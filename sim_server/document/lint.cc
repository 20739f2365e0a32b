#include "sim_server/document/lint.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_split.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/document/properties.h"
#include "sim_server/game/findings.h"
#include "sim_server/game/schema_walk.h"
#include "sim_server/game/static_checks.h"

namespace retake {
namespace {

constexpr const char* kDangling = "dangling_reference";

// A technology is looked for in the civilisation that its place implies.
bool HasTechnology(const v1::Scenario& statics, const std::string& path,
                   const std::string& name) {
  const std::vector<std::string> steps = absl::StrSplit(path, '.');
  std::string only;
  if (steps[0] == "civilisations") only = steps[1];
  if (steps[0] == "players") {
    only = CivilisationOf(statics.players().at(std::stoi(steps[1])));
  }
  return std::ranges::any_of(statics.civilisations(), [&](const auto& entry) {
    return (only.empty() || entry.first == only) &&
           entry.second.technologies().contains(name);
  });
}

bool Exists(v1::Referent referent, const SchemaValue& value,
            const Revision& revision) {
  const v1::Scenario& statics = revision.unlogged_statics();
  const std::string name = value.Text();
  switch (referent) {
    case v1::REFERENT_OBJECT:
      return revision.entities().Find(ParseHex(name).value_or(
                 EntityIdOf(ParseUuid(name).value_or(name)))) != nullptr;
    case v1::REFERENT_PLAYER:
      return CheckPlayerExists(statics, value.Number()).ok();
    case v1::REFERENT_TEMPLATE:
      return statics.templates().contains(name);
    case v1::REFERENT_CIVILISATION:
      return statics.civilisations().contains(name);
    case v1::REFERENT_TECHNOLOGY:
      return HasTechnology(statics, value.path, name);
    case v1::REFERENT_REGION:
      return statics.regions().contains(name);
    case v1::REFERENT_TRIGGER:
      return statics.triggers().contains(name);
    case v1::REFERENT_CINEMATIC:
      return statics.cinematics().contains(name);
    case v1::REFERENT_TRACK:
      return std::ranges::count(statics.playlist(), name, &v1::Track::name) > 0;
    default:
      return true;
  }
}

v1::Findings DanglingReferences(const Revision& revision) {
  const v1::Scenario& statics = revision.unlogged_statics();
  v1::Findings findings;
  WalkSchema(statics, [&](const SchemaValue& value) {
    const v1::Referent referent = value.field.options().GetExtension(v1::names);
    if (referent == v1::REFERENT_UNSPECIFIED || !value.present ||
        Exists(referent, value, revision)) {
      return;
    }
    AddFinding(findings, kDangling, value.path,
               fmt::format("refers to the {} {}, which does not exist",
                           referent == v1::REFERENT_OBJECT ? "entity"
                                                           : EnumName(referent),
                           Quoted(value.Text())));
  });
  for (const auto& [player, stances] : statics.diplomacy()) {
    for (const auto& [other, stance] : stances.towards()) {
      const uint32_t absent =
          statics.players().contains(player) ? other : player;
      if (statics.players().contains(absent)) continue;
      AddFinding(findings, kDangling,
                 fmt::format("diplomacy.{}.towards.{}", player, other),
                 fmt::format("refers to the player '{}', which does not exist",
                             absent));
    }
  }
  return findings;
}

// The shortest way from `start` back to itself, or nothing.
std::vector<std::string> CycleThrough(const std::string& start,
                                      const v1::Civilisation& civilisation) {
  std::map<std::string, std::string> needed_by;
  std::vector<std::string> queue = {start};
  for (size_t next = 0; next < queue.size() && !needed_by.contains(start);
       ++next) {
    const auto found = civilisation.technologies().find(queue[next]);
    if (found == civilisation.technologies().end()) continue;
    for (const std::string& needed : found->second.prerequisites()) {
      if (needed_by.emplace(needed, found->first).second)
        queue.push_back(needed);
    }
  }
  if (!needed_by.contains(start)) return {};
  std::vector<std::string> cycle = {start};
  do {
    cycle.push_back(needed_by.at(cycle.back()));
  } while (cycle.back() != start);
  std::ranges::reverse(cycle);
  return cycle;
}

void FindCyclicTechnologies(const v1::Scenario& statics,
                            v1::Findings& findings) {
  for (const auto& [people, civilisation] : statics.civilisations()) {
    std::set<std::string> unreported;
    for (const auto& entry : civilisation.technologies()) {
      unreported.insert(entry.first);
    }
    while (!unreported.empty()) {
      const std::string name = unreported.extract(unreported.begin()).value();
      const std::vector<std::string> cycle = CycleThrough(name, civilisation);
      if (cycle.empty()) continue;
      for (const std::string& member : cycle) unreported.erase(member);
      AddFinding(findings, "cyclic_technology",
                 fmt::format("civilisations.{}.technologies.{}", people, name),
                 fmt::format("can never be researched: {}",
                             fmt::join(cycle, " needs ")));
    }
  }
}

void FindUnknownClasses(const v1::Scenario& statics, v1::Findings& findings) {
  std::set<std::string> classes;
  for (const auto& [name, value] : statics.templates()) {
    classes.insert(value.classes().begin(), value.classes().end());
  }
  WalkSchema(statics, [&](const SchemaValue& value) {
    const bool affects = value.field.name() == "affects";
    if (!value.present || (!affects && value.field.name() != "class") ||
        classes.contains(value.Text()) ||
        (affects && statics.templates().contains(value.Text()))) {
      return;
    }
    AddFinding(findings, kDangling, value.path,
               fmt::format("refers to the class {}, which no template has",
                           Quoted(value.Text())));
  });
}

void FindSharedNames(const Revision& revision, v1::Findings& findings) {
  std::set<std::string_view> names;
  for (const auto& [field, table] :
       {std::pair("entities", &revision.entities()),
        std::pair("nonentities", &revision.nonentities())}) {
    for (const ObjectTable::Row& row : table->rows()) {
      const std::string& name = row->entity.name();
      if (name.empty() || names.insert(name).second) continue;
      AddFinding(findings, "shared_name",
                 fmt::format("{}.{}.name", field, row->uuid),
                 fmt::format("another object is called {} too, so commands "
                             "cannot use that name",
                             Quoted(name)));
    }
  }
}

void FindPlacesOffTheMap(const Revision& revision, v1::Findings& findings) {
  const double side = revision.terrain().tiles() * kTileMetres;
  WalkSchema(revision.unlogged_statics(), [&](const SchemaValue& value) {
    // A camera may well stand outside the map.
    if ((value.field.name() != "x" && value.field.name() != "z") ||
        value.path.starts_with("cinematics.") || value.Number() <= side) {
      return;
    }
    AddFinding(findings, "off_the_map", value.path,
               fmt::format("{} is off the map, which spans 0 to {} m",
                           value.Number(), side));
  });
}

}  // namespace

absl::StatusOr<v1::Findings> Lint(const RevisionPtr& revision,
                                  const Game& game) {
  ASSIGN_OR_RETURN(v1::Findings findings, game.Lint(revision));
  findings.MergeFrom(DanglingReferences(*revision));
  FindCyclicTechnologies(revision->unlogged_statics(), findings);
  FindUnknownClasses(revision->unlogged_statics(), findings);
  FindPlacesOffTheMap(*revision, findings);
  FindSharedNames(*revision, findings);
  FindUnfitProperties(*revision, game.info(), findings);
  std::sort(
      findings.mutable_findings()->begin(), findings.mutable_findings()->end(),
      [](const v1::Finding& a, const v1::Finding& b) {
        return std::tie(a.rule(), a.path()) < std::tie(b.rule(), b.path());
      });
  return findings;
}

std::vector<std::string> NewlyDangling(const Revision& before,
                                       const Revision& after) {
  if (before.parts().statics == after.parts().statics &&
      before.entities().digest() == after.entities().digest()) {
    return {};
  }
  const auto lines = [](const Revision& revision) {
    std::set<std::string> all;
    const v1::Findings findings = DanglingReferences(revision);
    for (const v1::Finding& finding : findings.findings()) {
      all.insert(finding.path() + ' ' + finding.text());
    }
    return all;
  };
  const std::set<std::string> now = lines(after);
  std::vector<std::string> fresh;
  if (now.empty()) return fresh;
  std::ranges::set_difference(now, lines(before), std::back_inserter(fresh));
  return fresh;
}

}  // namespace retake
