#include "editor_client/zero_ad/template_conversion.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/built_in.h"
#include "editor_client/zero_ad/keywords.h"
#include "editor_client/zero_ad/template_economy.h"

namespace retake::zero_ad {
namespace {

struct ValueRange {
  double min;
  double max;
};

// What a scenario's validation allows.
constexpr ValueRange kHealthRange = {0.001, 1e6};
constexpr ValueRange kSpeedRange = {0, 100};
constexpr ValueRange kUnitRadiusRange = {0.1, 20};
constexpr ValueRange kSizeRange = {0, 200};
constexpr ValueRange kReachRange = {0, 500};
constexpr ValueRange kIntervalRange = {0.1, 3600};
constexpr ValueRange kPercentRange = {0, 100};
constexpr ValueRange kDamageRange = {0, 1e6};
constexpr ValueRange kMissileSpeedRange = {1, 1000};

constexpr double kDefaultRadius = 0.8;
constexpr size_t kMaxLookNameBytes = 200;

// "Grass soft" for "props/flora/grass_soft.xml".
std::string NameFromPath(const std::string& path) {
  std::string name = std::filesystem::path(path).stem().string();
  std::ranges::replace(name, '_', ' ');
  if (!name.empty()) name[0] = std::toupper(static_cast<uint8_t>(name[0]));
  return Printable(name.substr(0, kMaxLookNameBytes));
}

class TemplateConverter {
 public:
  TemplateConverter(const std::string& name, const TemplateNode& source,
                    Warnings& warnings)
      : name_(name), source_(source), warnings_(warnings) {}

  absl::StatusOr<v1::Template> Convert(const Clearances& clearances) {
    result_.set_kind(KindOf(source_));
    result_.mutable_look()->set_name(ShownName());
    result_.mutable_look()->set_model(Model());
    if (result_.kind() == v1::KIND_UNIT) {
      RETURN_IF_ERROR(SetMovement(clearances));
    } else {
      RETURN_IF_ERROR(SetFootprint());
    }
    if (result_.kind() != v1::KIND_FEATURE) {
      RETURN_IF_ERROR(SetDefence());
      RETURN_IF_ERROR(SetAttack());
    }
    RETURN_IF_ERROR(ConvertEconomy(name_, source_, result_, warnings_));
    return result_;
  }

 private:
  double Limited(double value, ValueRange range) {
    return WithinLimits(value, range.min, range.max, name_, warnings_);
  }

  absl::StatusOr<double> Read(std::string_view path, ValueRange range,
                              double fallback = 0) {
    ASSIGN_OR_RETURN(const double value, source_.Number(path, fallback));
    return Limited(value, range);
  }

  std::string ShownName() const {
    // Generic names of plants and minerals are as vague as "Tree". The specific
    // names of all else are in Latin or the owner's language.
    const bool specific =
        HasKeyword(name_, "gaia") && !HasKeyword(name_, "fauna");
    std::string shown = specific ? source_.Text("Identity/SpecificName") : "";
    if (shown.empty()) shown = source_.Text("Identity/GenericName");
    return shown.empty() ? NameFromPath(name_)
                         : Printable(shown.substr(0, kMaxLookNameBytes));
  }

  std::string Model() const {
    if (result_.kind() == v1::KIND_FEATURE) {
      // A shrine that cannot be destroyed still looks like a building.
      const std::optional<v1::Kind> kind = GuessKind(name_);
      return kind ? std::string(NearestBuiltIn(*kind, name_))
                  : MarkerTemplate().look().model();
    }
    // A hero's name does not say how the hero fights.
    const std::string classes = result_.kind() == v1::KIND_UNIT
                                    ? source_.Text("Identity/VisibleClasses")
                                    : "";
    return std::string(NearestBuiltIn(result_.kind(), name_ + " " + classes));
  }

  absl::Status SetMovement(const Clearances& clearances) {
    const bool flies = !source_.Has("UnitMotion");
    ASSIGN_OR_RETURN(
        const double speed,
        Read(flies ? "UnitMotionFlying/MaxSpeed" : "UnitMotion/WalkSpeed",
             kSpeedRange));
    result_.set_speed(speed);
    // A unit's Footprint is only its selection ring, twice its real size.
    const auto clearance =
        clearances.find(source_.Text("UnitMotion/PassabilityClass"));
    result_.set_radius(Limited(
        clearance != clearances.end() ? clearance->second : kDefaultRadius,
        kUnitRadiusRange));
    return absl::OkStatus();
  }

  absl::Status SetFootprint() {
    // An animal would have walked out of the way.
    if (source_.Has("UnitMotion")) {
      result_.set_passable(true);
      result_.set_radius(kDefaultRadius);
      return absl::OkStatus();
    }
    // Gates open for their owners, and Retake has no doors.
    result_.set_passable(source_.Text("Obstruction/BlockMovement") != "true" ||
                         source_.Text("Obstruction/Active") == "false" ||
                         source_.Has("Gate"));
    // Shoals of fish and unseen no-build zones would be drawn as wide as the
    // area that they cover.
    const bool unseen =
        source_.Text("VisualActor/VisibleInAtlasOnly") == "true";
    if (result_.passable() && (unseen || source_.Has("Obstruction/Unit"))) {
      result_.set_radius(kDefaultRadius);
      return absl::OkStatus();
    }
    const TemplateNode* box = source_.Find("Obstruction/Static");
    if (box == nullptr) box = source_.Find("Footprint/Square");
    if (box == nullptr) {
      ASSIGN_OR_RETURN(const double radius, Read("Footprint/Circle/@radius",
                                                 kSizeRange, kDefaultRadius));
      result_.set_radius(radius);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const double width, box->Number("@width"));
    ASSIGN_OR_RETURN(const double depth, box->Number("@depth"));
    // Obstructions can only be boxes, even those of round things.
    const bool round = width == depth && source_.Has("Footprint/Circle");
    if (round || std::min(width, depth) < 0.001) {
      result_.set_radius(Limited(std::max(width, depth) / 2, kSizeRange));
    } else {
      result_.set_width(Limited(width, kSizeRange));
      result_.set_depth(Limited(depth, kSizeRange));
    }
    return absl::OkStatus();
  }

