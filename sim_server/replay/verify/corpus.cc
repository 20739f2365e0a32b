#include "sim_server/replay/verify/corpus.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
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
// replay is kept, to be reported; a pipe is not, as reading it would hang.
absl::Status AddReplaysUnder(const fs::path& folder,
                             std::vector<fs::path>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      if (entry->is_symlink(ignored)) continue;
      RETURN_IF_ERROR(AddReplaysUnder(entry->path(), files));
    } else if (HasReplayName(entry->path()) && !entry->is_other(ignored)) {
      files.push_back(entry->path());
    }
  }
  return error ? CannotSearch(folder, error) : absl::OkStatus();
}

}  // namespace

bool HasReplayName(const fs::path& path) {
  return absl::EndsWithIgnoreCase(path.native(), ".retake");
}

absl::StatusOr<std::vector<fs::path>> FindReplays(
    std::span<const std::string> paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
      RETURN_IF_ERROR(AddReplaysUnder(path, files));
    } else if (error) {
      return CannotSearch(path, error);
    } else {
      files.emplace_back(path);
    }
  }
  if (files.empty()) {
    return NotFound("found no replays in {}; their names end in .retake",
                    Printable(fmt::format("{}", fmt::join(paths, ", "))));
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

absl::StatusOr<Shard> Shard::Parse(std::string_view text) {
  const size_t slash = text.find('/');
  Shard shard;
  if (slash == std::string_view::npos ||
      !absl::SimpleAtoi(std::string(text.substr(0, slash)), &shard.index) ||
      !absl::SimpleAtoi(std::string(text.substr(slash + 1)), &shard.count) ||
      shard.index >= shard.count) {
    return BadInput(
        "--shard takes I/N, where I counts from 0 and is less than N, such as "
        "0/4; not {}",
        Quoted(text));
  }
  return shard;
}

std::vector<fs::path> Shard::Select(std::span<const fs::path> files) const {
  std::vector<fs::path> selected;
  for (size_t i = index; i < files.size(); i += count) {
    selected.push_back(files[i]);
  }
  return selected;
}

}  // namespace retake
