#include "sim_server/session/workspace.h"

#include "common/status.h"
#include "common/text.h"
#include "sim_server/session/modes.h"

namespace retake {

Workspace::Workspace(const Surroundings& surroundings, GamePtr running)
    : Surroundings(surroundings),
      shared_game(std::move(running)),
      document(journal),
      history(journal),
      timeline(*shared_game, document, journal, checkpoints),
      replies(journal) {}

absl::Status Workspace::Load() {
  ASSIGN_OR_RETURN(const auto stored,
                   journal.Get<v1::StoredSession>(kSessionKey));
  if (!stored) return NotFound("the session holds no scenario");
  record = *stored;
  const v1::Rules& rules = game.info().rules();
  if (!IsWorkOf(record.rules().game(), rules.game())) {
    return Refused(
        "the session is of the game {}, but this server runs {}; its work is "
        "kept, for a server that runs its game (--game)",
        Quoted(record.rules().game()), Quoted(rules.game()));
  }
  RETURN_IF_ERROR(document.Load());
  RETURN_IF_ERROR(history.Load());
  RETURN_IF_ERROR(timeline.Load());
  return replies.Load();
}

void Workspace::RecordGame() {
  *record.mutable_rules() = game.info().rules();
  record.set_game_build(game.info().build());
}

std::optional<Tick> Workspace::PrivateTick(const v1::Caller& client) const {
  const Member* member = members.Find(client);
  if (member == nullptr || !member->private_tick || !IsTest(mode())) {
    return std::nullopt;
  }
  // The others may have switched to a shorter take.
  return std::min(*member->private_tick, take().end());
}

const CheckRecord* Workspace::CheckOf(const Take& checked) const {
  const auto found = checks.find(checked.id());
  if (found == checks.end()) return nullptr;
  const CheckRecord& check = found->second;
  const bool current =
      (check.end == checked.end() || !check.status.finished()) &&
      check.signature == CheckRecord::Signature(checked, check.end, timeline,
                                                *document.head());
  return current ? &check : nullptr;
}

std::string Workspace::When(Tick when) const {
  return TickAndClock(when, tick_ms());
}

}  // namespace retake
