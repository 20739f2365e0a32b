#include "editor_client/client/game_key.h"

#include <filesystem>
#include <iomanip>
#include <sstream>

#include "common/hash.h"
#include "common/ids.h"

namespace retake::client {

std::string GameKey(const std::string& command) {
  namespace fs = std::filesystem;
  constexpr size_t kDigits = 10;
  std::error_code ignored;
  std::istringstream words(command);
  uint64_t key = 0;
  int count = 0;
  bool names_a_file = false;
  for (std::string word; words >> std::ws; ++count) {
    if (!(words >> std::quoted(word, words.peek() == '\'' ? '\'' : '"'))) break;
    // A program is missing while it is rebuilt. Links are not followed, since
    // one may lead to the newest build.
    if (word.find('/') != std::string::npos ||
        (count > 0 && fs::is_regular_file(word, ignored))) {
      word = fs::absolute(word, ignored).lexically_normal();
      names_a_file = true;
    }
    key = HashBytes(word, key);
  }
  // `cargo run` is another game in each folder.
  if (count > 1 && !names_a_file) {
    key = HashBytes(fs::current_path(ignored).string(), key);
  }
  return Hex(key).substr(0, kDigits);
}

}  // namespace retake::client
