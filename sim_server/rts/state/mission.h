#ifndef SIM_SERVER_RTS_STATE_MISSION_H_
#define SIM_SERVER_RTS_STATE_MISSION_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/hash.h"
#include "common/units.h"
#include "sim_server/rts/state/quantities.h"
#include "sim_server/rts/state/shared_column.h"

// What triggers leave behind. Every table is empty until an effect fills it.
namespace retake::rts {

inline constexpr size_t kMaxNameBytes = 200;
inline constexpr size_t kMaxTextBytes = 2000;
inline constexpr size_t kMaxScriptStateBytes = size_t{1} << 20;
inline constexpr size_t kMaxVariables = 10'000;
inline constexpr size_t kMaxObjectives = 200;
inline constexpr size_t kMessagesKept = 20;

// The id of a row in a table that has a `name` column.
inline uint64_t IdOfName(std::string_view name) { return HashBytes(name) | 1; }

template <typename Table>
concept NamedTable = requires(Table table) {
  table.name;
};

// A table that has no row or one, whose id is kId.
struct SingleRow {
  static constexpr uint64_t kId = 1;
};

// The triggers that have fired or been switched.
struct Triggers {
  SharedColumn<uint64_t> id;
  SharedColumn<std::string> name;
  SharedColumn<uint32_t> fired;
  SharedColumn<uint8_t> enabled;

  static void Columns(auto&& visit) {
    visit("id", &Triggers::id, AsId{});
    visit("name", &Triggers::name, AsText<>{});
    visit("fired", &Triggers::fired, AsNumber{});
    visit("enabled", &Triggers::enabled, AsOneOf<kTruthNames>{});
  }
};

// The variables that have been set.
struct Variables {
  SharedColumn<uint64_t> id;
  SharedColumn<std::string> name;
  SharedColumn<int32_t> value;

  static void Columns(auto&& visit) {
    visit("id", &Variables::id, AsId{});
    visit("name", &Variables::name, AsText<kMaxNameBytes>{});
    visit("", &Variables::value, AsSigned{});
  }
};

// Indexed by v1::ObjectiveState.
inline constexpr std::array kObjectiveStateNames = {"open", "done", "failed"};

struct Objectives {
  SharedColumn<uint64_t> id;
  SharedColumn<std::string> name;
  SharedColumn<std::string> text;
  SharedColumn<uint8_t> state;
  SharedColumn<PlayerNumber> player;
  // How many were added before it.
  SharedColumn<uint32_t> rank;

  static void Columns(auto&& visit) {
    visit("id", &Objectives::id, AsId{});
    visit("name", &Objectives::name, AsText<kMaxNameBytes>{});
    visit("text", &Objectives::text, AsText<kMaxTextBytes>{});
    visit("state", &Objectives::state, AsOneOf<kObjectiveStateNames>{});
    visit("player", &Objectives::player, AsPlayer{});
    visit("rank", &Objectives::rank, AsNumber{});
  }
};

// The latest messages. Their ids count from 1.
struct Messages {
  SharedColumn<uint64_t> id;
  SharedColumn<Tick> tick;
  SharedColumn<std::string> text;
  SharedColumn<PlayerNumber> player;

  static void Columns(auto&& visit) {
    visit("id", &Messages::id, AsId{});
    visit("tick", &Messages::tick, AsNumber{});
    visit("text", &Messages::text, AsText<kMaxTextBytes>{});
    visit("player", &Messages::player, AsPlayer{});
  }
};

// Colours are 0xRRGGBB, and angles thousandths of a degree.
struct Lighting {
  int32_t sun = 0;
  int32_t ambient = 0;
  int32_t sun_elevation = 0;
  int32_t sun_azimuth = 0;

  friend bool operator==(const Lighting&, const Lighting&) = default;
};

struct AsLighting {
  static bool Allows(const Lighting& /*light*/) { return true; }
  static std::string Text(const Lighting& light) {
    return fmt::format("sun #{:06x}, ambient #{:06x}, elevation {}, azimuth {}",
                       light.sun, light.ambient,
                       ThousandthsText(light.sun_elevation),
                       ThousandthsText(light.sun_azimuth));
  }
};

// The fade of the light that is under way.
struct Fade : SingleRow {
  SharedColumn<uint64_t> id;
  SharedColumn<Lighting> from;
  SharedColumn<Lighting> to;
  SharedColumn<Tick> started_at;
  SharedColumn<Tick> ends_at;

  static void Columns(auto&& visit) {
    visit("id", &Fade::id, AsId{});
    visit("from", &Fade::from, AsLighting{});
    visit("to", &Fade::to, AsLighting{});
    visit("started_at", &Fade::started_at, AsNumber{});
    visit("ends_at", &Fade::ends_at, AsNumber{});
  }
};

// The cinematic or track that was started last. Only Render knows its length.
struct Cue : SingleRow {
  SharedColumn<uint64_t> id;
  SharedColumn<std::string> title;
  SharedColumn<Tick> started_at;

  static void Columns(auto&& visit) {
    visit("id", &Cue::id, AsId{});
    visit("name", &Cue::title, AsText<kMaxTextBytes>{});
    visit("started_at", &Cue::started_at, AsNumber{});
  }
};

// The scripts' persistent `state` object.
struct ScriptMemory : SingleRow {
  SharedColumn<uint64_t> id;
  SharedColumn<std::string> text;

  // Empty until a script stores something.
  std::string_view json() const {
    return text.size() == 0 ? std::string_view() : text[0];
  }
  // `next` is UTF-8 of at most kMaxScriptStateBytes. Empty leaves no row.
  void Store(std::string_view next) {
    if (next == json()) return;
    const size_t rows = next.empty() ? 0 : 1;
    text.Edit().assign(rows, std::string(next));
    id.Edit().assign(rows, kId);
  }

  static void Columns(auto&& visit) {
    visit("id", &ScriptMemory::id, AsId{});
    visit("state", &ScriptMemory::text, AsText<kMaxScriptStateBytes>{});
  }
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_MISSION_H_
