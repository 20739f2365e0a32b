#include "sim_server/replay/conformance/call_naming_game.h"

#include <utility>

#include "absl/strings/cord.h"
#include "sim_server/game/forwarding_game.h"

namespace retake::conformance {
namespace {

constexpr const char* kCallPayload = "retake/call";

using WorldOrError = absl::StatusOr<std::unique_ptr<World>>;

absl::Status FromCall(const char* call, absl::Status status) {
  status.SetPayload(kCallPayload, absl::Cord(call));
  return status;
}

template <typename Value>
absl::StatusOr<Value> FromCall(const char* call, absl::StatusOr<Value> result) {
  if (result.ok()) return result;
  return FromCall(call, result.status());
}

class CallNamingWorld final : public ForwardingWorld {
 public:
  using ForwardingWorld::ForwardingWorld;

  static WorldOrError MadeBy(const char* call, WorldOrError world) {
    if (!world.ok()) return FromCall(call, world.status());
    return std::make_unique<CallNamingWorld>(*std::move(world));
  }

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    return FromCall("Step", real().Step(ticks, orders, report));
  }
  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override {
    return FromCall("Intervene", real().Intervene(edit, report));
  }
  absl::Status Patch(const RevisionPtr& next) override {
    return FromCall("Patch", real().Patch(next));
  }
  WorldOrError Clone() const override {
    return MadeBy("Clone", real().Clone());
  }
  absl::StatusOr<std::string> Save() const override {
    return FromCall("Save", real().Save());
  }
  absl::StatusOr<uint64_t> Hash() const override {
    return FromCall("Hash", real().Hash());
  }
  absl::StatusOr<v1::Scene> Render() const override {
    return FromCall("Render", real().Render());
  }
  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    return FromCall("Fields", real().Fields());
  }
};

class CallNamingGame final : public ForwardingGame {
 public:
  using ForwardingGame::ForwardingGame;

  absl::StatusOr<v1::Scenario> Example(std::string_view name) const override {
    return FromCall("GetExample", real().Example(name));
  }
  absl::Status CheckStatics(const v1::Scenario& statics) const override {
    return FromCall("CheckStatics", real().CheckStatics(statics));
  }
  absl::StatusOr<v1::Findings> Lint(
      const RevisionPtr& revision) const override {
    return FromCall("Lint", real().Lint(revision));
  }
  WorldOrError Init(const RevisionPtr& revision,
                    const Report& report) const override {
    return CallNamingWorld::MadeBy("Init", real().Init(revision, report));
  }
  WorldOrError Load(std::string_view state,
                    const RevisionPtr& revision) const override {
    return CallNamingWorld::MadeBy("Load", real().Load(state, revision));
  }
};

}  // namespace

std::unique_ptr<Game> NamingCalls(std::unique_ptr<Game> game) {
  return std::make_unique<CallNamingGame>(std::move(game));
}

std::string FailedCall(const absl::Status& error) {
  return std::string(error.GetPayload(kCallPayload).value_or(absl::Cord()));
}

}  // namespace retake::conformance
