#ifndef EDITOR_CLIENT_ZERO_AD_ENTITIES_H_
#define EDITOR_CLIENT_ZERO_AD_ENTITIES_H_

#include "absl/status/status.h"
#include "editor_client/zero_ad/template_chooser.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// The UUID that the import gives to the entity with this uid.
std::string ImportedUuid(const v1::Scenario& scenario, uint32_t uid);

// Adds the map's entities and nonentities to `scenario`, which already has its
// UUID, terrain and players.
absl::Status ImportEntities(const XmlFile& map, TemplateChooser& templates,
                            v1::Scenario& scenario, Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_ENTITIES_H_
