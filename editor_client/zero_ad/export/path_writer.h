#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_PATH_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_PATH_WRITER_H_

#include "editor_client/zero_ad/export/draft.h"

namespace retake::zero_ad {

// Writes the cinematics as camera paths, all raised by `shift`.
void WritePaths(Draft& draft, int shift);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_PATH_WRITER_H_
