#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_ENVIRONMENT_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_ENVIRONMENT_WRITER_H_

#include "editor_client/zero_ad/export/draft.h"

namespace retake::zero_ad {

// Writes the light and the water. The water and the camera rise by `shift`.
void WriteEnvironment(Draft& draft, int shift);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_ENVIRONMENT_WRITER_H_
