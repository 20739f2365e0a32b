// A game for Retake's C++ SDK. Boats drift east with the wind, and leave at the
// edge of the map. It logs its reads, and neither patches nor intervenes.
#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "common/hash.h"
#include "common/status.h"
#include "sim_server/game/sdk/serve.h"

namespace retake::drift {
namespace {

constexpr int kTicksASecond = 10;
constexpr double kUsualWind = 2;
constexpr double kStrongestWind = 50;

// The state is all integers, with lengths in millimetres. It has no padding, so
// equal states have equal bytes.
struct Boat {
  EntityId id;
  TemplateKey kind;
  uint32_t player;
  int32_t x;
  int32_t z;
};
struct Sea {
  Tick tick;
  int32_t width;
};
static_assert(std::has_unique_object_representations_v<Boat>);

class DriftWorld final : public World {
 public:
  DriftWorld(const RevisionPtr& revision, Sea sea, std::vector<Boat> boats)
      : statics_(revision), sea_(sea), boats_(std::move(boats)) {}

  Tick tick() const override { return sea_.tick; }

  absl::Status Step(Tick ticks, std::span<const v1::Input> /*orders*/,
                    const Report& report) override {
    StaticData::Logging logging(statics_, report.reads, tick() + 1);
    for (Tick i = 0; i < ticks; ++i) {
      logging.Affect(++sea_.tick);
      for (Boat& boat : boats_) boat.x += Stride();
      std::erase_if(boats_, [&](const Boat& b) { return b.x > sea_.width; });
      if (report.hashes != nullptr) report.hashes->push_back(*Hash());
    }
    return absl::OkStatus();
  }

  absl::Status Intervene(const v1::WorldEdit& /*edit*/,
                         const Report& /*report*/) override {
    return Refused("never asked of a game without the ability `intervenes`");
  }

  absl::Status Patch(const RevisionPtr& next) override {
    statics_ = StaticData(next);
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return std::make_unique<DriftWorld>(statics_.revision(), sea_, boats_);
  }

  absl::StatusOr<std::string> Save() const override {
    std::string state(reinterpret_cast<const char*>(&sea_), sizeof sea_);
    state.append(reinterpret_cast<const char*>(boats_.data()),
                 boats_.size() * sizeof(Boat));
    return state + Hex(HashBytes(state));
  }

  absl::StatusOr<uint64_t> Hash() const override { return HashBytes(*Save()); }

  // Retake adds the scenario's terrain, lighting, players and templates.
  absl::StatusOr<v1::Scene> Render() const override {
    v1::Scene scene;
    v1::ObjectColumns& shown = *scene.mutable_entities();
    for (const Boat& boat : boats_) {
      shown.add_id(boat.id);
      shown.add_template_(boat.kind);
      shown.add_player(boat.player);
      shown.add_x(boat.x);
      shown.add_z(boat.z);
      shown.add_angle(AngleFromDegrees(90));
      shown.add_health(0);
      shown.add_full_health(0);
      shown.add_unbuilt(0);
    }
    return scene;
  }

  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    std::vector<v1::Field> fields;
    for (const Boat& boat : boats_) {
      v1::Field& field = fields.emplace_back();
      field.set_name(fmt::format("entities.{}.position", Hex(boat.id)));
      field.set_value(fmt::format("{},{}", FromThousandths(boat.x),
                                  FromThousandths(boat.z)));
    }
    return fields;
  }

 private:
  // Read logs the key, and gives a scenario that holds nothing else.
  int32_t Stride() {
    const auto& set = statics_.Read("properties.wind").properties();
    const double wind =
        set.contains("wind") ? set.at("wind").number() : kUsualWind;
    return Thousandths(std::clamp(wind, 0.0, kStrongestWind)) / kTicksASecond;
  }

  StaticData statics_;
  Sea sea_;
  std::vector<Boat> boats_;  // By id.
};

class Drift final : public Game {
 public:
  Drift() {
    info_.mutable_rules()->set_game("drift");
    info_.mutable_rules()->set_version(1);
    info_.mutable_rules()->set_tick_ms(1000 / kTicksASecond);
    info_.mutable_abilities()->set_logs_reads(true);

    auto& boat = (*info_.mutable_built_in()->mutable_templates())["boat"];
    boat.set_kind(v1::KIND_UNIT);
    boat.set_health(1);
    boat.set_radius(2);

    v1::Parameter& wind = *info_.add_properties()->mutable_parameter();
    wind.set_name("wind");
    wind.set_help("Speed of the west wind, in metres a second.");
    wind.set_least(0);
    wind.set_most(kStrongestWind);
    wind.mutable_default_value()->set_number(kUsualWind);
  }

  const v1::GameInfo& info() const override { return info_; }

  absl::StatusOr<v1::Scenario> Example(std::string_view name) const override {
    return NotFound("there is no example {}", name);
  }

  absl::Status CheckStatics(const v1::Scenario& /*statics*/) const override {
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& /*report*/) const override {
    std::vector<Boat> boats;
    for (const auto& row : revision->entities().rows()) {
      const v1::Entity& entity = row->entity;
      boats.push_back({row->id, TemplateKeyOf(entity.template_()),
                       entity.player(), Thousandths(entity.x()),
                       Thousandths(entity.z())});
    }
    const int32_t tiles = static_cast<int32_t>(revision->terrain().tiles());
    return std::make_unique<DriftWorld>(revision, Sea{0, tiles * kTileMm},
                                        std::move(boats));
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    constexpr size_t kChecksumSize = 16;
    constexpr size_t kFixedSize = sizeof(Sea) + kChecksumSize;
    if (state.size() < kFixedSize ||
        !state.ends_with(
            Hex(HashBytes(state.substr(0, state.size() - kChecksumSize))))) {
      return Damaged("the saved state is damaged");
    }
    Sea sea = {};
    std::memcpy(&sea, state.data(), sizeof sea);
    std::vector<Boat> boats((state.size() - kFixedSize) / sizeof(Boat));
    state.copy(reinterpret_cast<char*>(boats.data()),
               boats.size() * sizeof(Boat), sizeof sea);
    return std::make_unique<DriftWorld>(revision, sea, std::move(boats));
  }

 private:
  v1::GameInfo info_;
};

}  // namespace
}  // namespace retake::drift

int main() { return retake::ServeGame(retake::drift::Drift()); }
