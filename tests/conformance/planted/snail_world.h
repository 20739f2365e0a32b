#ifndef TESTS_CONFORMANCE_PLANTED_SNAIL_WORLD_H_
#define TESTS_CONFORMANCE_PLANTED_SNAIL_WORLD_H_

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim_server/game/game.h"

namespace retake::planted {

class SnailWorld : public World {
 public:
  // `fault` outlives it.
  SnailWorld(RevisionPtr revision, std::string_view fault)
      : revision_(std::move(revision)), fault_(fault) {}

  // One of these comes first.
  void Start();
  absl::Status Restore(std::string_view state);

  Tick tick() const override { return tick_ + tick_error_; }
  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override;
  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override;
  absl::Status Patch(const RevisionPtr& next) override;
  absl::StatusOr<std::unique_ptr<World>> Clone() const override;
  absl::StatusOr<std::string> Save() const override;
  absl::StatusOr<uint64_t> Hash() const override;
  absl::StatusOr<v1::Scene> Render() const override;
  absl::StatusOr<std::vector<v1::Field>> Fields() const override;

 private:
  // In millimetres.
  struct Snail {
    int64_t x;
    int64_t goal;
  };

  void Hatch(const AuthoredObject& object);
  void Skip(const Report& report);
  absl::Status Obey(const v1::Order& order, const Report& report);
  void Crawl(StaticData& statics);
  absl::Status KeepScore(StaticData& statics);
  std::string Text(bool with_goals) const;

  RevisionPtr revision_;
  std::string_view fault_;
  Tick tick_ = 0;
  mutable int64_t score_ = 0;
  std::map<EntityId, Snail> snails_;
  // Only faults use these.
  Tick tick_error_ = 0;
  bool speed_logged_ = false;
};

}  // namespace retake::planted

#endif  // TESTS_CONFORMANCE_PLANTED_SNAIL_WORLD_H_
