#include "editor_client/zero_ad/catalogue.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/names.h"
#include "editor_client/zero_ad/template_economy.h"

namespace retake::zero_ad {
namespace {

// A shipped civilisation has under a hundred.
constexpr size_t kMaxRoster = 4096;

std::string ProductListOf(const TemplateNode& maker, bool is_unit) {
  return maker.Text(is_unit ? "Builder/Entities" : "Trainer/Entities");
}

// Whether the built-in game can make this, as a unit's or a building's product.
bool CanBeMade(const TemplateNode& product, bool by_unit) {
  return KindOf(product) == (by_unit ? v1::KIND_BUILDING : v1::KIND_UNIT) &&
         !ClassesOf(product).contains("Ship") &&
         product.Text("BuildRestrictions/PlacementType") != "shore";
}

bool AnyCivilisationHas(const v1::Scenario& scenario, const std::string& name) {
  return std::ranges::any_of(scenario.civilisations(), [&](const auto& entry) {
    return entry.second.technologies().contains(name);
  });
}

// The technologies that change or unlock something, or lead to one that does.
std::set<std::string> UsefulTechnologies(const v1::Scenario& scenario) {
  std::vector<std::string> open;
  std::multimap<std::string, std::string> needs;
  for (const auto& [name, value] : scenario.templates()) {
    open.insert(open.end(), value.prerequisites().begin(),
                value.prerequisites().end());
  }
  for (const auto& [code, civilisation] : scenario.civilisations()) {
    for (const auto& [name, technology] : civilisation.technologies()) {
      if (!technology.modifiers().empty()) open.push_back(name);
      for (const std::string& needed : technology.prerequisites()) {
        needs.emplace(name, needed);
      }
    }
  }
  std::set<std::string> useful;
  while (!open.empty()) {
    const auto [name, is_new] = useful.insert(open.back());
    open.pop_back();
    if (!is_new) continue;
    for (auto [need, end] = needs.equal_range(*name); need != end; ++need) {
      open.push_back(need->second);
    }
  }
  return useful;
}

}  // namespace

absl::StatusOr<std::string> Catalogue::Add(const std::string& original,
                                           const TemplateNode& resolved,
                                           const std::string& code) {
  // A foreign builder builds its owner's houses, so needs a template of its
  // own.
  const std::string native = resolved.Text("Identity/Civ");
  const bool foreign =
      !code.empty() && code != native &&
      ProductListOf(resolved, KindOf(resolved) == v1::KIND_UNIT)
              .find("{civ}") != std::string::npos;
  std::string name =
      ScenarioName(foreign ? fmt::format("{}+{}", original, code) : original);
  if (!entries_.contains(name)) {
    ASSIGN_OR_RETURN(
        (*scenario_.mutable_templates())[name],
        ConvertTemplate(original, resolved, clearances_, warnings_));
    entries_[name] = {resolved, {}};
  }
  if (!code.empty()) rosters_[code].insert(name);
  return name;
}

absl::Status Catalogue::Complete(
    const std::map<uint32_t, Civilisation>& civilisations,
    Technologies& technologies) {
  std::map<std::string, std::vector<uint32_t>> players;
  for (const auto& [number, civilisation] : civilisations) {
    if (!scenario_.players().contains(number)) continue;
    players[civilisation.code].push_back(number);
  }
  for (const auto& [code, numbers] : players) {
    RETURN_IF_ERROR(CloseRoster(code));
    RETURN_IF_ERROR(AddCivilisation(code, numbers, technologies));
  }
  for (const std::string& name : left_out_) {
    warnings_.Add("Docks, ships, walls and livestock that cannot be made",
                  name);
  }
  LinkProducts(technologies);
  LinkResearch(technologies);
  return absl::OkStatus();
}

absl::Status Catalogue::CloseRoster(const std::string& code) {
  const std::set<std::string>& roster = rosters_[code];
  std::set<std::string> done;
  while (done.size() < roster.size()) {
    for (const std::string& name : std::set(roster)) {
      if (!done.insert(name).second) continue;
      const v1::Kind kind = scenario_.templates().at(name).kind();
      if (kind == v1::KIND_FEATURE) continue;
      RETURN_IF_ERROR(
          AddProducts(entries_.at(name), kind == v1::KIND_UNIT, code));
    }
  }
  return absl::OkStatus();
}

absl::Status Catalogue::AddProducts(Entry& maker, bool is_unit,
                                    const std::string& code) {
  // A maker that civilisations share keeps the list of the first.
  const bool listed = !maker.products.empty();
  const std::string list = absl::StrReplaceAll(
      ProductListOf(maker.resolved, is_unit),
      {{"{civ}", code}, {"{native}", maker.resolved.Text("Identity/Civ")}});
  for (const std::string& original : WordsOf(list)) {
    ASSIGN_OR_RETURN(const auto product, resolver_.Resolve(original));
    // Lists name what any civilisation might have.
    if (!product) continue;
    if (!CanBeMade(*product, is_unit)) {
      left_out_.insert(original);
      continue;
    }
    ASSIGN_OR_RETURN(const std::string name, Add(original, *product, code));
    if (rosters_[code].size() > kMaxRoster) {
      return BadInput("the civilisation {} has over the limit of {} templates",
                      Quoted(code), kMaxRoster);
    }
    if (!listed && std::ranges::count(maker.products, name) == 0) {
      maker.products.push_back(name);
    }
  }
  return absl::OkStatus();
}

absl::Status Catalogue::AddCivilisation(const std::string& code,
                                        const std::vector<uint32_t>& players,
                                        Technologies& technologies) {
  ModifierMapper mapper;
  for (const std::string& name : rosters_[code]) {
    mapper.AddTemplate(name, entries_.at(name).resolved,
                       scenario_.templates().at(name));
  }
  TechTree tree = technologies.TreeOf(code, mapper, warnings_);
  ASSIGN_OR_RETURN(const auto people,
                   resolver_.Resolve("special/players/" + code));
  tree.civilisation.mutable_look()->set_name(
      Printable(people ? people->Text("Identity/GenericName") : code));
  const std::string name = ScenarioName(code);
  (*scenario_.mutable_civilisations())[name] = std::move(tree.civilisation);
  for (const uint32_t number : players) {
    v1::Player& player = scenario_.mutable_players()->at(number);
    player.set_civilisation(name);
    player.mutable_technologies()->Add(tree.starting.begin(),
                                       tree.starting.end());
  }
  return absl::OkStatus();
}

void Catalogue::LinkProducts(const Technologies& technologies) {
  auto& templates = *scenario_.mutable_templates();
  std::set<std::string> locked;
  for (const auto& [name, entry] : entries_) {
    const std::string needed =
        entry.resolved.Text("Identity/RequiredTechnology");
    if (needed.empty()) continue;
    const std::vector<std::string> names = technologies.NamesOf(needed);
    if (!names.empty() && AnyCivilisationHas(scenario_, names[0])) {
      templates.at(name).add_prerequisites(names[0]);
    } else {
      locked.insert(name);
    }
  }
  for (const auto& [name, entry] : entries_) {
    v1::Template& maker = templates.at(name);
    for (const std::string& product : entry.products) {
      if (locked.contains(product)) continue;
      *(maker.kind() == v1::KIND_UNIT ? maker.add_builds()
                                      : maker.add_trains()) = product;
    }
  }
}

void Catalogue::LinkResearch(const Technologies& technologies) {
  const std::set<std::string> useful = UsefulTechnologies(scenario_);
  std::set<std::string> useless;
  for (const auto& [name, entry] : entries_) {
    v1::Template& building = scenario_.mutable_templates()->at(name);
    if (building.kind() != v1::KIND_BUILDING) continue;
    for (const std::string& listed :
         WordsOf(entry.resolved.Text("Researcher/Technologies"))) {
      for (const std::string& technology : technologies.NamesOf(listed)) {
        if (useful.contains(technology)) {
          building.add_researches(technology);
        } else if (AnyCivilisationHas(scenario_, technology)) {
          useless.insert(technology);
        }
      }
    }
  }
  for (const std::string& name : useless) {
    warnings_.Add("Technologies with no effect left, which no building offers",
                  name);
  }
}

}  // namespace retake::zero_ad
