#include "editor_client/zero_ad/export/draft.h"

#include <filesystem>

#include "common/status.h"
#include "editor_client/zero_ad/cinematics.h"
#include "editor_client/zero_ad/environment.h"
#include "editor_client/zero_ad/import.h"
#include "editor_client/zero_ad/settings.h"

namespace retake::zero_ad {
namespace {

// All that 0 A.D.'s schema requires. The camera looks north at the middle.
std::string PlainMap(uint32_t tiles) {
  return fmt::format(R"(<Scenario version="7">
<Environment>
  <SkySet>cumulus</SkySet>
  <SunColor r="1" g="1" b="1"/>
  <SunElevation angle="0.5"/>
  <SunRotation angle="0"/>
  <AmbientColor r="0.4" g="0.4" b="0.4"/>
  <Water><WaterBody>
    <Type>lake</Type>
    <Color r="0.2" g="0.36" b="0.46"/>
    <Tint r="0.3" g="0.5" b="0.5"/>
    <Height>0</Height>
    <Waviness>2</Waviness>
    <Murkiness>0.8</Murkiness>
  </WaterBody></Water>
</Environment>
<Camera>
  <Position x="{}" y="120" z="{}"/>
  <Rotation angle="0"/>
  <Declination angle="0.6"/>
</Camera>
<ScriptSettings><![CDATA[{{"CircularMap": false, "Description": "",
  "Keywords": [], "Name": "Untitled", "VictoryConditions": []}}]]></ScriptSettings>
<Entities/>
<Paths/>
</Scenario>)",
                     int64_t{tiles} * 2, int64_t{tiles} * 2 - 170);
}

std::string StartingXml(const v1::Scenario& scenario) {
  const v1::ZeroAdMap& kept = scenario.zero_ad();
  if (kept.sections().empty()) return PlainMap(scenario.terrain().tiles());
  return fmt::format("<Scenario version=\"{}\">{}</Scenario>", kept.version(),
                     fmt::join(kept.sections(), "\n"));
}

}  // namespace

absl::StatusOr<Draft> StartDraft(const v1::Scenario& scenario) {
  ASSIGN_OR_RETURN(auto xml, XmlFile::Parse({"the scenario's zero_ad.sections",
                                             StartingXml(scenario)},
                                            "Scenario"));
  const std::filesystem::path imported = scenario.zero_ad().file_name();
  ASSIGN_OR_RETURN(v1::Scenario unedited,
                   StartScenario(imported.stem().string()));
  Warnings told_at_import;
  RETURN_IF_ERROR(ImportEnvironment(*xml, unedited, told_at_import));
  RETURN_IF_ERROR(ImportSettings(*xml, unedited, told_at_import).status());
  RETURN_IF_ERROR(ImportCinematics(*xml, unedited, told_at_import));
  return Draft{scenario, std::move(xml), std::move(unedited), {}};
}

}  // namespace retake::zero_ad
