#ifndef COMMON_PICTURE_PNG_H_
#define COMMON_PICTURE_PNG_H_

#include <string>

#include "absl/status/statusor.h"
#include "common/picture/image.h"

namespace retake {

absl::StatusOr<std::string> EncodePng(const Image& image);

}  // namespace retake

#endif  // COMMON_PICTURE_PNG_H_
