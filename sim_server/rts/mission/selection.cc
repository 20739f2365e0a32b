#include "sim_server/rts/mission/selection.h"

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>

#include "sim_server/rts/edits/objects.h"

namespace retake::rts {
namespace {

// Ascending, without repeats.
std::vector<EntityId> ListedIds(const v1::Filter& filter) {
  std::vector<EntityId> ids;
  for (const std::string& text : filter.entities()) {
    if (const auto id = ParseObjectId(text)) ids.push_back(*id);
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

// Applies one filter to the state.
class Sieve {
 public:
  Sieve(Context& context, const v1::Filter& filter)
      : context_(context), filter_(filter), ids_(ListedIds(filter)) {
    if (!filter.template_().empty()) key_ = TemplateKeyOf(filter.template_());
    if (!filter.region().empty()) {
      area_ = context.mission.RegionNamed(filter.region());
    }
  }

  bool Admits(EntityId id, TemplateKey key, PlayerNumber player, Point place,
              v1::Kind kind) const {
    return (!lists() || std::ranges::binary_search(ids_, id)) &&
           AdmitsPlace(place) && AdmitsKind(kind) && AdmitsOwned(key, player) &&
           AdmitsClass(key);
  }

  // Calls visit(id) for each match, in no useful order, until it gives false.
  void ForEach(auto visit) const {
    bool going = true;
    const auto offer = [&](EntityId id) { return going = going && visit(id); };
    for (const EntityId id : ids_) {
      WithObject(context_.state, id, [&](const auto& table, Row row) {
        if (AdmitsPlace(table.position[row]) &&
            AdmitsType(table, table.template_key[row], table.player[row])) {
          offer(id);
        }
      });
    }
    if (lists()) return;
    ForEachTable([&](const auto& table) {
      if (going) Search(table, offer);
    });
  }

  size_t Count(size_t enough) const {
    size_t count = 0;
    if (lists() || !filter_.region().empty()) {
      ForEach([&](EntityId) { return ++count < enough; });
      return count;
    }
    ForEachTable([&](const auto& table) {
      for (const Census::Group& group : CensusOf(table).groups()) {
        if (AdmitsType(table, group.template_key, group.player)) {
          count += group.size;
        }
      }
    });
    return count;
  }

 private:
  bool lists() const { return !filter_.entities().empty(); }

  bool AdmitsPlace(Point place) const {
    return area_ ? area_->Contains(place) : filter_.region().empty();
  }

  bool AdmitsOwned(TemplateKey key, PlayerNumber player) const {
    return key_.value_or(key) == key &&
           (!filter_.has_player() || filter_.player() == player);
  }

  bool AdmitsKind(v1::Kind kind) const {
    if (filter_.kind() != v1::KIND_UNSPECIFIED) return kind == filter_.kind();
    if (lists() || key_) return true;
    if (!filter_.class_().empty()) return kind != v1::KIND_DECORATION;
    return kind == v1::KIND_UNIT || kind == v1::KIND_BUILDING;
  }

  bool AdmitsClass(TemplateKey key) const {
    return filter_.class_().empty() ||
           context_.statics.OfKey(key).HasClass(filter_.class_());
  }

  template <typename Table>
  bool AdmitsType(const Table& /*table*/, TemplateKey key,
                  PlayerNumber player) const {
    if (!AdmitsOwned(key, player)) return false;
    v1::Kind kind = v1::KIND_DECORATION;
    if constexpr (std::is_same_v<Table, Units>) {
      kind = v1::KIND_UNIT;
    } else if constexpr (std::is_same_v<Table, Sites>) {
      kind = context_.statics.OfSite(key).kind;
    }
    return AdmitsKind(kind) && AdmitsClass(key);
  }

  // Visits the tables that may hold a match.
  void ForEachTable(auto visit) const {
    const State& state = context_.state;
    if (AdmitsKind(v1::KIND_UNIT)) visit(state.units);
    if (AdmitsKind(v1::KIND_BUILDING) || AdmitsKind(v1::KIND_FEATURE)) {
      visit(state.sites);
    }
    if (AdmitsKind(v1::KIND_DECORATION)) visit(state.decorations);
  }

  const Census& CensusOf(const auto& table) const {
    return context_.locator.Of(table, context_.state.terrain);
  }

  void Search(const auto& table, auto visit) const {
    const Census& census = CensusOf(table);
    std::vector<uint8_t> admitted;
    admitted.reserve(census.groups().size());
    for (const Census::Group& group : census.groups()) {
      admitted.push_back(AdmitsType(table, group.template_key, group.player));
    }
    if (std::ranges::count(admitted, 1) == 0) return;
    const int32_t side = context_.state.terrain.side();
    census.Search(area_ ? area_->centre - area_->reach : Point{},
                  area_ ? area_->centre + area_->reach : Point{side, side},
                  [&](const Census::Member& member) {
                    return !admitted[member.group] ||
                           !AdmitsPlace(member.position) ||
                           visit(table.id[member.row]);
                  });
  }

  Context& context_;
  const v1::Filter& filter_;
  std::vector<EntityId> ids_;
  std::optional<TemplateKey> key_;
  std::optional<Area> area_;
};

}  // namespace

std::optional<EntityId> ParseObjectId(std::string_view text) {
  const std::optional<std::string> uuid = ParseUuid(text);
  return uuid ? EntityIdOf(*uuid) : ParseHex(text);
}

std::vector<EntityId> Select(Context& context, const v1::Filter& filter) {
  std::vector<EntityId> ids;
  Sieve(context, filter).ForEach([&](EntityId id) {
    ids.push_back(id);
    return true;
  });
  std::ranges::sort(ids);
  return ids;
}

size_t CountMatches(Context& context, const v1::Filter& filter, size_t enough) {
  return Sieve(context, filter).Count(enough);
}

bool AnyDied(Context& context, const v1::Filter& filter) {
  if (context.deaths.empty()) return false;
  const Sieve sieve(context, filter);
  return std::ranges::any_of(context.deaths, [&](const Death& death) {
    return sieve.Admits(death.id, death.template_key, death.player,
                        death.position, death.kind);
  });
}

std::vector<EntityId> SelectCrossers(Context& context,
                                     const v1::Condition::Crossing& crossing,
                                     Way way) {
  const Units& units = context.state.units;
  const Locator::Origins& origins = context.locator.OriginsOf(units);
  if (origins.longest_move == 0) return {};
  const std::optional<Area> area =
      context.mission.RegionNamed(crossing.region());
  if (!area) return {};
  const Sieve sieve(context, crossing.who());
  const Point reach =
      area->reach + Point{origins.longest_move, origins.longest_move};
  std::vector<EntityId> ids;
  const auto consider = [&](const Census::Member& unit) {
    const bool inside = area->Contains(unit.position);
    if (inside == (way == Way::kIn) &&
        inside != area->Contains(origins.places[unit.row]) &&
        sieve.Admits(units.id[unit.row], units.template_key[unit.row],
                     units.player[unit.row], unit.position, v1::KIND_UNIT)) {
      ids.push_back(units.id[unit.row]);
    }
    return true;
  };
  context.locator.Of(units, context.state.terrain)
      .Search(area->centre - reach, area->centre + reach, consider);
  std::ranges::sort(ids);
  return ids;
}

}  // namespace retake::rts