  absl::Status SetDefence() {
    ASSIGN_OR_RETURN(const double health, Read("Health/Max", kHealthRange));
    ASSIGN_OR_RETURN(const double sight, Read("Vision/Range", kReachRange));
    result_.set_health(health);
    result_.set_sight(sight);
    // Retake has one armour value. Crush is left out: only siege deals it.
    ASSIGN_OR_RETURN(const double hack,
                     source_.Number("Resistance/Entity/Damage/Hack"));
    ASSIGN_OR_RETURN(const double pierce,
                     source_.Number("Resistance/Entity/Damage/Pierce"));
    const double share =
        std::pow(kSharePerResistanceLevel, (hack + pierce) / 2);
    result_.set_armour(RoundTo(Limited(100 * (1 - share), kPercentRange), 10));
    return absl::OkStatus();
  }

  // The sum of every type of damage, and of all the arrows of a volley.
  absl::StatusOr<double> DamageOf(const TemplateNode& weapon) const {
    const TemplateNode* types = weapon.Find("Damage");
    if (types == nullptr) return 0;
    double damage = 0;
    for (const auto& [type, node] : types->children) {
      ASSIGN_OR_RETURN(const double part, types->Number(type));
      damage += part;
    }
    ASSIGN_OR_RETURN(const double arrows,
                     source_.Number("BuildingAI/DefaultArrowCount", 1));
    return arrows > 0 ? damage * arrows : 0;
  }

  absl::Status SetAttack() {
    const TemplateNode* ranged = source_.Find("Attack/Ranged");
    const TemplateNode* weapon =
        ranged != nullptr ? ranged : source_.Find("Attack/Melee");
    if (weapon == nullptr) return absl::OkStatus();
    ASSIGN_OR_RETURN(const double damage, DamageOf(*weapon));
    if (damage <= 0) return absl::OkStatus();
    ASSIGN_OR_RETURN(const double range, weapon->Number("MaxRange"));
    ASSIGN_OR_RETURN(const double repeat_ms,
                     weapon->Number("RepeatTime", 1000));
    v1::Attack& attack = *result_.mutable_attack();
    attack.set_damage(Limited(damage, kDamageRange));
    attack.set_range(Limited(range, kReachRange));
    attack.set_interval(Limited(repeat_ms / 1000, kIntervalRange));
    if (weapon->Has("Projectile/Speed")) {
      ASSIGN_OR_RETURN(const double speed, weapon->Number("Projectile/Speed"));
      attack.set_projectile_speed(Limited(speed, kMissileSpeedRange));
    }
    return absl::OkStatus();
  }

  const std::string& name_;
  const TemplateNode& source_;
  Warnings& warnings_;
  v1::Template result_;
};

}  // namespace

absl::StatusOr<Clearances> ReadClearances(const GameData& game_data) {
  const std::string path = "simulation/data/pathfinder.xml";
  Clearances clearances;
  if (!game_data.Has(path)) return clearances;
  ASSIGN_OR_RETURN(const NamedFile file, game_data.Read(path));
  ASSIGN_OR_RETURN(const auto xml, XmlFile::Parse(file, "Pathfinder"));
  for (const pugi::xml_node passability :
       xml->root().child("PassabilityClasses").children()) {
    const pugi::xml_node clearance = passability.child("Clearance");
    if (clearance.empty()) continue;
    ASSIGN_OR_RETURN(clearances[passability.name()],
                     xml->Number(clearance, nullptr));
  }
  return clearances;
}

v1::Kind KindOf(const TemplateNode& resolved) {
  if (!resolved.Has("Health/Max")) return v1::KIND_FEATURE;
  if (!resolved.Has("UnitMotion") && !resolved.Has("UnitMotionFlying")) {
    return v1::KIND_BUILDING;
  }
  // Nothing can be gathered from a unit, so game and livestock are features.
  return resolved.Has("ResourceSupply") ? v1::KIND_FEATURE : v1::KIND_UNIT;
}

absl::StatusOr<v1::Template> ConvertTemplate(const std::string& name,
                                             const TemplateNode& resolved,
                                             const Clearances& clearances,
                                             Warnings& warnings) {
  return TemplateConverter(name, resolved, warnings).Convert(clearances);
}

v1::Template ConvertActor(const std::string& name) {
  v1::Template decoration;
  decoration.set_kind(v1::KIND_DECORATION);
  decoration.set_radius(kDefaultRadius);
  decoration.mutable_look()->set_name(
      NameFromPath(name.substr(name.rfind('|') + 1)));
  decoration.mutable_look()->set_model(
      std::string(NearestBuiltIn(v1::KIND_DECORATION, name)));
  return decoration;
}

}  // namespace retake::zero_ad
