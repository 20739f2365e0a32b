#include "tests/fuzz/target.h"

#include <algorithm>

#include "common/files.h"
#include "tests/fuzz/rules.h"

namespace retake::fuzz {

std::vector<Target> AllTargets() {
  return {ScenarioTarget(),    ReplayTarget(), StateTarget(),
          ZeroAdTarget(),      PathTarget(),   ConditionTarget(),
          TransactionTarget(), SmallTarget()};
}

std::vector<std::filesystem::path> FilesIn(
    const std::filesystem::path& folder) {
  std::error_code missing;
  const std::filesystem::directory_iterator entries(
      RETAKE_SOURCE_DIR "/tests/fuzz" / folder, missing);
  std::vector<std::filesystem::path> files(begin(entries), end(entries));
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> ContentsOf(const std::filesystem::path& folder) {
  std::vector<std::string> contents;
  for (const std::filesystem::path& file : FilesIn(folder)) {
    contents.push_back(Need(ReadFile(file), "a seed can be read"));
  }
  return contents;
}

}  // namespace retake::fuzz
