#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_DRAFT_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_DRAFT_H_

#include <memory>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// A map on its way out. It starts as the XML that the import kept, and only
// what differs between `scenario` and `unedited` is written over that.
struct Draft {
  pugi::xml_node root() const { return xml->root(); }

  const v1::Scenario& scenario;
  std::unique_ptr<XmlFile> xml;
  // What importing `xml` gives: its light, water, settings and cinematics.
  v1::Scenario unedited;
  Warnings warnings;
  // The map's CircularMap setting, once the settings are written.
  bool is_round = false;
};

// A scenario that was not imported starts from a plain map.
absl::StatusOr<Draft> StartDraft(const v1::Scenario& scenario);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_DRAFT_H_
