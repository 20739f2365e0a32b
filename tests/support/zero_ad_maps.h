#ifndef TESTS_SUPPORT_ZERO_AD_MAPS_H_
#define TESTS_SUPPORT_ZERO_AD_MAPS_H_

#include <cstdlib>
#include <filesystem>

namespace retake {

// Why a test is skipped when the folder is missing.
inline constexpr const char* kZeroAdMapsHint =
    "set RETAKE_0AD_MAPS to a folder of 0 A.D. 0.0.26's maps";

inline std::filesystem::path ZeroAdMapsFolder() {
  const char* folder = std::getenv("RETAKE_0AD_MAPS");
  return folder != nullptr ? folder : RETAKE_SOURCE_DIR "/../shared/0ad/maps";
}

}  // namespace retake

#endif  // TESTS_SUPPORT_ZERO_AD_MAPS_H_
