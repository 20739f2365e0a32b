#ifndef EDITOR_CLIENT_ZERO_AD_KEYWORDS_H_
#define EDITOR_CLIENT_ZERO_AD_KEYWORDS_H_

#include <optional>
#include <span>
#include <string_view>

namespace retake::zero_ad {

// Whether a word of `name` starts with one of the space-separated, lower-case
// `keywords`. Words are runs of letters and digits, in any case.
bool HasKeyword(std::string_view name, std::string_view keywords);

template <typename Result>
struct KeywordRule {
  std::string_view keywords;
  Result result;
};

template <typename Result>
std::optional<Result> FirstMatch(std::span<const KeywordRule<Result>> rules,
                                 std::string_view name) {
  for (const KeywordRule<Result>& rule : rules) {
    if (HasKeyword(name, rule.keywords)) return rule.result;
  }
  return std::nullopt;
}

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_KEYWORDS_H_
