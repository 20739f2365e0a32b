#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_ENTITY_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_ENTITY_WRITER_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/export/template_mapper.h"

namespace retake::zero_ad {

// Fills the map's Entities element, in the order of uids. Returns how many.
absl::StatusOr<size_t> WriteEntities(Draft& draft, TemplateMapper& templates);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_ENTITY_WRITER_H_
