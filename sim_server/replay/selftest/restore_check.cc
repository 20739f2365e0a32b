#include "sim_server/replay/selftest/restore_check.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/ids.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "sim_server/game/advance.h"

namespace retake {
namespace {

using Aspect = RestoreFault::Aspect;

struct Mismatch {
  Aspect aspect;
  FieldDifference difference;
};

struct SavedState {
  std::string bytes;
  uint64_t hash = 0;
};

// What a world reported of one step.
struct StepRecord {
  absl::Status status;
  ReadLog reads;
  std::vector<v1::Event> events;
  std::vector<uint64_t> hashes;
};

absl::StatusOr<SavedState> SaveAndHash(const World& world) {
  SavedState state;
  ASSIGN_OR_RETURN(state.bytes, world.Save());
  ASSIGN_OR_RETURN(state.hash, world.Hash());
  return state;
}

StepRecord RecordStep(World& world, std::span<const v1::Input> inputs) {
  StepRecord step;
  step.status = Advance(world, world.tick() + 1, inputs,
                        {&step.reads, &step.events, &step.hashes});
  return step;
}

std::optional<Mismatch> CompareErrors(std::string name,
                                      const absl::Status& original,
                                      const absl::Status& restored) {
  if (original == restored) return std::nullopt;
  const auto text = [](const absl::Status& status) {
    return status.ok() ? std::nullopt : std::optional(MessageOf(status));
  };
  return Mismatch{Aspect::kError,
                  {std::move(name), text(original), text(restored)}};
}

std::optional<Mismatch> CompareLists(Aspect aspect,
                                     std::span<const v1::Field> original,
                                     std::span<const v1::Field> restored) {
  const auto differences = DiffFields(original, restored, 1);
  if (differences.empty()) return std::nullopt;
  return Mismatch{aspect, differences.front()};
}

std::optional<Mismatch> CompareFields(const World& original,
                                      const World& restored) {
  const auto ours = original.Fields();
  const auto theirs = restored.Fields();
  if (ours.ok() && theirs.ok()) {
    return CompareLists(Aspect::kField, *ours, *theirs);
  }
  return CompareErrors("listing fields", ours.status(), theirs.status());
}

std::optional<Mismatch> CompareBytes(const std::string& original,
                                     const std::string& restored) {
  if (original == restored) return std::nullopt;
  const size_t at =
      std::ranges::mismatch(original, restored).in1 - original.begin();
  const auto byte =
      [at](const std::string& bytes) -> std::optional<std::string> {
    if (at >= bytes.size()) return std::nullopt;
    return fmt::format("{:#04x}", static_cast<uint8_t>(bytes[at]));
  };
  return Mismatch{Aspect::kBytes,
                  {std::to_string(at), byte(original), byte(restored)}};
}

std::optional<Mismatch> CompareHashes(std::string name, uint64_t original,
                                      uint64_t restored) {
  if (original == restored) return std::nullopt;
  return Mismatch{Aspect::kHash,
                  {std::move(name), Hex(original), Hex(restored)}};
}

std::optional<Mismatch> CompareStates(const SavedState& original,
                                      const World& restored) {
  const absl::StatusOr<SavedState> copy = SaveAndHash(restored);
  if (!copy.ok()) return CompareErrors("saving", {}, copy.status());
  if (auto found = CompareHashes("state", original.hash, copy->hash)) {
    return found;
  }
  return CompareBytes(original.bytes, copy->bytes);
}

void AppendField(std::string name, std::string value,
                 std::vector<v1::Field>& fields) {
  v1::Field& field = fields.emplace_back();
  field.set_name(std::move(name));
  field.set_value(std::move(value));
}

std::vector<v1::Field> ListReads(const StepRecord& step) {
  std::vector<v1::Field> fields;
  for (const auto& [key, tick] : step.reads) {
    AppendField(key, fmt::format("tick {}", tick), fields);
  }
  return fields;
}

std::optional<Mismatch> CompareEvents(const StepRecord& original,
                                      const StepRecord& restored) {
  for (size_t i = 0;; ++i) {
    const auto text = [i](const StepRecord& step) {
      return i < step.events.size() ? std::optional(ToJson(step.events[i]))
                                    : std::nullopt;
    };
    const FieldDifference event = {std::to_string(i + 1), text(original),
                                   text(restored)};
    if (event.left != event.right) return Mismatch{Aspect::kEvent, event};
    if (!event.left) return std::nullopt;
  }
}

std::optional<Mismatch> CompareReports(const StepRecord& original,
                                       const StepRecord& restored) {
  if (auto found = CompareEvents(original, restored)) return found;
  if (original.reads != restored.reads) {
    return CompareLists(Aspect::kRead, ListReads(original),
                        ListReads(restored));
  }
  const auto reported = [](const StepRecord& step) {
    return step.hashes.empty() ? 0 : step.hashes.back();
  };
  return CompareHashes("step", reported(original), reported(restored));
}

// One play from the start, with an original that is never restored.
class RestoreRun {
 public:
  RestoreRun(const RestorePlan& plan, const GameMaker& make_game)
      : plan_(plan), make_game_(make_game) {}

