#include "editor_client/zero_ad/markup.h"

#include <algorithm>
#include <array>

namespace retake::zero_ad {

std::string WithoutMarkup(std::string_view text) {
  constexpr std::array<std::string_view, 4> kTags = {"[color=", "[/color",
                                                     "[font=", "[/font"};
  std::string plain;
  while (!text.empty()) {
    if (std::ranges::any_of(kTags,
                            [&](auto tag) { return text.starts_with(tag); })) {
      const size_t end = text.find(']');
      if (end == text.npos) break;
      text.remove_prefix(end + 1);
      continue;
    }
    if (text.starts_with("\\[") || text.starts_with("\\]") ||
        text.starts_with("\\\\")) {
      text.remove_prefix(1);
    }
    plain += text.front();
    text.remove_prefix(1);
  }
  return plain.append(text);
}

std::string EscapeMarkup(std::string_view plain) {
  std::string text;
  for (const char letter : plain) {
    if (letter == '[' || letter == ']' || letter == '\\') text += '\\';
    text += letter;
  }
  return text;
}

}  // namespace retake::zero_ad
