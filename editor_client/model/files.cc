#include "editor_client/model/files.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "common/files.h"
#include "common/scenario_file.h"
#include "common/text.h"
#include "editor_client/zero_ad/export/export.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/import.h"

namespace retake::model {
namespace {

std::optional<std::filesystem::path> InstalledGameData() {
  for (const char* folder : {"/usr/share/games/0ad", "/usr/share/0ad/data"}) {
    const auto zip = std::filesystem::path(folder) / "mods/public/public.zip";
    if (std::error_code error; std::filesystem::exists(zip, error)) return zip;
  }
  return std::nullopt;
}

absl::StatusOr<v1::OpenRequest> RequestFor(const Source& source,
                                           std::vector<std::string>& warnings) {
  v1::OpenRequest request;
  if (source.kind == Source::Kind::kBlank) {
    request.mutable_blank()->set_tiles(source.tiles);
    request.mutable_blank()->set_players(source.players);
    return request;
  }
  if (source.kind == Source::Kind::kExample) {
    request.set_example(source.name);
    return request;
  }
  std::filesystem::path path = source.name;
  request.set_file_name(Printable(path.filename().string()));
  const std::string ending = absl::AsciiStrToLower(path.extension().string());
  if (ending != ".xml" && ending != ".pmp") {
    ASSIGN_OR_RETURN(*request.mutable_content(), ReadFile(path));
    return request;
  }
  if (ending == ".pmp") path.replace_extension(".xml");
  ASSIGN_OR_RETURN(zero_ad::Import imported,
                   zero_ad::ImportMap({path.string(), InstalledGameData()}));
  warnings = std::move(imported.warnings);
  request.set_content(SerializeScenario(imported.scenario));
  return request;
}

absl::StatusOr<client::IncomingFile> Download(const client::Client& server,
                                              SaveKind kind, bool resimulate) {
  if (kind == SaveKind::kReplay) return server.Export(resimulate);
  return kind == SaveKind::kSavedGame ? server.SaveGame(resimulate)
                                      : server.Save();
}

// Ends a remark. Empty if there are none.
std::string WithWarnings(const std::vector<std::string>& warnings) {
  if (warnings.empty()) return "";
  // The editor has no such option, and finds 0 A.D. by itself.
  return fmt::format(
      ", with {}:\n{}", Counted(warnings.size(), "warning", "warnings"),
      absl::StrReplaceAll(fmt::to_string(fmt::join(warnings, "\n")),
                          {{"--game-data", "installing 0 A.D."}}));
}

}  // namespace

void Open(Editor& editor, Source source, bool force, Remote::Done done) {
  editor.interrupted.Emit();
  const auto warnings = std::make_shared<std::vector<std::string>>();
  editor.remote.Work(
      "opening",
      [source = std::move(source), force, warnings](
          const client::Client& server,
          const client::OnProgress& /*progress*/) -> absl::Status {
        ASSIGN_OR_RETURN(v1::OpenRequest request,
                         RequestFor(source, *warnings));
        request.set_force(force);
        request.set_joining(source.joining);
        return server.Open(std::move(request)).status();
      },
      [&editor, warnings, done = std::move(done)](const absl::Status& status) {
        editor.LookForSession();
        if (status.ok() && !warnings->empty()) {
          editor.remarked.Emit("imported" + WithWarnings(*warnings));
        }
        done(status);
      });
}

void Save(Editor& editor, SaveKind kind, std::filesystem::path path,
          bool resimulate, Remote::Done done) {
  editor.FinishTyping();
  const auto save = [kind, path = std::move(path),
                     resimulate](const client::Client& server) -> absl::Status {
    ASSIGN_OR_RETURN(const auto file, Download(server, kind, resimulate));
    if (kind != SaveKind::kRescueCopy) return server.Keep(file, path);
    return WriteFile(path, file.content);
  };
  // Saving the scenario must not have to wait for long work.
  if (!resimulate) return editor.remote.Send(save, std::move(done));
  editor.remote.Work(
      "exporting",
      [save](const client::Client& server, const client::OnProgress&) {
        return save(server);
      },
      std::move(done));
}

void ExportZeroAdMap(Editor& editor, const std::filesystem::path& path) {
  editor.FinishTyping();
  const auto exported = std::make_shared<zero_ad::Export>();
  editor.remote.Work(
      "exporting",
      [path, exported](const client::Client& server,
                       const client::OnProgress& /*progress*/) -> absl::Status {
        ASSIGN_OR_RETURN(const auto file, server.Save());
        ASSIGN_OR_RETURN(const auto scenario, ParseScenario(file.content));
        ASSIGN_OR_RETURN(*exported, zero_ad::ExportMap(
                                        scenario, {path, InstalledGameData()}));
        return absl::OkStatus();
      },
      [&editor, path, exported](const absl::Status& status) {
        if (!status.ok()) return editor.remote.failed.Emit(status);
        editor.remarked.Emit("exported to " + Printable(path.string()) +
                             WithWarnings(exported->warnings));
      });
}

absl::StatusOr<std::vector<std::string>> ListShippedMaps() {
  const std::optional<std::filesystem::path> zip = InstalledGameData();
  if (!zip) {
    return NotFound("0 A.D. is not installed; open a map's .xml file instead");
  }
  ASSIGN_OR_RETURN(const auto data, zero_ad::GameData::Open(*zip));
  std::vector<std::string> maps;
  for (const char* folder :
       {"maps/scenarios/", "maps/skirmishes/", "maps/tutorials/"}) {
    for (std::string& path : data->List(folder)) {
      if (path.ends_with(".xml")) maps.push_back(std::move(path));
    }
  }
  std::ranges::sort(maps);
  return maps;
}

}  // namespace retake::model
