#ifndef SIM_SERVER_RTS_STATE_STATE_H_
#define SIM_SERVER_RTS_STATE_STATE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "common/ids.h"
#include "common/terrain_brush.h"
#include "common/units.h"
#include "sim_server/rts/geometry.h"
#include "sim_server/rts/state/ai.h"
#include "sim_server/rts/state/economy.h"
#include "sim_server/rts/state/mission.h"
#include "sim_server/rts/state/quantities.h"
#include "sim_server/rts/state/shared_column.h"
#include "sim_server/rts/state/table.h"

// Saving, loading, hashing and Fields all follow from the lists of columns and
// tables below. A value that is not in use is zero, so that equal situations
// have equal hashes.
namespace retake::rts {

inline constexpr int32_t kTickMs = 100;
inline constexpr int32_t kTicksPerSecond = 1000 / kTickMs;

// What a unit has been told to do.
enum class Task : uint8_t {
  kIdle,
  kMove,
  kAttackMove,
  kAttack,
  // These have a row in Labours.
  kGather,
  kReturn,
  kBuild
};
inline constexpr std::array kTaskNames = {
    "idle", "move", "attack-move", "attack", "gather", "return", "build"};
inline bool IsLabour(Task task) { return task >= Task::kGather; }

// How a unit is walking.
enum class Gait : uint8_t {
  kHalted,
  kMarch,   // To `steer`, which is its goal or its place beside a waypoint.
  kDetour,  // To `steer`, a corner on the way back to the march.
  kCharge,  // Straight at its target.
  kFlank,   // To `steer`, a corner on the way to its target.
  kEscape,  // To `steer`, out of blocked ground.
};
inline constexpr std::array kGaitNames = {"halted", "march", "detour",
                                          "charge", "flank", "escape"};

// The columns of everything that stands on the map.
template <template <typename> typename Column>
struct Objects {
  Column<EntityId> id;
  Column<TemplateKey> template_key;
  Column<PlayerNumber> player;
  Column<Point> position;
  Column<Angle> angle;
  Column<Health> health;

  static void Columns(auto&& visit) {
    visit("id", &Objects::id, AsId{});
    visit("template", &Objects::template_key, AsTemplate{});
    visit("player", &Objects::player, AsPlayer{});
    visit("position", &Objects::position, AsPlace{});
    visit("angle", &Objects::angle, AsAngle{});
    visit("health", &Objects::health, AsHealth{});
  }
};

template <typename T>
using PlainColumn = std::vector<T>;

// Buildings and features.
struct Sites : Objects<SharedColumn> {};
struct Decorations : Objects<SharedColumn> {};

struct Units : Objects<PlainColumn> {
  std::vector<Task> task;
  // Where its task ends: its own slot in the formation.
  std::vector<Point> goal;
  // The waypoint that it is heading for, or 0 on the last leg.
  std::vector<uint64_t> waypoint;
  std::vector<Gait> gait;
  std::vector<Point> steer;
  // Ticks of poor progress on this leg.
  std::vector<uint8_t> stalled;
  std::vector<EntityId> target;
  // The first tick at which it can strike again.
  std::vector<Tick> ready_at;
  // After finding no way to a target, it starts no chase before this tick.
  std::vector<Tick> chase_at;

  static void Columns(auto&& visit) {
    Objects::Columns(visit);
    visit("task", &Units::task, AsOneOf<kTaskNames>{});
    visit("goal", &Units::goal, AsPlace{});
    visit("waypoint", &Units::waypoint, AsId{});
    visit("gait", &Units::gait, AsOneOf<kGaitNames>{});
    visit("steer", &Units::steer, AsPlace{});
    visit("stalled", &Units::stalled, AsNumber{});
    visit("target", &Units::target, AsId{});
    visit("ready_at", &Units::ready_at, AsNumber{});
    visit("chase_at", &Units::chase_at, AsNumber{});
  }
};

// A missile's row does not change in flight.
struct Projectiles {
  std::vector<uint64_t> id;
  std::vector<EntityId> shooter;
  std::vector<TemplateKey> shooter_template;
  std::vector<PlayerNumber> player;
  std::vector<EntityId> target;
  std::vector<Point> from;
  // Where the target stood at the launch.
  std::vector<Point> to;
  std::vector<Tick> launched_at;
  std::vector<Tick> lands_at;
  std::vector<Health> damage;

