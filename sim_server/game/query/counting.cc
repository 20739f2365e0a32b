#include "sim_server/game/query/counting.h"

#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "common/status.h"
#include "common/text.h"

namespace retake::query {
namespace {

bool InRegion(const v1::Region& region, int64_t x, int64_t z) {
  const int64_t east = std::abs(x - Thousandths(region.x()));
  const int64_t north = std::abs(z - Thousandths(region.z()));
  if (region.width() > 0) {
    return 2 * east <= Thousandths(region.width()) &&
           2 * north <= Thousandths(region.depth());
  }
  const int64_t radius = Thousandths(region.radius());
  return east * east + north * north <= radius * radius;
}

struct Tally {
  bool Includes(const v1::ObjectColumns& entities, int row) const {
    return (!player || entities.player(row) == *player) &&
           entities.unbuilt(row) == 0 &&
           templates.contains(entities.template_(row)) &&
           (!region || InRegion(*region, entities.x(row), entities.z(row)));
  }

  absl::Status Narrow(const std::string& key, const Word& value,
                      const Vocabulary& vocabulary) {
    const v1::Scenario& statics = vocabulary.statics;
    if (key == "player") {
      ASSIGN_OR_RETURN(player, PlayerOf(value, vocabulary));
    } else if (!vocabulary.has_scenario) {
      return absl::OkStatus();
    } else if (key == "region") {
      RETURN_IF_ERROR(CheckKnown(key, value, NamesIn(statics.regions())));
      region = statics.regions().at(value.text);
    } else {
      RETURN_IF_ERROR(CheckKnown(key, value, NamesIn(statics.templates())));
      std::erase_if(templates, [&value](TemplateKey other) {
        return other != TemplateKeyOf(value.text);
      });
    }
    return absl::OkStatus();
  }

  std::set<TemplateKey> templates;
  std::optional<uint32_t> player;
  std::optional<v1::Region> region;
};

absl::StatusOr<Term> CountOf(const Call& call,
                             bool (*counts)(const v1::Template&)) {
  const std::vector<std::string> filters = {"player", "template", "region"};
  const v1::Scenario& statics = call.vocabulary.statics;
  Tally tally;
  for (const auto& [name, value] : statics.templates()) {
    if (counts(value)) tally.templates.insert(TemplateKeyOf(name));
  }
  std::set<std::string> given;
  for (const auto& [written, value] : call.arguments) {
    const Word key =
        written.text.empty() ? Word{"player", value.column} : written;
    RETURN_IF_ERROR(CheckKnown("filter", key, filters));
    if (!given.insert(key.text).second) {
      return key.Blame(
          BadInput("the {} is given twice; write filters as in "
                   "count(player=1, template=archer)",
                   key.text));
    }
    RETURN_IF_ERROR(tally.Narrow(key.text, value, call.vocabulary));
  }
  return Term{
      Type::kNumber, call.name,
      [tally = std::move(tally)](Moment& moment) -> absl::StatusOr<Value> {
        ASSIGN_OR_RETURN(const v1::Scene* scene, moment.Scene());
        double count = 0;
        for (int row = 0; row < scene->entities().id_size(); ++row) {
          if (tally.Includes(scene->entities(), row)) ++count;
        }
        return Value(count);
      }};
}

}  // namespace

absl::StatusOr<Term> BindCount(const Call& call) {
  return CountOf(call, [](const v1::Template& /*value*/) { return true; });
}

absl::StatusOr<Term> BindUnits(const Call& call) {
  return CountOf(call, [](const v1::Template& value) {
    return value.kind() == v1::KIND_UNIT;
  });
}

absl::StatusOr<Term> BindArmy(const Call& call) {
  return CountOf(call, [](const v1::Template& value) {
    return value.kind() == v1::KIND_UNIT && !value.has_gathering();
  });
}

absl::StatusOr<Term> BindBuildings(const Call& call) {
  return CountOf(call, [](const v1::Template& value) {
    return value.kind() == v1::KIND_BUILDING;
  });
}

}  // namespace retake::query
