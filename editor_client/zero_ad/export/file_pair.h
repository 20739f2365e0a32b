#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_FILE_PAIR_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_FILE_PAIR_H_

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

namespace retake::zero_ad {

// Replaces two files, or on failure neither.
absl::Status WriteBothFiles(const std::filesystem::path& first,
                            std::string_view first_content,
                            const std::filesystem::path& second,
                            std::string_view second_content);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_FILE_PAIR_H_
