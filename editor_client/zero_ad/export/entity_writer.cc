#include "editor_client/zero_ad/export/entity_writer.h"

#include <string>

#include "common/status.h"
#include "editor_client/zero_ad/export/diplomacy_writer.h"
#include "editor_client/zero_ad/export/map_entities.h"
#include "editor_client/zero_ad/export/xml_writing.h"

namespace retake::zero_ad {
namespace {

// What an entity holds: its garrison, and its turrets among the other XML.
absl::Status WriteHeld(const v1::ZeroAdEntity& parts, pugi::xml_node node) {
  for (const uint32_t uid : parts.garrison()) {
    ChildOrNew(node, "Garrison")
        .append_child("GarrisonedEntity")
        .append_attribute("uid") = uid;
  }
  if (parts.other_xml().empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(
      const auto other,
      XmlFile::Parse({fmt::format("zero_ad.other_xml of uid {}", parts.uid()),
                      "<Entity>" + parts.other_xml() + "</Entity>"},
                     "Entity"));
  for (const pugi::xml_node part : other->root()) node.append_copy(part);
  return absl::OkStatus();
}

// 0 A.D. reports an error for each one that it cannot put inside.
void ReleaseUnfit(const MapEntity& holder, const MapEntities& entities,
                  pugi::xml_node list, Draft& draft) {
  if (list.first_child().empty()) return;
  for (pugi::xml_node next = list.first_child(); !next.empty();) {
    const pugi::xml_node place = std::exchange(next, next.next_sibling());
    const uint32_t uid = place.attribute("uid").as_uint();
    const auto held = entities.find(uid);
    if (held != entities.end() && held->second.as_imported &&
        AreMutualAllies(draft.scenario, holder.parts.player(),
                        held->second.parts.player())) {
      continue;
    }
    draft.warnings.Add(
        "Places in garrisons and turrets emptied, as the entity is gone or "
        "changed",
        fmt::format("uid {}", uid));
    list.remove_child(place);
  }
  if (list.first_child().empty()) list.parent().remove_child(list);
}

void WriteStanding(const v1::ZeroAdEntity& parts, pugi::xml_node node) {
  const pugi::xml_node position = node.append_child("Position");
  SetAttribute(position, "x", Decimal(parts.x()));
  SetAttribute(position, "z", Decimal(parts.z()));
  SetAttribute(node.append_child("Orientation"), "y", Decimal(parts.radians()));
  if (parts.has_group()) {
    pugi::xml_node groups = node.append_child("Obstruction");
    groups.append_attribute("group") = parts.group();
    if (parts.has_group2()) groups.append_attribute("group2") = parts.group2();
  }
  if (parts.has_seed()) {
    node.append_child("Actor").append_attribute("seed") = parts.seed();
  }
}

}  // namespace

absl::StatusOr<size_t> WriteEntities(Draft& draft, TemplateMapper& templates) {
  ASSIGN_OR_RETURN(const MapEntities entities,
                   CollectEntities(draft, templates));
  if (entities.empty()) return 0;
  pugi::xml_node list = ChildOrNew(draft.root(), "Entities");
  for (const auto& [uid, entity] : entities) {
    const v1::ZeroAdEntity& parts = entity.parts;
    pugi::xml_node node = list.append_child("Entity");
    node.append_attribute("uid") = uid;
    node.append_child("Template").text() = parts.template_().c_str();
    if (parts.has_player()) node.append_child("Player").text() = parts.player();
    if (entity.as_imported) {
      RETURN_IF_ERROR(WriteHeld(parts, node));
      ReleaseUnfit(entity, entities, node.child("Garrison"), draft);
      ReleaseUnfit(entity, entities, node.child("Turrets"), draft);
    } else if (!parts.garrison().empty() || !parts.other_xml().empty()) {
      draft.warnings.Add("Copied or changed entities that hold nothing now",
                         parts.template_());
    }
    WriteStanding(parts, node);
  }
  return entities.size();
}

}  // namespace retake::zero_ad
