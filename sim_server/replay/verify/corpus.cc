#include "sim_server/replay/verify/corpus.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "common/output_file.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

namespace fs = std::filesystem;

absl::Status CannotSearch(const fs::path& path, const std::error_code& error) {
  return BadInput("cannot read {}: {}", Printable(path.native()),
                  error.message());
}

// Links to folders are not followed, so there are no loops. A broken link to a
// file is kept, to be reported; a pipe is not, as reading it would hang.
absl::Status AddFilesUnder(const fs::path& folder, const std::string& suffix,
                           std::vector<fs::path>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      if (entry->is_symlink(ignored)) continue;
      RETURN_IF_ERROR(AddFilesUnder(entry->path(), suffix, files));
    } else if (absl::EndsWithIgnoreCase(entry->path().native(), suffix) &&
               !entry->is_other(ignored)) {
      files.push_back(entry->path());
    }
  }
  return error ? CannotSearch(folder, error) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> FindFilesEndingIn(
    std::span<const std::string> paths, const std::string& suffix) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
      RETURN_IF_ERROR(AddFilesUnder(path, suffix, files));
    } else if (error) {
      return CannotSearch(path, error);
    } else {
      files.emplace_back(path);
    }
  }
  std::ranges::sort(files);
  std::set<fs::path> seen;
  std::erase_if(files, [&seen](const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    return !seen.insert(error ? file : real).second;
  });
  return files;
}

absl::StatusOr<std::vector<fs::path>> FindReplays(
    std::span<const std::string> paths) {
  ASSIGN_OR_RETURN(auto files,
                   FindFilesEndingIn(paths, std::string(kReplayNameSuffix)));
  if (files.empty()) {
    return NotFound("found no replays in {}; their names end in .retake",
                    Printable(fmt::format("{}", fmt::join(paths, ", "))));
  }
  return files;
}

}  // namespace retake
