#include "sim_server/game/remote/answers.h"

#include <algorithm>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/declarations.h"

namespace retake {
namespace {

constexpr size_t kLongestGameText = 2000;
constexpr uint32_t kLongestTickMs = 60'000;

absl::Status CheckEvents(const v1::Effects& effects, Affected ticks) {
  Tick earliest = ticks.first;
  for (const v1::Event& event : effects.events()) {
    if (event.tick() < earliest || event.tick() > ticks.last) {
      return BadInput("an event has tick {}, where only {} to {} can follow",
                      event.tick(), earliest, ticks.last);
    }
    if (event.type() == v1::Event::TYPE_UNSPECIFIED ||
        !v1::Event::Type_IsValid(event.type()) ||
        event.player() > kMaxPlayers) {
      return BadInput("an event of tick {} has no known type or player",
                      event.tick());
    }
    earliest = event.tick();
  }
  return absl::OkStatus();
}

void LogRead(std::string_view key, Tick tick, ReadLog& log) {
  Tick& first = log.try_emplace(std::string(key), tick).first->second;
  first = std::min(first, tick);
}

}  // namespace

absl::Status AsNonsense(std::string_view call, const absl::Status& fault) {
  if (fault.ok()) return fault;
  return Internal("the game answered {} with nonsense: {}", call,
                  MessageOf(fault));
}

absl::Status GameError(std::string_view call, int code,
                       std::string_view message) {
  switch (const auto kind = static_cast<absl::StatusCode>(code)) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kNotFound:
    case absl::StatusCode::kOutOfRange:
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kDataLoss:
    case absl::StatusCode::kInternal:
      return {kind, GameText(message)};
    default:
      // The rest would tell a client to try again, or to sign in.
      return Internal("the game's {} failed: {}", call, GameText(message));
  }
}

absl::Status FailureOf(std::string_view call, const v1::Effects& effects) {
  if (effects.failure().empty()) return absl::OkStatus();
  return GameError(call, static_cast<int>(effects.failure_code()),
                   effects.failure());
}

std::string GameText(std::string_view text) {
  const std::string_view start = text.substr(0, kLongestGameText);
  return IsUtf8(start) ? std::string(start) : Printable(start);
}

absl::Status CheckDescription(const v1::GameInfo& info) {
  if (info.rules().game().empty()) return BadInput("rules.game is empty");
  if (info.rules().tick_ms() < 1 || info.rules().tick_ms() > kLongestTickMs) {
    return BadInput("rules.tick_ms must be from 1 to {}, not {}",
                    kLongestTickMs, info.rules().tick_ms());
  }
  return CheckDeclarations(info);
}

absl::Status TakeEffects(v1::Effects& effects, Affected ticks, bool logs_reads,
                         const Report& report) {
  RETURN_IF_ERROR(CheckEvents(effects, ticks));
  for (const auto& [key, tick] : effects.reads()) {
    if (tick <= ticks.last) continue;
    return BadInput("it read {} for tick {}, which it has not reached",
                    Quoted(key), tick);
  }
  if (report.events != nullptr) {
    std::ranges::move(*effects.mutable_events(),
                      std::back_inserter(*report.events));
  }
  if (report.reads == nullptr) return absl::OkStatus();
  if (!logs_reads) LogRead(kAllStatics, ticks.first, *report.reads);
  for (const auto& [key, tick] : effects.reads()) {
    const bool known = report.reads->contains(key) || IsReadKey(key);
    LogRead(known ? key : kAllStatics, std::max(tick, ticks.first),
            *report.reads);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Field>> TakeFields(v1::StateFields list,
                                                  std::string_view name) {
  std::vector<v1::Field> fields;
  for (v1::Field& field : *list.mutable_fields()) {
    if (IsAtOrUnder(field.name(), name)) fields.push_back(std::move(field));
  }
  if (!std::ranges::is_sorted(fields, {}, &v1::Field::name)) {
    std::ranges::sort(fields, {}, &v1::Field::name);
  }
  const auto twice = std::ranges::adjacent_find(fields, {}, &v1::Field::name);
  if (twice == fields.end()) return fields;
  return AsNonsense("Fields",
                    BadInput("two are named {}", Quoted(twice->name())));
}

}  // namespace retake
