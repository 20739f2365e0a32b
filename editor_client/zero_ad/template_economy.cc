#include "editor_client/zero_ad/template_economy.h"

#include <algorithm>

#include "common/status.h"
#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/names.h"
#include "editor_client/zero_ad/resources.h"

namespace retake::zero_ad {
namespace {

class EconomyConverter {
 public:
  EconomyConverter(const std::string& name, const TemplateNode& source,
                   v1::Template& result, Warnings& warnings)
      : name_(name), source_(source), result_(result), warnings_(warnings) {}

  absl::Status SetCost() {
    for (const ResourceFields& resource : kResources) {
      ASSIGN_OR_RETURN(
          const double amount,
          Read(fmt::format("Cost/Resources/{}", resource.name), kMostAmount));
      if (amount <= 0) continue;
      (result_.mutable_cost()->*resource.set_amount)(std::lround(amount));
    }
    ASSIGN_OR_RETURN(const double time, Read("Cost/BuildTime", kMostSeconds));
    ASSIGN_OR_RETURN(const double places, Read("Cost/Population", 1000));
    ASSIGN_OR_RETURN(const double housing, Read("Population/Bonus", 1000));
    result_.set_build_time(time);
    result_.set_population(std::lround(places));
    result_.set_housing(std::lround(housing));
    return absl::OkStatus();
  }

  absl::Status SetGathering() {
    ASSIGN_OR_RETURN(const double speed,
                     source_.Number("ResourceGatherer/BaseSpeed", 1));
    for (const ResourceFields& resource : kResources) {
      const std::string path = GatherRatePath(source_, resource.name);
      if (path.empty()) continue;
      ASSIGN_OR_RETURN(const double rate, source_.Number(path));
      ASSIGN_OR_RETURN(
          const double capacity,
          Read(fmt::format("ResourceGatherer/Capacities/{}", resource.name),
               10000));
      v1::Gathering& gathering = *result_.mutable_gathering();
      (gathering.*resource.set_rate)(Limited(rate * speed, 1000));
      if (gathering.capacity() == 0) {
        gathering.set_capacity(std::max(1L, std::lround(capacity)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status SetSupply() {
    const std::string type = source_.Text("ResourceSupply/Type");
    const auto* const resource = std::ranges::find(
        kResources, type.substr(0, type.find('.')), &ResourceFields::name);
    if (resource == kResources.end()) return absl::OkStatus();
    if (source_.Text("ResourceSupply/Max") != "Infinity") {
      ASSIGN_OR_RETURN(const double amount, Read("ResourceSupply/Max", 1e6));
      // To Retake, an amount of 0 is endless.
      if (amount < 1) return absl::OkStatus();
      result_.mutable_supply()->set_amount(std::lround(amount));
    }
    result_.mutable_supply()->set_resource(resource->resource);
    return absl::OkStatus();
  }

  void SetStores() {
    const auto types = WordsOf(source_.Text("ResourceDropsite/Types"));
    for (const ResourceFields& resource : kResources) {
      if (std::ranges::count(types, resource.name) == 0) continue;
      result_.add_stores(resource.resource);
    }
  }

 private:
  double Limited(double value, double most) {
    return WithinLimits(value, 0, most, name_, warnings_);
  }

  absl::StatusOr<double> Read(std::string_view path, double most) {
    ASSIGN_OR_RETURN(const double value, source_.Number(path));
    return Limited(value, most);
  }

  const std::string& name_;
  const TemplateNode& source_;
  v1::Template& result_;
  Warnings& warnings_;
};

bool StartsFights(const std::set<std::string>& classes) {
  return std::ranges::any_of(
      std::array{"Soldier", "Champion", "Hero", "Siege", "Warship", "Dog"},
      [&](const char* name) { return classes.contains(name); });
}

}  // namespace

double WithinLimits(double value, double least, double most,
                    const std::string& name, Warnings& warnings) {
  const double limited = std::clamp(value, least, most);
  if (limited != value) {
    warnings.Add("Template values brought within Retake's limits", name);
  }
  return RoundTo(limited, 1000);
}

std::set<std::string> ClassesOf(const TemplateNode& resolved) {
  std::set<std::string> classes;
  for (const char* path :
       {"Identity/Classes", "Identity/VisibleClasses", "Identity/Rank"}) {
    for (const std::string& word : WordsOf(resolved.Text(path))) {
      classes.insert(word);
    }
  }
  return classes;
}

std::string GatherRatePath(const TemplateNode& resolved,
                           std::string_view resource) {
  // Most food comes from fields. Meat is not listed: at a hunter's rate,
  // cavalry would be by far the best farmers.
  for (const char* source :
       {"grain", "rice", "fruit", "fish", "tree", "rock", "ore"}) {
    std::string path =
        fmt::format("ResourceGatherer/Rates/{}.{}", resource, source);
    if (resolved.Has(path)) return path;
  }
  return "";
}

absl::Status ConvertEconomy(const std::string& name,
                            const TemplateNode& resolved, v1::Template& result,
                            Warnings& warnings) {
  const std::set<std::string> classes = ClassesOf(resolved);
  for (const std::string& word : classes) result.add_classes(ClassName(word));
  EconomyConverter converter(name, resolved, result, warnings);
  if (result.kind() == v1::KIND_UNIT) {
    if (result.has_attack()) {
      result.mutable_attack()->set_defensive(!StartsFights(classes));
    }
    RETURN_IF_ERROR(converter.SetGathering());
  } else {
    RETURN_IF_ERROR(converter.SetSupply());
  }
  if (result.kind() == v1::KIND_BUILDING) converter.SetStores();
  return result.kind() == v1::KIND_FEATURE ? absl::OkStatus()
                                           : converter.SetCost();
}

}  // namespace retake::zero_ad
