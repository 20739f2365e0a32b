#ifndef TESTS_SESSION_RIG_H_
#define TESTS_SESSION_RIG_H_

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/reader.h"
#include "sim_server/session/api.h"
#include "sim_server/session/hosting/session_registry.h"
#include "sim_server/store/data_directory.h"
#include "tests/session/faulty_game.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {

template <typename Message>
Message Parsed(std::string_view json) {
  Message message;
  Must(FromJson(json, message));
  return message;
}

// A small map with two squads out of each other's sight. Units are named a0 to
// a3 for player 1, at x = 12, and b0 to b3 for player 2, at x = 116.
v1::Scenario Skirmish();
EntityId IdOfNamed(std::string_view name);

// A WorldEdit that raises the ground by a metre at `x` on the southern edge.
std::string Hill(int x);

inline auto IsRefusal(const std::string& text) {
  return FailsWith(absl::StatusCode::kFailedPrecondition, text);
}
inline auto IsConflict(const std::string& text) {
  return FailsWith(absl::StatusCode::kAborted, text);
}

// The real store, which refuses writes on demand.
class FailingStore : public WorkStore {
 public:
  explicit FailingStore(WorkStore& real) : real_(real) {}

  absl::StatusOr<std::optional<std::string>> Get(std::string_view key) override;
  absl::Status Scan(std::string_view prefix, const Visitor& visit) override;
  absl::Status Write(const WriteBatch& batch, Durability durability) override;

  std::atomic<bool> full = false;
  // Reads of keys that hold this text fail, unless it is null.
  std::atomic<const char*> unreadable = nullptr;
  std::atomic<bool> unsynced = false;
  std::atomic<int> writes = 0;
  std::atomic<size_t> records_read = 0;

 private:
  absl::Status CheckReadable(std::string_view key) const;

  WorkStore& real_;
};

// A session on the real game and store, with short ways to drive it.
class Rig {
 public:
  explicit Rig(const v1::Scenario& scenario = Skirmish());

  Session& session();
  FaultyGame& game() { return game_; }
  FailingStore& store() { return *store_; }
  CheckpointCache& checkpoints() { return *data_->checkpoints; }
  void Restart(bool drop_checkpoints = false);
  // No session reads the description until the next call opens one.
  v1::GameInfo& RestartAndRedescribe() {
    Restart();
    return game().described;
  }

  template <typename Request = v1::PlainRequest>
  Request Ask(std::string_view json = "{}") const {
    auto request = Parsed<Request>(json);
    *request.mutable_caller() = caller;
    return request;
  }

  // `json` is the rest of the request.
  api::StatusResult OpenFile(
      std::string content, bool force,
      std::string_view json = R"({"file_name": "file"})");
  v1::SessionStatus Status();
  v1::Scene Scene();
  void Select(const std::vector<EntityId>& ids);
  v1::SessionStatus Mode(v1::Mode mode);
  v1::SessionStatus Run(Tick ticks);
  v1::SessionStatus Seek(Tick tick);
  v1::SessionStatus Resimulate(std::string_view json = "{}");
  v1::SessionStatus Undo();
  // Sends player 1's squad to fight its way to x = 116.
  void Charge();
  absl::Status Set(std::string_view path, std::string_view json);
  // `json` is a WorldEdit.
  absl::Status Edit(std::string_view json,
                    v1::Scope scope = v1::SCOPE_SCENARIO);
  std::string Get(std::string_view path);
  // Such as "valid 0-9, invalid 10-20".
  std::string Ranges();

  v1::Caller caller;
  // Takes effect at the next restart.
  SessionOptions options = {.auto_check = false};

 private:
  TempDir folder_;
  FaultyGame game_;
  std::optional<DataDirectory> data_;
  std::optional<FailingStore> store_;
  std::optional<SessionRegistry> registry_;
};

}  // namespace retake

#endif  // TESTS_SESSION_RIG_H_
