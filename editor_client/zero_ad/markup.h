#ifndef EDITOR_CLIENT_ZERO_AD_MARKUP_H_
#define EDITOR_CLIENT_ZERO_AD_MARKUP_H_

#include <string>
#include <string_view>

// 0 A.D. styles the texts that it shows with tags such as [color="red"].
namespace retake::zero_ad {

std::string WithoutMarkup(std::string_view text);

// The text that 0 A.D. shows as `plain`.
std::string EscapeMarkup(std::string_view plain);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_MARKUP_H_
