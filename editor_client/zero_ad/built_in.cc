#include "editor_client/zero_ad/built_in.h"

#include "editor_client/zero_ad/keywords.h"

namespace retake::zero_ad {
namespace {

using BuiltInRule = KeywordRule<std::string_view>;

// Structures for which even the built-in wall is too big, or lies crosswise.
constexpr std::string_view kProps = "fence column bench table obelisk pillar";

constexpr KeywordRule<v1::Kind> kKindRules[] = {
    {kProps, v1::KIND_FEATURE},
    {"structures", v1::KIND_BUILDING},
    {"units", v1::KIND_UNIT},
    // Animals too: they are there to be eaten, and no built-in unit is.
    {"gaia", v1::KIND_FEATURE},
    {"army", v1::KIND_UNIT},
    {"campaigns", v1::KIND_BUILDING},
};

constexpr BuiltInRule kUnitRules[] = {
    {"support fauna fishing merchant catafalque", "worker"},
    {"cavalry chariot elephant dog", "cavalry"},
    {"ram", "spearman"},
    {"archer javelin slinger crossbow skirmisher ranged siege ship", "archer"},
};

constexpr BuiltInRule kBuildingRules[] = {
    {kProps, "wall"},
    {"wall palisade colonnade", "wall"},
    {"tower outpost", "tower"},
    {"civil colony fortress wonder palace city", "town_centre"},
    {"storehouse warehouse farmstead corral market dock trading rotarymill",
     "storehouse"},
    {"field", "farm"},
    {"barracks stable range arsenal forge embassy camp gymnasium syssiton "
     "academy temple",
     "barracks"},
};

constexpr BuiltInRule kFeatureRules[] = {
    {kProps, "boulder"},
    {"apple banana date", "tree"},
    {"fruit berry fauna fish food", "berry_bush"},
    {"tree wood", "tree"},
    {"ore metal golden", "metal_mine"},
    {"ruins", "boulder"},
    {"rock stone", "stone_mine"},
};

constexpr BuiltInRule kDecorationRules[] = {
    {"flower lillies", "flowers"},
    {"grass reeds cattails papyrus particle", "grass"},
    {"flora bush tree", "bush"},
};

}  // namespace

bool IsActor(std::string_view name) { return name.starts_with("actor|"); }

std::optional<v1::Kind> GuessKind(std::string_view name) {
  if (IsActor(name)) return v1::KIND_DECORATION;
  return FirstMatch<v1::Kind>(kKindRules, name);
}

std::string_view NearestBuiltIn(v1::Kind kind, std::string_view description) {
  const auto match = [&](std::span<const BuiltInRule> rules) {
    return FirstMatch(rules, description);
  };
  switch (kind) {
    case v1::KIND_UNIT:
      return match(kUnitRules).value_or("spearman");
    case v1::KIND_BUILDING:
      return match(kBuildingRules).value_or("house");
    case v1::KIND_FEATURE:
      return match(kFeatureRules).value_or("boulder");
    default:
      return match(kDecorationRules).value_or("stones");
  }
}

v1::Template MarkerTemplate() {
  v1::Template marker;
  marker.mutable_look()->set_name("Marker");
  marker.mutable_look()->set_model("stones");
  marker.set_kind(v1::KIND_FEATURE);
  marker.set_radius(0.5);
  marker.set_passable(true);
  return marker;
}

}  // namespace retake::zero_ad
