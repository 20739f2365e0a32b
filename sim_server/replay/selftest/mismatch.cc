#include "sim_server/replay/selftest/mismatch.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/ids.h"
#include "common/json/writer.h"
#include "common/status.h"

namespace retake {
namespace {

using Aspect = Mismatch::Aspect;

struct AspectWords {
  Aspect aspect;
  std::string_view key;
  std::string_view before_name;
  std::string_view after_name;
};

constexpr auto kAspectWords = std::to_array<AspectWords>({
    {Aspect::kError, "error", "the error in ", ""},
    {Aspect::kField, "field", "field ", ""},
    {Aspect::kHash, "hash", "no field differs, but the ", "'s hash"},
    {Aspect::kBytes, "byte", "no field differs, but saved byte ", ""},
    {Aspect::kEvent, "event", "event ", ""},
    {Aspect::kRead, "read", "the read of ", ""},
});

const AspectWords& WordsOfAspect(Aspect aspect) {
  return *std::ranges::find(kAspectWords, aspect, &AspectWords::aspect);
}

std::optional<Mismatch> CompareLists(Aspect aspect,
                                     std::span<const v1::Field> left,
                                     std::span<const v1::Field> right) {
  const auto differences = DiffFields(left, right, 1);
  if (differences.empty()) return std::nullopt;
  return Mismatch{aspect, differences.front()};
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

std::optional<Mismatch> CompareBytes(const std::string& left,
                                     const std::string& right) {
  if (left == right) return std::nullopt;
  const size_t at = std::ranges::mismatch(left, right).in1 - left.begin();
  const auto byte =
      [at](const std::string& bytes) -> std::optional<std::string> {
    if (at >= bytes.size()) return std::nullopt;
    return fmt::format("{:#04x}", static_cast<uint8_t>(bytes[at]));
  };
  return Mismatch{Aspect::kBytes,
                  {std::to_string(at), byte(left), byte(right)}};
}

}  // namespace

absl::StatusOr<SavedState> SaveAndHash(const World& world) {
  SavedState state;
  ASSIGN_OR_RETURN(state.bytes, world.Save());
  ASSIGN_OR_RETURN(state.hash, world.Hash());
  return state;
}

std::optional<Mismatch> CompareErrors(std::string name,
                                      const absl::Status& left,
                                      const absl::Status& right) {
  if (left == right) return std::nullopt;
  const auto text = [](const absl::Status& status) {
    return status.ok() ? std::nullopt : std::optional(MessageOf(status));
  };
  return Mismatch{Aspect::kError, {std::move(name), text(left), text(right)}};
}

std::optional<Mismatch> CompareFields(const World& left, const World& right) {
  const auto ours = left.Fields();
  const auto theirs = right.Fields();
  if (ours.ok() && theirs.ok()) {
    return CompareLists(Aspect::kField, *ours, *theirs);
  }
  return CompareErrors("listing fields", ours.status(), theirs.status());
}

std::optional<Mismatch> CompareHashes(std::string name, uint64_t left,
                                      uint64_t right) {
  if (left == right) return std::nullopt;
  return Mismatch{Aspect::kHash, {std::move(name), Hex(left), Hex(right)}};
}

std::optional<Mismatch> CompareStates(const SavedState& left,
                                      const SavedState& right) {
  if (auto found = CompareHashes("state", left.hash, right.hash)) return found;
  return CompareBytes(left.bytes, right.bytes);
}

std::optional<Mismatch> CompareEvents(std::span<const v1::Event> left,
                                      std::span<const v1::Event> right) {
  for (size_t i = 0;; ++i) {
    const auto text = [i](std::span<const v1::Event> events) {
      return i < events.size() ? std::optional(ToJson(events[i]))
                               : std::nullopt;
    };
    const FieldDifference event = {std::to_string(i + 1), text(left),
                                   text(right)};
    if (event.left != event.right) return Mismatch{Aspect::kEvent, event};
    if (!event.left) return std::nullopt;
  }
}

std::optional<Mismatch> CompareReports(const StepRecord& left,
                                       const StepRecord& right) {
  if (auto found = CompareEvents(left.events, right.events)) return found;
  if (left.reads != right.reads) {
    return CompareLists(Aspect::kRead, ListReads(left), ListReads(right));
  }
  const auto reported = [](const StepRecord& step) {
    return step.hashes.empty() ? 0 : step.hashes.back();
  };
  return CompareHashes("step", reported(left), reported(right));
}

std::string DescribeMismatch(const Mismatch& mismatch, std::string_view left,
                             std::string_view right) {
  const FieldDifference shown = mismatch.aspect == Aspect::kField
                                    ? Abridged(mismatch.difference)
                                    : mismatch.difference;
  const auto value = [](const std::optional<std::string>& text) {
    return text ? "'" + *text + "'" : "absent";
  };
  const AspectWords& words = WordsOfAspect(mismatch.aspect);
  return fmt::format("{}{}{} is {} {} and {} {}", words.before_name, shown.name,
                     words.after_name, value(shown.left), left,
                     value(shown.right), right);
}

std::string_view AspectKey(Aspect aspect) { return WordsOfAspect(aspect).key; }

}  // namespace retake
