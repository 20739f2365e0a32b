#ifndef SIM_SERVER_SESSION_WORKSPACE_H_
#define SIM_SERVER_SESSION_WORKSPACE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/pick_index.h"
#include "retake/v1/storage.pb.h"
#include "sim_server/document/document.h"
#include "sim_server/document/history.h"
#include "sim_server/game/game.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/session/check_record.h"
#include "sim_server/session/members.h"
#include "sim_server/session/metronome.h"
#include "sim_server/session/options.h"
#include "sim_server/session/reply_log.h"
#include "sim_server/timeline/timeline.h"

namespace retake {

inline constexpr std::string_view kSessionKey = "session";

// What lasts as long as a session does, whereas its workspace is reloaded.
struct Surroundings {
  Journal& journal;
  CheckpointCache& checkpoints;
  Members& members;
  Metronome& metronome;
  const SessionOptions& options;
};

// Everything that a session holds in memory. It mirrors the journal, so
// loading it again undoes a command that failed half way. Commands are free
// functions over it, grouped by topic.
struct Workspace : Surroundings {
  Workspace(const Surroundings& surroundings, GamePtr running);

  absl::Status Load();
  // Notes which game simulates the states from now on.
  void RecordGame();

  v1::Mode mode() const { return record.mode(); }
  // The shared playhead.
  Tick tick() const { return record.tick(); }
  // Empty unless that client has a playhead of its own.
  std::optional<Tick> PrivateTick(const v1::Caller& client) const;
  // The caller's.
  Tick playhead() const { return PrivateTick(caller).value_or(tick()); }
  uint32_t tick_ms() const { return game.info().rules().tick_ms(); }
  // There is one in every test mode.
  const Take& take() const { return timeline.takes().at(record.take()); }
  bool dirty() const {
    return document.head()->digest() != record.saved_digest();
  }

  absl::StatusOr<Shown> Show() { return timeline.Show(take(), tick()); }
  // Null unless a check of the take as it is now is running or has finished.
  const CheckRecord* CheckOf(const Take& checked) const;
  // "tick 450 (0:45)", for messages.
  std::string When(Tick when) const;

  const GamePtr shared_game;
  const Game& game = *shared_game;

  // Stored after each command that changes it.
  v1::StoredSession record;
  Document document;
  History history;
  Timeline timeline;
  ReplyLog replies;

  // The rest is not stored.
  // Who sent the command under way.
  v1::Caller caller;
  // How far that command has come, if it enters or leaves a test.
  std::optional<v1::Transition> transition;
  std::map<uint64_t, CheckRecord> checks;
  // By user: what stands in the way of their undo, with a digest of
  // the revisions for which that holds.
  mutable std::map<std::string, std::pair<uint64_t, absl::Status>>
      undo_obstacles;
  // Watchers should get a frame although nothing stored has changed.
  bool has_news = false;
  // The journal's count of writes at the last pruning.
  std::optional<uint64_t> pruned_at;
  struct {
    Picture shared;
    // Of the shared picture. Null until it is needed.
    std::shared_ptr<const PickIndex> picks;
    Picture preview;
  } pictures;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_WORKSPACE_H_
