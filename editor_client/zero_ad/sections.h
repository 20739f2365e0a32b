#ifndef EDITOR_CLIENT_ZERO_AD_SECTIONS_H_
#define EDITOR_CLIENT_ZERO_AD_SECTIONS_H_

#include "absl/status/status.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/zero_ad.pb.h"

namespace retake::zero_ad {

// Keeps the map's version and top-level elements for export, and warns of those
// that no other part of the import reads.
absl::Status KeepSections(const XmlFile& map, v1::ZeroAdMap& kept,
                          Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_SECTIONS_H_
