#include "editor_client/zero_ad/sections.h"

#include <algorithm>
#include <array>

#include "common/status.h"

namespace retake::zero_ad {
namespace {

constexpr int64_t kMapVersion = 7;
constexpr std::array<std::string_view, 6> kReadElsewhere = {
    "Terrain", "Environment", "Camera", "ScriptSettings", "Entities", "Paths"};

void WarnOfUnread(const XmlFile& map, pugi::xml_node section,
                  Warnings& warnings) {
  const std::string_view name = section.name();
  if (name == "Script") {
    if (TextOf(section).empty()) return;
    warnings.AddInFull("Inline scripts that do not run, so make no entities",
                       fmt::format("<Script> at line {}", map.LineOf(section)));
  } else if (!section.first_child().empty() ||
             !section.first_attribute().empty()) {
    warnings.Add("Unknown elements that are only kept for export", name);
  }
}

}  // namespace

absl::Status KeepSections(const XmlFile& map, v1::ZeroAdMap& kept,
                          Warnings& warnings) {
  ASSIGN_OR_RETURN(const int64_t version,
                   map.Integer(map.root(), "version", 0, INT32_MAX));
  kept.set_version(version);
  if (version != kMapVersion) {
    warnings.Add("Files in another version of the format, read as version 7",
                 fmt::format("version {}", version));
  }
  for (const pugi::xml_node section : map.root().children()) {
    const std::string_view name = section.name();
    if (std::ranges::count(kReadElsewhere, name) == 0) {
      WarnOfUnread(map, section, warnings);
    } else if (const pugi::xml_node again =
                   section.next_sibling(section.name())) {
      return map.Error(again, fmt::format("there is a second <{}>", name));
    }
    if (name == "Entities") {
      kept.add_sections("<Entities/>");
    } else {
      ASSIGN_OR_RETURN(*kept.add_sections(), map.Serialize(section));
    }
  }
  return absl::OkStatus();
}

}  // namespace retake::zero_ad
