#include "tests/zero_ad/fixtures.h"

#include <fmt/format.h>
#include <zip.h>

#include <fstream>
#include <stdexcept>

#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"

namespace retake::zero_ad {
namespace {

void AppendBytes(std::string& bytes, uint32_t value, int count) {
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
}

}  // namespace

PmpFixture::PmpFixture(uint32_t patches_a_side)
    : patches(patches_a_side),
      heights((16 * patches + 1) * (16 * patches + 1)),
      tiles(256 * patches * patches) {}

std::string PmpFixture::Bytes() const {
  std::string data;
  AppendBytes(data, patches, 4);
  for (const uint16_t height : heights) AppendBytes(data, height, 2);
  AppendBytes(data, textures.size(), 4);
  for (const std::string& name : textures) {
    AppendBytes(data, name.size(), 4);
    data += name;
  }
  for (const Tile& tile : tiles) {
    AppendBytes(data, tile.texture, 2);
    AppendBytes(data, tile.second, 2);
    AppendBytes(data, tile.priority, 4);
  }
  std::string header = "PSMP";
  AppendBytes(header, 7, 4);
  AppendBytes(header, data.size(), 4);
  return header + data;
}

std::string MapXml(const std::string& body) {
  return fmt::format(
      "<Scenario version='7'>\n"
      "<Terrain patches='1' texture='dry_sand' priority='0' height='920'/>\n"
      "{}\n</Scenario>\n",
      body);
}

std::string SettingsXml(const std::string& json) {
  return fmt::format("<ScriptSettings><![CDATA[{}]]></ScriptSettings>", json);
}

std::string EntitiesXml(const std::vector<std::string>& items) {
  std::string xml = "<Entities>";
  for (size_t i = 0; i < items.size(); ++i) {
    xml += fmt::format("<Entity uid='{}'>{}</Entity>\n", i + 1, items[i]);
  }
  return xml + "</Entities>";
}

std::string Placed(const std::string& name, int player) {
  return fmt::format(
      "<Template>{}</Template><Player>{}</Player><Position x='8' z='12'/>",
      name, player);
}

std::filesystem::path Workshop::Write(const Files& files,
                                      const std::string& folder) const {
  std::filesystem::path root = folder_.path() / folder;
  for (const auto& [path, bytes] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path, std::ios::binary) << bytes;
  }
  return root;
}

std::filesystem::path Workshop::WriteZip(const Files& files) const {
  std::filesystem::path path = folder_.path() / "public.zip";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_file_add(archive, name.c_str(),
                 zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  }
  if (zip_close(archive) != 0) throw std::runtime_error("cannot write a zip");
  return path;
}

absl::StatusOr<Import> Workshop::ImportXml(const std::string& xml) const {
  return ImportMap({Write({{"flat.xml", xml}}) / "flat.xml", {}});
}

absl::StatusOr<Import> Workshop::ImportPmp(const std::string& pmp) const {
  const Files files = {{"hills.xml", MapXml("")}, {"hills.pmp", pmp}};
  return ImportMap({Write(files) / "hills.xml", {}});
}

absl::StatusOr<Import> Workshop::ImportWithData(const std::string& body,
                                                const Files& game_data) const {
  return ImportMap({Write({{"flat.xml", MapXml(body)}}) / "flat.xml",
                    Write(game_data, "data")});
}

const v1::Entity& WithUid(const v1::Scenario& scenario, uint32_t uid) {
  for (const auto* objects : {&scenario.entities(), &scenario.nonentities()}) {
    for (const auto& [uuid, entity] : *objects) {
      if (entity.zero_ad().uid() == uid) return entity;
    }
  }
  throw std::runtime_error(fmt::format("no object has uid {}", uid));
}

absl::Status Admitted(const v1::Scenario& scenario) {
  return Admit(scenario, *rts::MakeGame()).status();
}

Files::value_type TemplateFile(const std::string& name,
                               const std::string& attributes,
                               const std::string& content) {
  return {fmt::format("simulation/templates/{}.xml", name),
          fmt::format("<Entity {}>\n{}</Entity>", attributes, content)};
}

}  // namespace retake::zero_ad
