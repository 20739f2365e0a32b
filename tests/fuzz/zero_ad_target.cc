// 0 A.D.'s files. An input holds several, each after a line "==> PATH": the
// map, any game data, and last any terrain.

#include <map>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/export/export.h"
#include "editor_client/zero_ad/export/stock.h"
#include "editor_client/zero_ad/import.h"
#include "sim_server/game/validation.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"
#include "tests/support/temp_dir.h"

namespace retake::fuzz {
namespace {

using zero_ad::NamedFile;

constexpr const char* kFileMark = "\n==> ";
constexpr const char* kMapXml = "map.xml";
constexpr const char* kMapPmp = "map.pmp";

class Bundle final : public zero_ad::GameData {
 public:
  explicit Bundle(const std::string& input) {
    const std::vector<std::string> parts =
        absl::StrSplit('\n' + input, kFileMark, absl::SkipEmpty());
    for (const std::string& part : parts) {
      files_.insert(std::pair<std::string, std::string>(
          absl::StrSplit(part, absl::MaxSplits('\n', 1))));
    }
  }

  bool Has(const std::string& path) const override {
    return files_.contains(path);
  }

  absl::StatusOr<NamedFile> Read(const std::string& path) const override {
    if (!Has(path)) return NotFound("there is no {}", Quoted(path));
    return NamedFile{Printable(path), files_.at(path)};
  }

  std::vector<std::string> List(std::string_view folder) const override {
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : files_) {
      if (path.starts_with(folder)) paths.push_back(path);
    }
    return paths;
  }

 private:
  std::map<std::string, std::string> files_;
};

std::string PmpMark() { return fmt::format("{}{}\n", kFileMark, kMapPmp); }

std::vector<std::string> ZeroAdSeeds() {
  std::vector<std::string> seeds = ContentsOf("seeds/zero_ad");
  const TempDir folder;
  Need(zero_ad::ExportMap(VillageRevision()->ToScenario(),
                          {folder.path() / kMapXml, {}}),
       "the village exports");
  seeds.push_back(fmt::format(
      "==> {}\n{}{}{}", kMapXml, Need(ReadFile(folder.path() / kMapXml), "xml"),
      PmpMark(), Need(ReadFile(folder.path() / kMapPmp), "pmp")));
  return seeds;
}

std::string ZeroAdSample() {
  return absl::StrJoin(ContentsOf("seeds/zero_ad"), "");
}

void MutateZeroAd(std::string& input, Mutator& mutator) {
  const size_t mark = input.find(PmpMark());
  if (mark == std::string::npos) return mutator.Text(input);
  std::string texts = input.substr(0, mark);
  std::string pmp = input.substr(mark + PmpMark().size());
  constexpr size_t kSizeAt = 8;
  constexpr size_t kDataAt = 12;
  if (mutator.dice().OneIn(2)) {
    mutator.Text(texts);
  } else if (mutator.dice().OneIn(2)) {
    mutator.Overwrite(pmp);
  } else {
    mutator.Bytes(pmp);
    if (pmp.size() >= kDataAt) {
      const uint32_t size = pmp.size() - kDataAt;
      std::memcpy(&pmp[kSizeAt], &size, sizeof size);
    }
  }
  input = texts + PmpMark() + pmp;
}

void ExportAgain(const v1::Scenario& scenario) {
  const TempDir folder;
  const std::filesystem::path map = folder.path() / kMapXml;
  const auto exported = zero_ad::ExportMap(scenario, {map, {}});
  if (scenario.players().size() > zero_ad::kMaxMapPlayers) {
    return Need(!Accepted(exported), "0 A.D. gets no more players than it has");
  }
  Need(exported.status(), "an imported map exports");
  const v1::Scenario again =
      Need(zero_ad::ImportMap({map, {}}), "an exported map imports").scenario;
  Need(std::ranges::equal(again.terrain().heights(),
                          scenario.terrain().heights()),
       "the way back keeps the heights");
}

bool RunZeroAd(const std::string& input) {
  const Bundle bundle(input);
  if (!bundle.Has(kMapXml)) return false;
  zero_ad::MapFiles files = {"map", *bundle.Read(kMapXml), std::nullopt};
  if (bundle.Has(kMapPmp)) files.pmp = *bundle.Read(kMapPmp);
  const auto imported = zero_ad::ImportMapFiles(
      files, bundle.List("simulation/").empty() ? nullptr : &bundle);
  if (!Accepted(imported)) return false;
  for (const std::string& warning : imported->warnings) {
    NeedSame(Printable(warning), warning, "a warning is printable");
  }
  const v1::Scenario& scenario = imported->scenario;
  // One line of XML can ask for a million tiles.
  if (scenario.terrain().tiles() > 48) return true;
  Need(v1::Scenario().ParseFromString(scenario.SerializeAsString()),
       "a server can read an imported scenario");
  const RevisionPtr revision =
      Need(Admit(scenario, BoundedGame()), "an imported scenario is valid");
  const uint64_t turn = HashBytes(input) % 8;
  if (turn < 2) ExportAgain(scenario);
  if (turn == 2) ExerciseFile(*revision);
  if (turn == 3) {
    ExerciseWorld(*Need(BoundedGame().Init(revision, {}), "it starts"),
                  revision, 4);
  }
  return true;
}

}  // namespace

Target ZeroAdTarget() {
  return {"zero_ad", ZeroAdSeeds, ZeroAdSample, MutateZeroAd, RunZeroAd};
}

}  // namespace retake::fuzz