  // Checks the ticks from `first` on.
  RestoreCheck Play(Tick first, const std::function<void(Tick)>& reached) {
    check_.game_error = Start(first);
    for (Tick tick = first;
         tick <= plan_.end_tick && check_.game_error.ok() && !check_.fault;
         ++tick) {
      if (reached) reached(tick);
      check_.ticks_checked = tick + 1;
      check_.game_error = CheckTick(tick);
    }
    return check_;
  }

 private:
  absl::Status Start(Tick first) {
    ASSIGN_OR_RETURN(game_, make_game_());
    ASSIGN_OR_RETURN(original_, game_->Init(plan_.revision, {}));
    RETURN_IF_ERROR(Advance(*original_, first, plan_.inputs));
    ASSIGN_OR_RETURN(state_, SaveAndHash(*original_));
    return absl::OkStatus();
  }

  absl::Status CheckTick(Tick tick) {
    bool after_step = false;
    const auto faulty = [&](const std::optional<Mismatch>& found) {
      if (found) {
        check_.fault = {tick, after_step, found->aspect, found->difference};
      }
      return found.has_value();
    };
    ASSIGN_OR_RETURN(const std::unique_ptr<Game> fresh, make_game_());
    const auto loaded = fresh->Load(state_.bytes, plan_.revision);
    if (faulty(CompareErrors("loading", {}, loaded.status()))) return {};
    World& restored = **loaded;
    const bool last = tick == plan_.end_tick;
    if (faulty(Compare(restored, last || tick % plan_.field_stride == 0)) ||
        last) {
      return {};
    }

    after_step = true;
    const StepRecord ours = RecordStep(*original_, plan_.inputs);
    const StepRecord theirs = RecordStep(restored, plan_.inputs);
    if (faulty(CompareErrors("stepping", ours.status, theirs.status)))
      return {};
    RETURN_IF_ERROR(ours.status);
    ASSIGN_OR_RETURN(state_, SaveAndHash(*original_));
    if (!faulty(Compare(restored, false))) faulty(CompareReports(ours, theirs));
    return {};
  }

  // A field names a fault better than a hash or a byte does.
  std::optional<Mismatch> Compare(const World& restored,
                                  bool with_fields) const {
    std::optional<Mismatch> found = CompareStates(state_, restored);
    if (found || with_fields) {
      if (auto field = CompareFields(*original_, restored)) return field;
    }
    return found;
  }

  const RestorePlan& plan_;
  const GameMaker& make_game_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<World> original_;
  // Of `original_`.
  SavedState state_;
  RestoreCheck check_;
};

}  // namespace

RestoreCheck CheckRestores(const RestorePlan& plan, const GameMaker& make_game,
                           const std::function<void(Tick)>& reached) {
  RestoreCheck check = RestoreRun(plan, make_game).Play(0, reached);
  if (!check.fault || plan.field_stride == 1) return check;

  // The cause may be a field that went astray since fields were last compared.
  RestorePlan closer = plan;
  closer.field_stride = 1;
  closer.end_tick = check.fault->tick;
  const Tick first =
      closer.end_tick - std::min(closer.end_tick, plan.field_stride);
  RestoreCheck cause = RestoreRun(closer, make_game).Play(first, nullptr);
  return cause.fault ? std::move(cause) : std::move(check);
}

}  // namespace retake
