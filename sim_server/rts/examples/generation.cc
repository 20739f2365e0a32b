#include "sim_server/rts/examples/generation.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/blank_scenario.h"
#include "common/built_in_roster.h"
#include "common/hash.h"
#include "common/ids.h"
#include "common/json/reader.h"
#include "common/status.h"

namespace retake::rts {

v1::Scenario EmptyMap(std::string_view name, uint32_t tiles) {
  v1::Scenario scenario = BlankScenario(tiles, 2).value();
  scenario.set_uuid(UuidFromName(name));
  scenario.set_seed(1);
  scenario.mutable_info()->set_name(std::string(name));
  *scenario.mutable_templates() = BuiltInRoster().templates();
  *scenario.mutable_civilisations() = BuiltInRoster().civilisations();
  return scenario;
}

EntityId AddObject(v1::Scenario& scenario, std::string_view template_name,
                   uint32_t player, Point place, int32_t degrees) {
  const std::string name(template_name);
  const std::string uuid = UuidFromName(
      fmt::format("{}/{}", scenario.uuid(),
                  scenario.entities_size() + scenario.nonentities_size()));
  auto& objects = scenario.templates().at(name).kind() == v1::KIND_DECORATION
                      ? *scenario.mutable_nonentities()
                      : *scenario.mutable_entities();
  v1::Entity& entity = objects[uuid];
  entity.set_template_(name);
  entity.set_player(player);
  entity.set_x(FromThousandths(place.x));
  entity.set_z(FromThousandths(place.z));
  entity.set_angle(degrees);
  return EntityIdOf(uuid);
}

void MergeJson(std::string_view json, v1::Scenario& scenario) {
  v1::Scenario part;
  if (const absl::Status status = FromJson(json, part); !status.ok()) {
    throw std::logic_error(MessageOf(At(scenario.info().name(), status)));
  }
  scenario.MergeFrom(part);
}

int32_t Draw(uint64_t salt, Point place, int32_t count) {
  return HashCombine(HashCombine(salt, place.x), place.z) % count;
}

int32_t Ease(int32_t value, int32_t from, int32_t to) {
  const int64_t share =
      std::clamp<int64_t>(int64_t{value - from} * 1000 / (to - from), 0, 1000);
  return share * share * (3000 - 2 * share) / 1'000'000;
}

int32_t Noise(uint64_t salt, Point place, int32_t wavelength) {
  const Point cell = {place.x / wavelength, place.z / wavelength};
  const int32_t east = Ease(place.x % wavelength, 0, wavelength);
  const auto along_row = [&](int32_t z) {
    return Blend(Draw(salt, {cell.x, z}, 2001),
                 Draw(salt, {cell.x + 1, z}, 2001), east);
  };
  return Blend(along_row(cell.z), along_row(cell.z + 1),
               Ease(place.z % wavelength, 0, wavelength)) -
         1000;
}

}  // namespace retake::rts
