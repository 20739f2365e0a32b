#include "sim_server/replay/page/film.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/object_delta.h"
#include "common/picture/top_down.h"
#include "common/scene_lookup.h"
#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/replay/page/reel.h"

namespace retake {
namespace {

constexpr double kCloseUpMetres = 72;
// More rings, or closer ones, would hide what they ring.
constexpr float kLeastRingGapMetres = 5;
constexpr size_t kMostRings = 12;

// Every word of 16 hexadecimal digits.
void AddIdsIn(std::string_view text, std::vector<EntityId>& ids) {
  constexpr size_t kDigits = 16;
  for (size_t start = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && absl::ascii_isalnum(text[end])) continue;
    if (end - start == kDigits) {
      if (const auto id = ParseHex(text.substr(start, kDigits))) {
        ids.push_back(*id);
      }
    }
    start = end + 1;
  }
}

std::vector<EntityId> NamedByVerdict(const v1::Verdict& verdict) {
  std::vector<EntityId> ids;
  for (const v1::ExpectationResult& expectation : verdict.expectations()) {
    if (expectation.ok()) continue;
    AddIdsIn(expectation.text(), ids);
    AddIdsIn(expectation.message(), ids);
  }
  for (const v1::FieldMismatch& field : verdict.fields()) {
    AddIdsIn(field.name(), ids);
  }
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::vector<EntityId> LastOrdered(std::span<const v1::Input> inputs) {
  const auto last =
      std::find_if(inputs.rbegin(), inputs.rend(), [](const v1::Input& input) {
        return input.has_intervention() || input.has_order();
      });
  if (last == inputs.rend()) return {};
  if (last->has_intervention()) return {SubjectOf(last->intervention())};
  return {last->order().entities().begin(), last->order().entities().end()};
}

std::vector<picture::Vec> PlacesInScene(std::span<const EntityId> ids,
                                        const v1::Scene& scene) {
  const v1::ObjectColumns& entities = scene.entities();
  std::vector<picture::Vec> places;
  if (!HasEqualColumns(entities)) return places;
  for (const EntityId id : ids) {
    const std::optional<int> row = RowOf(entities, id);
    if (!row || places.size() == kMostRings) continue;
    const picture::Vec place = {
        static_cast<float>(FromThousandths(entities.x(*row))),
        static_cast<float>(FromThousandths(entities.z(*row)))};
    const auto crowds = [place](picture::Vec other) {
      return Length(other - place) < kLeastRingGapMetres;
    };
    if (std::ranges::none_of(places, crowds)) places.push_back(place);
  }
  return places;
}

PictureCrop CloseUpAt(picture::Vec centre, double map_width) {
  const double half = std::min(kCloseUpMetres, map_width) / 2;
  return {std::clamp<double>(centre.x, half, map_width - half),
          std::clamp<double>(centre.y, half, map_width - half), 2 * half};
}

absl::Status DrawOnto(Reel& reel, const v1::Scene& scene,
                      const PictureOptions& options) {
  ASSIGN_OR_RETURN(const Image image, DrawTopDown(scene, options));
  return reel.Add(image);
}

}  // namespace

std::set<Tick> FilmTicks(Tick last, std::optional<Tick> failure, size_t count) {
  std::set<Tick> ticks;
  if (count == 0) return ticks;
  const size_t spread = failure ? count / 3 : count;
  ticks.insert(failure.value_or(last));
  for (uint64_t i = 0; i < spread; ++i) {
    ticks.insert(spread == 1 ? 0 : last * i / (spread - 1));
  }
  if (!failure) return ticks;
  // Single ticks next to it, and ever longer strides. With few pictures, they
  // lengthen sooner.
  const Tick growth = std::max<Tick>(count / 8, 1);
  for (Tick away = 1; away <= last && ticks.size() < count;
       away += 1 + away / growth) {
    if (away <= *failure) ticks.insert(*failure - away);
    if (*failure + away <= last && ticks.size() < count) {
      ticks.insert(*failure + away);
    }
  }
  return ticks;
}

std::vector<std::vector<EntityId>> Suspects(const v1::Verdict& verdict,
                                            Tick failure,
                                            std::span<const v1::Input> inputs,
                                            std::span<const v1::Event> events) {
  std::vector<std::vector<EntityId>> groups;
  // The differing fields may be from much later, when everything differs.
  if (verdict.has_first_divergence() && failure > 0) {
    groups.push_back(LastOrdered(InputsBetween(inputs, failure - 1, failure)));
  }
  groups.push_back(NamedByVerdict(verdict));
  for (const v1::Event& event : events) {
    if (event.tick() == failure && event.type() == v1::Event::TYPE_DEATH &&
        verdict.outcome() == v1::OUTCOME_EXPECTATION_BROKEN) {
      groups.push_back({event.entity()});
    }
  }
  for (const v1::Consequence& change : verdict.impact().changes()) {
    groups.emplace_back(change.entities().begin(), change.entities().end());
  }
  groups.push_back(LastOrdered(InputsBetween(inputs, 0, failure + 1)));
  return groups;
}

void Film::Keep(Tick tick, v1::Scene scene) {
  std::string terrain = scene.terrain().SerializeAsString();
  if (terrain == terrain_bytes_) scene.clear_terrain();
  terrain_bytes_ = std::move(terrain);
  shots_.push_back({tick, std::move(scene)});
}

void Film::Focus(std::span<const std::vector<EntityId>> suspects,
                 Tick failure) {
  for (const std::vector<EntityId>& group : suspects) {
    for (const Shot& shot : shots_) {
      if (shot.tick > failure) break;
      const std::vector<picture::Vec> places = PlacesInScene(group, shot.scene);
      if (!places.empty()) centre_ = places.front();
    }
    if (centre_) {
      ringed_ = group;
      return;
    }
  }
}

absl::StatusOr<JsonValue> Film::Develop(int size) && {
  std::vector<Tick> ticks;
  Reel map;
  Reel close_up;
  v1::Terrain terrain;
  JsonValue film;
  for (auto& [tick, scene] : shots_) {
    if (!scene.has_terrain()) scene.mutable_terrain()->Swap(&terrain);
    PictureOptions options = {.size = size, .crop = std::nullopt};
    RETURN_IF_ERROR(DrawOnto(map, scene, options));
    if (centre_) {
      const double width = scene.terrain().tiles() * kTileMetres;
      const PictureCrop crop = CloseUpAt(*centre_, width);
      options.crop = crop;
      options.annotations.selection = PlacesInScene(ringed_, scene);
      RETURN_IF_ERROR(DrawOnto(close_up, scene, options));
      film["crop"] = {{"x", crop.centre_x},
                      {"z", crop.centre_z},
                      {"width", crop.width},
                      {"map_width", width}};
    }
    ticks.push_back(tick);
    terrain.Swap(scene.mutable_terrain());
  }
  film["ticks"] = ticks;
  film["map"] = map.ToValue();
  if (centre_) film["close_up"] = close_up.ToValue();
  return film;
}

}  // namespace retake
