#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_MAP_ENTITIES_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_MAP_ENTITIES_H_

#include <cstdint>
#include <map>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/export/template_mapper.h"

namespace retake::zero_ad {

struct MapEntity {
  // With its place, its facing and, unless it has none, its owner.
  v1::ZeroAdEntity parts;
  // It was imported and has the same template, so can still hold or be held.
  bool as_imported = false;
};

// By uid.
using MapEntities = std::map<uint32_t, MapEntity>;

// The scenario's objects and what the import left out, as entities of the map.
absl::StatusOr<MapEntities> CollectEntities(Draft& draft,
                                            TemplateMapper& templates);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_MAP_ENTITIES_H_
