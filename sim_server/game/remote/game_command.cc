#include "sim_server/game/remote/game_command.h"

#include <cstdlib>
#include <filesystem>
#include <iomanip>
#include <sstream>
#include <utility>

#include "absl/strings/str_split.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/ids.h"

namespace retake {
namespace {

namespace fs = std::filesystem;

// The file that a word names here or on the PATH, or else nothing.
fs::path FileNamedBy(const std::string& word) {
  std::error_code absent;
  if (fs::is_regular_file(word, absent)) return word;
  const char* folders = std::getenv("PATH");
  if (folders == nullptr) return {};
  for (const auto folder : absl::StrSplit(folders, ':')) {
    fs::path file = fs::path(std::string(folder)) / word;
    if (fs::is_regular_file(file, absent)) return file;
  }
  return {};
}

uint64_t DigestOfFile(const fs::path& file) {
  if (const auto bytes = ReadFile(file); bytes.ok()) return HashBytes(*bytes);
  std::error_code ignored;
  return fs::last_write_time(file, ignored).time_since_epoch().count();
}

}  // namespace

std::string DigestOfNamedFiles(const std::string& command) {
  uint64_t digest = HashBytes(command);
  std::istringstream words(command);
  bool written_to = false;
  for (std::string word; words >> std::ws;) {
    const char quote = words.peek() == '\'' ? '\'' : '"';
    if (!(words >> std::quoted(word, quote))) break;
    if (std::exchange(written_to, word.ends_with('>'))) continue;
    const fs::path file = FileNamedBy(word.substr(word.find('=') + 1));
    if (!file.empty()) digest = HashCombine(digest, DigestOfFile(file));
  }
  return Hex(digest);
}

}  // namespace retake
