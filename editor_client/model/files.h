#ifndef EDITOR_CLIENT_MODEL_FILES_H_
#define EDITOR_CLIENT_MODEL_FILES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "editor_client/model/editor.h"

// Opening and saving. Files are read and written off the window's thread.
namespace retake::model {

// What a session can start from.
struct Source {
  enum class Kind {
    kBlank,
    kExample,
    // A scenario, a replay, or a 0 A.D. map's .xml or .pmp.
    kFile,
    // A path inside 0 A.D.'s installed data.
    kShippedMap,
  };

  Kind kind;
  std::string name = {};
  uint32_t tiles = 0;
  uint32_t players = 0;
  // For a replay.
  v1::OpenRequest::Joining joining = v1::OpenRequest::JOINING_IF_SAME_SCENARIO;
};

// Without `force`, unsaved work makes it fail, and the error's detail says so.
void Open(Editor& editor, Source source, bool force, Remote::Done done);

enum class SaveKind { kScenario, kRescueCopy, kReplay, kSavedGame };
// A take that is not wholly valid fails with kFailedPrecondition, unless it may
// be re-simulated.
void Save(Editor& editor, SaveKind kind, std::filesystem::path path,
          bool resimulate, Remote::Done done);

// Writes the scenario as a 0 A.D. map, and remarks on what was left out.
void ExportZeroAdMap(Editor& editor, const std::filesystem::path& path);

// The maps of an installed 0 A.D. It reads the disk.
absl::StatusOr<std::vector<std::string>> ListShippedMaps();

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FILES_H_
