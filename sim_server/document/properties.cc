#include "sim_server/document/properties.h"

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/findings.h"

namespace retake {
namespace {

// `owner` is the start of the path: "", or such as "players.1.".
using PropertyVisitor =
    std::function<void(const std::string& owner, const PropertyUse&)>;

void VisitProperties(const Revision& revision, const PropertyVisitor& visit) {
  const auto each = [&](const std::string& owner, v1::Property::Holder holder,
                        const std::string& template_name,
                        const NamedValues& values) {
    for (const auto& [name, value] : values) {
      visit(owner, {holder, template_name, name, value});
    }
  };
  const v1::Scenario& statics = revision.unlogged_statics();
  each("", v1::Property::HOLDER_SCENARIO, "", statics.properties());
  for (const auto& [number, player] : statics.players()) {
    each(fmt::format("players.{}.", number), v1::Property::HOLDER_PLAYER, "",
         player.properties());
  }
  for (const auto& [name, value] : statics.templates()) {
    each("templates." + name + ".", v1::Property::HOLDER_TEMPLATE, name,
         value.properties());
  }
  for (const auto& [field, table] :
       {std::pair("entities", &revision.entities()),
        {"nonentities", &revision.nonentities()}}) {
    for (const ObjectTable::Row& row : table->rows()) {
      if (row->entity.properties().empty()) continue;
      each(fmt::format("{}.{}.", field, row->uuid), v1::Property::HOLDER_ENTITY,
           row->entity.template_(), row->entity.properties());
    }
  }
}

std::string PlacedValue(const std::string& owner, const PropertyUse& use) {
  return fmt::format("{}properties.{} {}", owner, use.name, ToJson(use.value));
}

// The same for every copy.
std::string UnplacedValue(const PropertyUse& use) {
  return PlacedValue(EnumName(use.holder), use);
}

struct UnfitProperty {
  std::string path;
  std::string placed;
  std::string unplaced;
  absl::Status fault;
};

std::vector<UnfitProperty> UnfitProperties(const Revision& revision,
                                           const v1::GameInfo& game) {
  std::vector<UnfitProperty> unfit;
  VisitProperties(revision, [&](const std::string& owner,
                                const PropertyUse& use) {
    absl::Status fault =
        CheckPropertyFits(use, game, revision.unlogged_statics());
    if (fault.ok()) return;
    unfit.push_back({owner + "properties." + use.name, PlacedValue(owner, use),
                     UnplacedValue(use), std::move(fault)});
  });
  return unfit;
}

}  // namespace

absl::Status CheckNewProperties(const Revision& base, const Revision& next,
                                const v1::GameInfo& game) {
  if (base.parts().statics == next.parts().statics &&
      base.parts().entities == next.parts().entities &&
      base.parts().nonentities == next.parts().nonentities) {
    return absl::OkStatus();
  }
  const std::vector<UnfitProperty> unfit = UnfitProperties(next, game);
  if (unfit.empty()) return absl::OkStatus();
  // What was there can stay, and what did not fit can be copied or renamed.
  std::set<std::string> old;
  VisitProperties(base, [&](const std::string& owner, const PropertyUse& use) {
    old.insert(PlacedValue(owner, use));
  });
  for (const UnfitProperty& property : UnfitProperties(base, game)) {
    old.insert(property.unplaced);
  }
  for (const UnfitProperty& property : unfit) {
    if (old.contains(property.placed) || old.contains(property.unplaced))
      continue;
    return At(Printable(property.path), property.fault);
  }
  return absl::OkStatus();
}

void FindUnfitProperties(const Revision& revision, const v1::GameInfo& game,
                         v1::Findings& findings) {
  for (const UnfitProperty& property : UnfitProperties(revision, game)) {
    AddFinding(findings, "unfit_property", property.path,
               MessageOf(property.fault));
  }
}

}  // namespace retake
