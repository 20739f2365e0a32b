#include "tests/zero_ad/export_fixture.h"

#include "common/files.h"
#include "common/ids.h"
#include "common/scenario_file.h"
#include "editor_client/zero_ad/entities.h"

namespace retake::zero_ad {

void ExportFixture::ImportFiles(const std::string& body, const Files& more) {
  Files files = more;
  files["in.xml"] = MapXml(body);
  scenario_ = Must(ImportMap({Write(files) / "in.xml", game_data_})).scenario;
}

absl::StatusOr<Export> ExportFixture::TryExport() const {
  // Through the file's text, as on the command line.
  return ExportMap(Must(ParseScenario(SerializeScenario(scenario_))),
                   {out_, game_data_});
}

void ExportFixture::ExportAndRead() {
  exported_ = Must(TryExport());
  pmp_ = Must(ReadFile(exported_.pmp));
  ASSERT_TRUE(map_.load_file(out_.c_str()));
  settings_ = nlohmann::json::parse(Text("//ScriptSettings"));
}

std::string ExportFixture::Text(const std::string& xpath) const {
  return pugi::xpath_query(xpath.c_str()).evaluate_string(map_);
}

v1::Entity& ExportFixture::Imported(uint32_t uid) {
  return scenario_.mutable_entities()->at(ImportedUuid(scenario_, uid));
}

void ExportFixture::Remove(uint32_t uid) {
  scenario_.mutable_entities()->erase(ImportedUuid(scenario_, uid));
}

v1::Entity& ExportFixture::Add(const std::string& name, uint32_t player) {
  const int x = ++added_;
  v1::Entity& entity =
      (*scenario_.mutable_entities())[UuidFromName(std::to_string(x))];
  entity.set_template_(name);
  entity.set_player(player);
  entity.set_x(x);
  entity.set_z(30);
  return entity;
}

std::string ExportFixture::TemplateOf(const v1::Entity& added) const {
  return Text(fmt::format("//Entity[Position/@x={}][Position/@z=30]/Template",
                          added.x()));
}

}  // namespace retake::zero_ad
