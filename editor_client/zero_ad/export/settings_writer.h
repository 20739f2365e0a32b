#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_SETTINGS_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_SETTINGS_WRITER_H_

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/settings.h"

namespace retake::zero_ad {

// Writes the texts, seed, victory and players into ScriptSettings, whose text
// stays as it is if none of them was edited. Starting cameras rise by `shift`.
// Returns the civilisations that the map now names.
absl::StatusOr<CivilisationCodes> WriteSettings(Draft& draft, bool skirmish,
                                                int shift);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_SETTINGS_WRITER_H_
