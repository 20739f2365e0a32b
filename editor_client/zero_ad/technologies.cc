#include "editor_client/zero_ad/technologies.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/json_object.h"
#include "editor_client/zero_ad/names.h"
#include "editor_client/zero_ad/resources.h"

namespace retake::zero_ad {
namespace {

using nlohmann::json;

constexpr std::string_view kTechnologyFolder = "simulation/data/technologies/";

std::vector<std::string> TermsOf(const json& expression) {
  if (!expression.is_string()) return {};
  return WordsOf(
      absl::StrReplaceAll(expression.get<std::string>(), {{"+", " "}}));
}

absl::StatusOr<std::vector<Modification>> ReadModifications(const json& file) {
  std::vector<std::vector<std::string>> shared;
  for (const json& expression : MemberOf(file, "affects")) {
    shared.push_back(TermsOf(expression));
  }
  if (shared.empty()) shared.emplace_back();
  std::vector<Modification> modifications;
  for (const json& item : MemberOf(file, "modifications")) {
    Modification& modification = modifications.emplace_back();
    modification.path = StringOf(item, "value");
    modification.affects = shared;
    const std::vector<std::string> own = TermsOf(MemberOf(item, "affects"));
    for (std::vector<std::string>& terms : modification.affects) {
      terms.insert(terms.end(), own.begin(), own.end());
    }
    ASSIGN_OR_RETURN(modification.multiply,
                     NumberOf(item, "multiply", 0, 1000, 1));
    ASSIGN_OR_RETURN(modification.add, NumberOf(item, "add", -1e6, 1e6, 0));
    modification.replaces = !item.contains("multiply") && !item.contains("add");
  }
  return modifications;
}

absl::StatusOr<v1::Technology> ReadBasics(const json& file) {
  v1::Technology technology;
  v1::Look& look = *technology.mutable_look();
  look.set_name(Printable(StringOf(file, "genericName")));
  look.set_description(Printable(StringOf(file, "description")));
  for (const ResourceFields& resource : kResources) {
    ASSIGN_OR_RETURN(
        const double amount,
        NumberOf(MemberOf(file, "cost"), resource.name, 0, kMostAmount, 0));
    if (amount <= 0) continue;
    (technology.mutable_cost()->*resource.set_amount)(std::lround(amount));
  }
  ASSIGN_OR_RETURN(const double time,
                   NumberOf(file, "researchTime", 0, kMostSeconds, 0));
  technology.set_time(time);
  return technology;
}

// What a civilisation has to do before it can research something.
struct Needs {
  std::vector<std::string> technologies;
  bool counts_entities = false;
};

// Adds to `needs`. False if the civilisation can never meet the requirement. Of
// alternatives, the first that it can meet is taken.
bool CollectNeeds(const json& requirement, const std::string& code,
                  Needs& needs) {
  if (requirement.contains("civ") && StringOf(requirement, "civ") != code) {
    return false;
  }
  if (StringOf(requirement, "notciv") == code) return false;
  if (requirement.contains("entity")) needs.counts_entities = true;
  if (requirement.contains("tech")) {
    needs.technologies.push_back(StringOf(requirement, "tech"));
  }
  for (const json& part : MemberOf(requirement, "all")) {
    if (!CollectNeeds(part, code, needs)) return false;
  }
  const json& alternatives = MemberOf(requirement, "any");
  for (const json& part : alternatives) {
    Needs attempt = needs;
    if (!CollectNeeds(part, code, attempt)) continue;
    needs = std::move(attempt);
    return true;
  }
  return alternatives.empty();
}

// Drops the technologies that need one which the civilisation lacks.
void DropUnreachable(v1::Civilisation& civilisation) {
  auto& tree = *civilisation.mutable_technologies();
  const auto lacks = [&](const std::string& name) {
    return !tree.contains(name);
  };
  for (size_t before = 0; before != tree.size();) {
    before = tree.size();
    for (auto entry = tree.begin(); entry != tree.end();) {
      entry = std::ranges::any_of(entry->second.prerequisites(), lacks)
                  ? tree.erase(entry)
                  : std::next(entry);
    }
  }
}

// The automatic technologies that wait for no others.
std::vector<std::string> StartingOf(const v1::Civilisation& civilisation,
                                    const std::vector<std::string>& automatic) {
  v1::Civilisation free;
  for (const std::string& name : automatic) {
    const auto found = civilisation.technologies().find(name);
    if (found != civilisation.technologies().end()) {
      (*free.mutable_technologies())[name] = found->second;
    }
  }
  DropUnreachable(free);
  std::vector<std::string> starting = automatic;
  std::erase_if(starting, [&](const std::string& name) {
    return !free.technologies().contains(name);
  });
  return starting;
}

}  // namespace

absl::StatusOr<Technologies> Technologies::Read(const GameData& game_data) {
  Technologies all;
  for (const std::string& path : game_data.List(kTechnologyFolder)) {
    constexpr std::string_view kExtension = ".json";
    if (!path.ends_with(kExtension)) continue;
    std::string stem = path.substr(kTechnologyFolder.size());
    stem.resize(stem.size() - kExtension.size());
    if (stem.empty()) continue;
    ASSIGN_OR_RETURN(json parsed, ReadJsonFile(game_data, path));
    absl::StatusOr<v1::Technology> basics = ReadBasics(parsed);
    auto modifications = ReadModifications(parsed);
    RETURN_IF_ERROR(At(Printable(path), basics.status()));
    RETURN_IF_ERROR(At(Printable(path), modifications.status()));
    const json& replaces = MemberOf(parsed, "replaces");
    const std::vector<std::string> replaced =
        TermsOf(replaces.empty() ? replaces : replaces.front());
    all.files_[stem] = {std::make_shared<const json>(std::move(parsed)),
                        ScenarioName(replaced.empty() ? stem : replaced[0]),
                        *std::move(basics), *std::move(modifications)};
  }
  return all;
}

std::vector<std::string> Technologies::NamesOf(const std::string& entry) const {
  const auto file =
      files_.find(absl::StrReplaceAll(entry, {{"{civ}", "generic"}}));
  if (file == files_.end()) return {};
  const json& contents = *file->second.json;
  if (!contents.contains("top")) return {file->second.name};
  std::vector<std::string> names;
  for (const char* half : {"top", "bottom"}) {
    const auto member = files_.find(StringOf(contents, half));
    if (member != files_.end()) names.push_back(member->second.name);
  }
  return names;
}

std::map<std::string, std::string> Technologies::VariantsFor(
    const std::string& code) const {
  std::map<std::string, std::string> variants;
  for (const auto& [path, file] : files_) {
    if (file.json->contains("top")) continue;
    Needs needs;
    if (!CollectNeeds(MemberOf(*file.json, "requirements"), code, needs)) {
      continue;
    }
    // What a variant replaces is only a label, with no cost or effect.
    const auto rank = [&code, &name = file.name](const std::string& stem) {
      if (stem.ends_with("_" + code)) return 3;
      if (stem.ends_with("_generic")) return 2;
      return ScenarioName(stem) == name ? 1 : 0;
    };
    std::string& best = variants.try_emplace(file.name, path).first->second;
    if (rank(path) > rank(best)) best = path;
  }
  return variants;
}

void Technologies::WarnOfLosses(const std::string& path, bool counts_entities,
                                const ModifierMapper& mapper,
                                Warnings& warnings) {
  const File& file = files_.at(path);
  const auto warn = [&](std::string_view kind, const std::string& example) {
    if (warned_.emplace(fmt::format("{} {}", kind, path), example).second) {
      warnings.Add(kind, example);
    }
  };
  if (counts_entities) {
    warn("Technologies that no longer need a number of entities", path);
  }
  if (file.json->contains("pair")) {
    warn("Paired technologies, which no longer exclude each other", path);
  }
  for (const Modification& modification : file.modifications) {
    if (mapper.CanMap(modification)) continue;
    warn("Effects of technologies on values that are not imported, left out",
         modification.path);
  }
}

TechTree Technologies::TreeOf(const std::string& code,
                              const ModifierMapper& mapper,
                              Warnings& warnings) {
  TechTree tree;
  std::vector<std::string> automatic;
  for (const auto& [name, path] : VariantsFor(code)) {
    const File& file = files_.at(path);
    Needs needs;
    CollectNeeds(MemberOf(*file.json, "requirements"), code, needs);
    if (file.json->contains("supersedes")) {
      needs.technologies.push_back(StringOf(*file.json, "supersedes"));
    }
    std::set<std::string> prerequisites;
    for (const std::string& needed : needs.technologies) {
      const auto other = files_.find(needed);
      prerequisites.insert(other != files_.end() ? other->second.name : needed);
    }
    v1::Technology& technology =
        (*tree.civilisation.mutable_technologies())[name] = file.basics;
    technology.mutable_prerequisites()->Add(prerequisites.begin(),
                                            prerequisites.end());
    for (v1::Modifier& modifier : mapper.Map(file.modifications)) {
      *technology.add_modifiers() = std::move(modifier);
    }
    if (MemberOf(*file.json, "autoResearch") == true) automatic.push_back(name);
    WarnOfLosses(path, needs.counts_entities, mapper, warnings);
  }
  DropUnreachable(tree.civilisation);
  tree.starting = StartingOf(tree.civilisation, automatic);
  return tree;
}

}  // namespace retake::zero_ad
