#include "sim_server/timeline/audit.h"

#include <algorithm>
#include <set>
#include <utility>

#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"

namespace retake {
namespace {

void AddFault(const FrozenTake& take, Tick tick, std::string text,
              v1::AuditReport& report) {
  v1::AuditReport::Fault& fault = *report.add_faults();
  fault.set_take(take.name());
  fault.set_tick(tick);
  fault.set_text(std::move(text));
}

// The segments that have a checkpoint of a valid state, by its tick.
std::map<Tick, std::set<uint64_t>> ValidCheckpoints(const FrozenTake& take) {
  std::map<Tick, std::set<uint64_t>> due;
  for (const FrozenTake::Part& part : take.valid_parts()) {
    for (const CheckpointInfo& info : take.checkpoints().List(part.segment)) {
      if (info.tick <= part.to) due[info.tick].insert(part.segment);
    }
  }
  return due;
}

absl::Status AuditCheckpoints(const FrozenTake& take, const World& truth,
                              const std::set<uint64_t>& segments,
                              v1::AuditReport& report) {
  if (segments.empty()) return absl::OkStatus();
  const Tick tick = truth.tick();
  ASSIGN_OR_RETURN(const std::string state, truth.Save());
  for (const uint64_t segment : segments) {
    report.set_checkpoints_checked(report.checkpoints_checked() + 1);
    const auto found = take.checkpoints().Find(segment, tick, tick);
    if (found && found->state == state) continue;
    take.checkpoints().Put(segment, tick, state);
    AddFault(take, tick,
             found ? "a checkpoint held another state, and has been replaced"
                   : "a checkpoint could not be read, and has been replaced",
             report);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<FalseStates> AuditTake(FrozenTake& take, const Pulse& pulse,
                                      v1::AuditReport& report) {
  constexpr Tick kLongestStride = 50;
  FalseStates false_states;
  const std::optional<Tick> last = take.last_valid();
  if (!last) return false_states;
  std::map<Tick, std::set<uint64_t>> stops = ValidCheckpoints(take);
  for (Tick tick = 0; tick < *last; tick += kLongestStride) stops[tick];
  stops[*last];

  ASSIGN_OR_RETURN(const auto truth, take.game().Init(take.today(), {}));
  v1::AuditReport of_checkpoints;
  std::vector<uint64_t> hashes;
  ASSIGN_OR_RETURN(hashes.emplace_back(), truth->Hash());
  for (const auto& [tick, segments] : stops) {
    RETURN_IF_ERROR(pulse(truth->tick(), *last));
    const absl::Status stepped =
        Advance(*truth, tick, take.inputs().all(), {.hashes = &hashes});
    if (IsGameLost(stepped)) return stepped;
    // The ticks that a failing game never reaches count as false below.
    if (!stepped.ok()) break;
    RETURN_IF_ERROR(AuditCheckpoints(take, *truth, segments, of_checkpoints));
  }
  report.set_ticks_checked(report.ticks_checked() + hashes.size());

  for (const FrozenTake::Part& part : take.valid_parts()) {
    ASSIGN_OR_RETURN(const auto stored,
                     take.segments().Hashes(take.segments().at(part.segment),
                                            part.from, part.to));
    const auto own =
        std::span(hashes).subspan(std::min<size_t>(part.from, hashes.size()));
    const Tick tick =
        part.from + (std::ranges::mismatch(stored, own).in1 - stored.begin());
    if (tick > part.to || !false_states.emplace(part.segment, tick).second)
      continue;
    AddFault(
        take, tick,
        "states from here on were shown as valid but are not, so the game "
        "is not deterministic or fails to log a read; they have been dropped",
        report);
  }
  report.set_checkpoints_checked(report.checkpoints_checked() +
                                 of_checkpoints.checkpoints_checked());
  // False states explain the checkpoints that disagree.
  if (false_states.empty())
    report.mutable_faults()->MergeFrom(of_checkpoints.faults());
  return false_states;
}

void DropFalseStates(const FalseStates& false_states, Timeline& timeline) {
  if (false_states.empty()) return;
  const SegmentTable& segments = timeline.segments();
  const auto first_false = [&](const v1::Chain& chain) -> std::optional<Tick> {
    for (const auto& [segment, last] : segments.PiecesOf(chain)) {
      const auto found = false_states.find(segment->id);
      if (found != false_states.end() && found->second <= last)
        return found->second;
    }
    return std::nullopt;
  };
  for (const auto& [id, take] : timeline.takes().all()) {
    timeline.takes().Change(take, [&](v1::StoredTake& record) {
      for (const v1::Chain& chain :
           std::exchange(*record.mutable_chains(), {})) {
        const Tick until = first_false(chain).value_or(chain.end() + 1);
        if (until > 0) *record.add_chains() = segments.Cut(chain, until - 1);
      }
    });
  }
  timeline.Release();
  timeline.Sweep();
}

}  // namespace retake
