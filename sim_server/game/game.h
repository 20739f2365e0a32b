#ifndef SIM_SERVER_GAME_GAME_H_
#define SIM_SERVER_GAME_GAME_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"
#include "retake/v1/game_info.pb.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "retake/v1/timeline.pb.h"
#include "sim_server/game/revision.h"
#include "sim_server/game/static_data.h"

namespace retake {

// Where a call reports what it did. Anything left null is not collected.
struct Report {
  // Every key that this call uses, even through a cache filled earlier.
  ReadLog* reads = nullptr;
  std::vector<v1::Event>* events = nullptr;
  // One hash for each tick that Step reaches.
  std::vector<uint64_t>* hashes = nullptr;
};

// Whether the dotted name `field` is `name` or goes on from it. Every field is
// under the empty name.
inline bool IsAtOrUnder(std::string_view field, std::string_view name) {
  return name.empty() ||
         (field.starts_with(name) &&
          (field.size() == name.size() || field[name.size()] == '.'));
}

// One state of a game, with the revision whose static data it refers to.
// Used by one thread at a time. Everything but Render and Fields must give the
// same result on every machine, every time.
class World {
 public:
  virtual ~World() = default;

  virtual Tick tick() const = 0;

  // Advances `ticks` ticks. `orders` holds the orders of those steps, by tick.
  // An order that cannot be carried out is skipped and reported as an event.
  // After an error the world must be discarded; `report.hashes` then says how
  // many ticks were whole.
  virtual absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                            const Report& report) = 0;

  // Applies an intervention. One whose subject or template is gone, or whose
  // place is off the map, is skipped and reported as an event.
  virtual absl::Status Intervene(const v1::WorldEdit& edit,
                                 const Report& report) = 0;

  // Carries the edits between this world's revision and `next` into the state.
  // It swaps the static data, which changes nothing else, and then applies the
  // differences in dynamic data. Without the ability `patches`, it only swaps.
  virtual absl::Status Patch(const RevisionPtr& next) = 0;

  virtual absl::StatusOr<std::unique_ptr<World>> Clone() const = 0;
  virtual absl::StatusOr<std::string> Save() const = 0;
  // Covers all that Save writes, and no static data.
  virtual absl::StatusOr<uint64_t> Hash() const = 0;

  virtual absl::StatusOr<v1::Scene> Render() const = 0;
  // The whole state as named values, sorted by name, for inspecting and
  // diffing.
  virtual absl::StatusOr<std::vector<v1::Field>> Fields() const = 0;
  // Those of Fields at or under a dotted name. Questions call it for every
  // tick of a range, so a game should make it quick.
  virtual absl::StatusOr<std::vector<v1::Field>> FieldsUnder(
      std::string_view name) const {
    auto fields = Fields();
    if (fields.ok()) {
      std::erase_if(*fields, [name](const v1::Field& field) {
        return !IsAtOrUnder(field.name(), name);
      });
    }
    return fields;
  }
};

// The name of a game that does not describe itself.
inline constexpr std::string_view kUnnamedGame = "game";

// Whether what the game named `maker` left behind is for the one named `name`.
// A game may take a name later in its life.
inline bool IsWorkOf(std::string_view maker, std::string_view name) {
  return maker == name || maker == kUnnamedGame;
}

// A deterministic game. Safe to use from any thread; outlives its worlds.
class Game {
 public:
  virtual ~Game() = default;

  virtual const v1::GameInfo& info() const = 0;
  // How often its process has ended. Only a stand-in for a game in another
  // process has any to count.
  virtual uint64_t deaths() const { return 0; }
  virtual absl::StatusOr<v1::Scenario> Example(std::string_view name) const = 0;

  // Refuses static data that passes the general validation but that this game
  // cannot run. The error starts with the path of the field.
  virtual absl::Status CheckStatics(const v1::Scenario& statics) const = 0;

  // Likely mistakes that only this game can see, in a validated revision.
  virtual absl::StatusOr<v1::Findings> Lint(
      const RevisionPtr& /*revision*/) const {
    return v1::Findings();
  }

  // The state at tick 0 of a validated revision.
  virtual absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const = 0;

  // Restores what Save wrote under `revision`. It logs no reads. `state` may be
  // damaged or hostile.
  virtual absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_GAME_H_
