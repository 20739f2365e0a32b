#include "tests/conformance/planted/snail_world.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <sstream>

#include "common/hash.h"
#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/scene_parts.h"

namespace retake::planted {
namespace {

constexpr Tick kFaultyTick = 12;
constexpr Tick kSeedTick = 20;
constexpr Tick kLateTick = 30;
constexpr double kFatalX = 77.5;

// What a sound game would not have.
std::atomic<int64_t> global_count = 0;
std::atomic<int64_t> global_speed = -1;

void Crash() {
  // Past any sanitizer's handler.
  std::signal(SIGSEGV, SIG_DFL);
  raise(SIGSEGV);
}

}  // namespace

void SnailWorld::Start() {
  for (const auto& row : revision_->entities().rows()) Hatch(*row);
  if (fault_ == "global-counter") score_ = global_count++;
}

absl::Status SnailWorld::Restore(std::string_view state) {
  std::istringstream text{std::string(state)};
  size_t count = 0;
  text >> tick_ >> score_ >> count;
  if (!text && fault_ == "trusting-load") Crash();
  for (EntityId id = 0; count > 0 && text >> id; --count)
    text >> snails_[id].x >> snails_[id].goal;
  const bool whole = text && text.get() == '.';
  if (!whole && (fault_ != "short-load" || snails_.empty()))
    return Damaged("these are no snails");
  if (fault_ == "load-tick" && tick_ == kFaultyTick) tick_error_ = 1;
  return absl::OkStatus();
}

absl::Status SnailWorld::Step(Tick ticks, std::span<const v1::Input> orders,
                              const Report& report) {
  StaticData statics(revision_);
  StaticData::Logging logging(statics, report.reads, tick_ + 1);
  if (fault_ == "per-call") ++score_;
  if (fault_ == "unlocked") {
    score_ += global_count++;
    usleep(1000);
    score_ += --global_count;
  }
  for (Tick i = 0; i < ticks; ++i) {
    logging.Affect(tick_ + 1);
    for (const v1::Input& input : InputsBetween(orders, tick_, tick_ + 1))
      RETURN_IF_ERROR(Obey(input.order(), report));
    Crawl(statics);
    ++tick_;
    RETURN_IF_ERROR(KeepScore(statics));
    if (fault_ == "misspelt-key" && tick_ == kFaultyTick)
      report.reads->emplace("template.snail", tick_);
    if (report.hashes == nullptr) continue;
    const bool wrong = fault_ == "step-hash" && tick_ == kFaultyTick;
    report.hashes->push_back(wrong ? 1 : *Hash());
  }
  return absl::OkStatus();
}

absl::Status SnailWorld::Intervene(const v1::WorldEdit& edit,
                                   const Report& report) {
  if (!edit.has_remove() || snails_.erase(edit.remove().id()) == 0) {
    if (fault_ != "silent-skip") Skip(report);
  }
  return absl::OkStatus();
}

absl::Status SnailWorld::Patch(const RevisionPtr& next) {
  const RevisionPtr before = revision_;
  if (fault_ != "patch-stale") revision_ = next;
  if (fault_ == "patch-empty") return absl::OkStatus();
  const bool edited = next->dynamic_digest() != before->dynamic_digest();
  if (edited && fault_ == "patch-crash") Crash();
  if (edited && fault_ == "patch-counter") score_ += ++global_count;
  if (edited && fault_ == "patch-spill") global_count = 1;
  for (const auto& row : before->entities().rows()) {
    if (next->entities().Find(row->id) == nullptr) snails_.erase(row->id);
  }
  for (const auto& row : next->entities().rows()) {
    if (before->entities().Find(row->id) == nullptr) Hatch(*row);
  }
  if (fault_ == "patch-reset") score_ = -1;
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<World>> SnailWorld::Clone() const {
  auto copy = std::make_unique<SnailWorld>(*this);
  if (fault_ == "clone") copy->score_ = 0;
  return copy;
}

absl::StatusOr<std::string> SnailWorld::Save() const {
  if (fault_ == "save-crash") Crash();
  return Text(/*with_goals=*/true);
}

absl::StatusOr<uint64_t> SnailWorld::Hash() const {
  std::string text = Text(fault_ != "hash-gap");
  if (fault_ == "hash-author")
    text += revision_->unlogged_statics().info().author();
  return HashBytes(text);
}

absl::StatusOr<v1::Scene> SnailWorld::Render() const {
  if (fault_ == "render-changes") ++score_;
  v1::Scene scene;
  v1::ObjectColumns& columns = *scene.mutable_entities();
  for (const auto& [id, snail] : snails_) {
    columns.add_id(id);
    columns.add_template_(TemplateKeyOf("snail"));
    columns.add_player(1);
    columns.add_x(static_cast<int32_t>(snail.x));
    for (auto* column :
         {columns.mutable_angle(), columns.mutable_health(),
          columns.mutable_full_health(), columns.mutable_unbuilt()})
      column->Add(0);
    if (fault_ != "render-nonsense") columns.add_z(0);
  }
  return scene;
}

absl::StatusOr<std::vector<v1::Field>> SnailWorld::Fields() const {
  std::vector<v1::Field> fields;
  const auto add = [&fields](const std::string& name, int64_t value) {
    fields.emplace_back().set_name(name);
    fields.back().set_value(std::to_string(value));
  };
  add("score", score_);
  for (const auto& [id, snail] : snails_) {
    add(fmt::format("snails.{}.goal", Hex(id)), snail.goal);
    add(fmt::format("snails.{}.x", Hex(id)), snail.x);
  }
  return fields;
}

void SnailWorld::Hatch(const AuthoredObject& object) {
  snails_[object.id] = {.x = Thousandths(object.entity.x()), .goal = 0};
}

void SnailWorld::Skip(const Report& report) {
  if (fault_ == "skip-counts") ++score_;
  v1::Event& event = report.events->emplace_back();
  event.set_tick(tick_ + 1);
  event.set_type(v1::Event::TYPE_ORDER_SKIPPED);
}

absl::Status SnailWorld::Obey(const v1::Order& order, const Report& report) {
  if (order.move().x() == kFatalX && fault_ == "order-crash") Crash();
  for (const EntityId id : order.entities()) {
    if (snails_.contains(id)) {
      snails_[id].goal = Thousandths(order.move().x());
    } else if (fault_ == "gone-error") {
      return NotFound("no such snail");
    } else {
      Skip(report);
    }
  }
  return absl::OkStatus();
}

void SnailWorld::Crawl(StaticData& statics) {
  const bool logged = std::exchange(speed_logged_, true);
  const bool hidden =
      fault_ == "unlogged-speed" || (fault_ == "cached-speed" && logged);
  const auto& templates =
      (hidden ? revision_->unlogged_statics() : statics.Read("templates.snail"))
          .templates();
  if (!templates.contains("snail")) return;
  int64_t stride = Thousandths(templates.at("snail").speed()) / 10;
  if (fault_ == "global-cache") {
    if (global_speed < 0) global_speed = stride;
    stride = global_speed;
  }
  // Then the goals leave no other trace in the hash.
  if (fault_ == "hash-gap") return;
  for (auto& [id, snail] : snails_)
    snail.x += std::clamp(snail.goal - snail.x, -stride, stride);
}

absl::Status SnailWorld::KeepScore(StaticData& statics) {
  const bool hidden = fault_ == "unlogged-seed" || fault_ == "late-seed";
  if (tick_ == kSeedTick) {
    score_ +=
        (hidden ? revision_->unlogged_statics() : statics.Read("seed")).seed();
  }
  if (tick_ == kLateTick && fault_ == "late-seed") statics.Read("seed");
  if (fault_ == "patch-spill") score_ += global_count;
  if (tick_ != kFaultyTick) return absl::OkStatus();
  if (fault_ == "pid") score_ += getpid();
  if (fault_ == "crash") Crash();
  while (fault_ == "hang") pause();
  return fault_ == "error" ? Internal("out of lettuce") : absl::OkStatus();
}

std::string SnailWorld::Text(bool with_goals) const {
  std::string text = fmt::format(
      "{} {} {}", tick_, fault_ == "unsaved" ? 0 : score_, snails_.size());
  for (const auto& [id, snail] : snails_)
    text += fmt::format(" {} {} {}", id, snail.x, with_goals ? snail.goal : 0);
  return text + '.';
}

}  // namespace retake::planted