  static void Columns(auto&& visit) {
    visit("id", &Projectiles::id, AsId{});
    visit("shooter", &Projectiles::shooter, AsId{});
    visit("shooter_template", &Projectiles::shooter_template, AsTemplate{});
    visit("player", &Projectiles::player, AsPlayer{});
    visit("target", &Projectiles::target, AsId{});
    visit("from", &Projectiles::from, AsPlace{});
    visit("to", &Projectiles::to, AsPlace{});
    visit("launched_at", &Projectiles::launched_at, AsNumber{});
    visit("lands_at", &Projectiles::lands_at, AsNumber{});
    visit("damage", &Projectiles::damage, AsHitPoints{});
  }
};

// The paths being followed. The waypoints of one path have consecutive ids.
struct Waypoints {
  std::vector<uint64_t> id;
  std::vector<Point> position;

  static void Columns(auto&& visit) {
    visit("id", &Waypoints::id, AsId{});
    visit("position", &Waypoints::position, AsPlace{});
  }
};

struct Players {
  // The player's number.
  std::vector<uint64_t> id;
  std::vector<uint32_t> food;
  std::vector<uint32_t> wood;
  std::vector<uint32_t> stone;
  std::vector<uint32_t> metal;
  std::vector<Fate> fate;
  // A bit for each player towards whom its stance was set in play, and for
  // those of them that became enemies and allies.
  std::vector<uint32_t> changed_stances;
  std::vector<uint32_t> new_enemies;
  std::vector<uint32_t> new_allies;

  static void Columns(auto&& visit) {
    visit("id", &Players::id, AsId{});
    visit("food", &Players::food, AsNumber{});
    visit("wood", &Players::wood, AsNumber{});
    visit("stone", &Players::stone, AsNumber{});
    visit("metal", &Players::metal, AsNumber{});
    visit("fate", &Players::fate, AsOneOf<kFateNames>{});
    visit("changed_stances", &Players::changed_stances, AsNumber{});
    visit("new_enemies", &Players::new_enemies, AsNumber{});
    visit("new_allies", &Players::new_allies, AsNumber{});
  }
};

// Laid out as in v1::Terrain, in millimetres.
struct Terrain {
  int32_t tiles = 0;
  int32_t water_level = 0;
  SharedColumn<int32_t> heights;
  SharedColumn<uint8_t> ground;

  int32_t side() const { return tiles * kTileMm; }
  HeightField field() const { return {tiles, heights.values()}; }
  Point Clamp(Point place) const {
    return {std::clamp(place.x, 0, side()), std::clamp(place.z, 0, side())};
  }
  bool Contains(Point place) const { return Clamp(place) == place; }
  uint8_t GroundAt(Point place) const {
    return ground[std::min(place.z / kTileMm, tiles - 1) * tiles +
                  std::min(place.x / kTileMm, tiles - 1)];
  }
};

struct State {
  Tick tick = 0;
  Lighting lighting;
  Terrain terrain;
  Decorations decorations;
  Sites sites;
  Players players;
  Technologies technologies;
  Supplies supplies;
  Producers producers;
  Foundations foundations;
  Jobs jobs;
  Labours labours;
  Units units;
  Waypoints waypoints;
  Projectiles projectiles;
  Triggers triggers;
  Variables variables;
  Objectives objectives;
  Messages messages;
  Fade fade;
  Cue cinematic;
  Cue music;
  ScriptMemory script;
  AiPlayers ai_players;
  AiErrands ai_errands;
  AiPauses ai_pauses;

  // Calls visit(name, member pointer), for the steadiest tables first.
  static void Tables(auto&& visit) {
    visit("nonentities", &State::decorations);
    visit("entities", &State::sites);
    visit("players", &State::players);
    visit("technologies", &State::technologies);
    visit("supplies", &State::supplies);
    visit("producers", &State::producers);
    visit("foundations", &State::foundations);
    visit("jobs", &State::jobs);
    visit("labours", &State::labours);
    visit("entities", &State::units);
    visit("waypoints", &State::waypoints);
    visit("projectiles", &State::projectiles);
    visit("triggers", &State::triggers);
    visit("variables", &State::variables);
    visit("objectives", &State::objectives);
    visit("messages", &State::messages);
    visit("fade", &State::fade);
    visit("cinematic", &State::cinematic);
    visit("music", &State::music);
    visit("script", &State::script);
    visit("ai_players", &State::ai_players);
    visit("ai_errands", &State::ai_errands);
    visit("ai_pauses", &State::ai_pauses);
  }
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_STATE_H_
