#ifndef SIM_SERVER_RTS_STATE_ECONOMY_H_
#define SIM_SERVER_RTS_STATE_ECONOMY_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "common/hash.h"
#include "sim_server/rts/state/quantities.h"
#include "sim_server/rts/state/shared_column.h"

// The economy's tables. Each has rows only for the entities that need one, so
// armies and untouched forests pay nothing for them.
namespace retake::rts {

// Whole units of food, wood, stone and metal.
using Amounts = std::array<uint32_t, 4>;
inline constexpr std::array kResourceNames = {"food", "wood", "stone", "metal"};
inline constexpr uint32_t kLargestStock = 1'000'000'000;

struct AsAmounts {
  static bool Allows(const Amounts& /*amounts*/) { return true; }
  static std::string Text(const Amounts& amounts) {
    return fmt::format("{}", fmt::join(amounts, ","));
  }
};

// Numbered as v1::Fate.
enum class Fate : uint8_t { kPlaying, kWon, kDefeated };
inline constexpr std::array kFateNames = {"playing", "won", "defeated"};

// Stands for a technology's name. Never 0.
using TechnologyKey = uint64_t;
inline constexpr int kTechnologyKeyBits = 56;
inline TechnologyKey TechnologyKeyOf(std::string_view name) {
  return HashBytes(name) >> (64 - kTechnologyKeyBits) | 1;
}

// What has been researched.
struct Technologies {
  // The player's number, followed by the technology's key.
  SharedColumn<uint64_t> id;
  // The first tick that had it.
  SharedColumn<Tick> since;

  static uint64_t IdOf(uint64_t player, TechnologyKey key) {
    return player << kTechnologyKeyBits | key;
  }
  static void Columns(auto&& visit) {
    visit("id", &Technologies::id, AsId{});
    visit("since", &Technologies::since, AsNumber{});
  }
};

// The finite supplies that have been gathered from.
struct Supplies {
  std::vector<EntityId> id;
  // In whole units. What is left follows from the template.
  std::vector<uint32_t> taken;

  static void Columns(auto&& visit) {
    visit("id", &Supplies::id, AsId{});
    visit("taken", &Supplies::taken, AsNumber{});
  }
};

// The buildings that are not finished.
struct Foundations {
  std::vector<EntityId> id;
  // In ticks of one builder.
  std::vector<Tick> work;

  static void Columns(auto&& visit) {
    visit("id", &Foundations::id, AsId{});
    visit("work", &Foundations::work, AsNumber{});
  }
};

// The entities that have trained a unit or laid a foundation.
struct Producers {
  std::vector<EntityId> id;
  std::vector<uint32_t> produced;

  static void Columns(auto&& visit) {
    visit("id", &Producers::id, AsId{});
    visit("produced", &Producers::produced, AsNumber{});
  }
};

// The buildings' queues.
struct Jobs {
  // The high bits of the building's id, followed by a place in its queue.
  std::vector<uint64_t> id;
  std::vector<EntityId> building;
  // Who paid.
  std::vector<PlayerNumber> player;
  // One of these two is 0.
  std::vector<TemplateKey> template_key;
  std::vector<TechnologyKey> technology;
  std::vector<Amounts> paid;
  std::vector<Tick> work;

  static void Columns(auto&& visit) {
    visit("id", &Jobs::id, AsId{});
    visit("building", &Jobs::building, AsId{});
    visit("player", &Jobs::player, AsPlayer{});
    visit("template", &Jobs::template_key, AsTemplate{});
    visit("technology", &Jobs::technology, AsId{});
    visit("paid", &Jobs::paid, AsAmounts{});
    visit("work", &Jobs::work, AsNumber{});
  }
};

// The units that are at work or carry a load.
struct Labours {
  std::vector<EntityId> id;
  // The supply or building that it works on, and where that stands or stood.
  std::vector<EntityId> site;
  std::vector<Point> site_place;
  // Where it is taking its load.
  std::vector<EntityId> store;
  // What it gathers and carries, as an index of Amounts.
  std::vector<uint8_t> resource;
  // In whole units.
  std::vector<uint16_t> load;
  // Towards the next unit, in ten-thousandths.
  std::vector<uint16_t> effort;

  static void Columns(auto&& visit) {
    visit("id", &Labours::id, AsId{});
    visit("site", &Labours::site, AsId{});
    visit("site_place", &Labours::site_place, AsPlace{});
    visit("store", &Labours::store, AsId{});
    visit("resource", &Labours::resource, AsOneOf<kResourceNames>{});
    visit("load", &Labours::load, AsNumber{});
    visit("effort", &Labours::effort, AsNumber{});
  }
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_ECONOMY_H_
