#include "editor_client/zero_ad/keywords.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace retake::zero_ad {

bool HasKeyword(std::string_view name, std::string_view keywords) {
  std::string words = " ";
  for (const char letter : name) {
    words += absl::ascii_isalnum(letter) ? absl::ascii_tolower(letter) : ' ';
  }
  for (const absl::string_view keyword :
       absl::StrSplit(std::string(keywords), ' ')) {
    if (absl::StrContains(words, absl::StrCat(" ", keyword))) return true;
  }
  return false;
}

}  // namespace retake::zero_ad
