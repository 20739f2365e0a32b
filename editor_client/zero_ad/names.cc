#include "editor_client/zero_ad/names.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/hash.h"
#include "common/ids.h"
#include "editor_client/zero_ad/built_in.h"

namespace retake::zero_ad {

std::string ScenarioName(std::string_view original) {
  constexpr size_t kMaxLength = 128;
  if (IsActor(original) && original.ends_with(".xml")) {
    original.remove_suffix(4);
  }
  std::string name(original);
  std::ranges::replace_if(
      name,
      [](char letter) {
        return !absl::ascii_isalnum(letter) &&
               std::string_view("_/|+-").find(letter) == std::string::npos;
      },
      '_');
  if (name == original && name.size() <= kMaxLength) return name;
  const std::string hash = "-" + Hex(HashBytes(original));
  return name.substr(0, kMaxLength - hash.size()) + hash;
}

std::string ClassName(std::string_view original) {
  std::string name;
  char previous = ' ';
  for (const char letter : original) {
    if (absl::ascii_isupper(letter) && absl::ascii_islower(previous)) {
      name += '_';
    }
    name += absl::ascii_tolower(letter);
    previous = letter;
  }
  return ScenarioName(name);
}

}  // namespace retake::zero_ad
