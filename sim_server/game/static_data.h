#ifndef SIM_SERVER_GAME_STATIC_DATA_H_
#define SIM_SERVER_GAME_STATIC_DATA_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/units.h"
#include "sim_server/game/revision.h"

namespace retake {

// For each key read, the first tick whose state may depend on it: 0 for Init,
// and T + 1 for the interventions at T and the step from T.
using ReadLog = std::map<std::string, Tick, std::less<>>;

// A game's only way to static data. A read returns just what its key stands
// for (see StaticSlice), so nothing can be seen without being logged.
class StaticData {
 public:
  // Lets a cache log its key again, at the cost of one comparison.
  enum class Handle : uint32_t {};

  // Logs reads into `log`, which may be null, while it lives.
  class Logging {
   public:
    Logging(StaticData& data, ReadLog* log, Tick affected);
    Logging(const Logging&) = delete;
    Logging& operator=(const Logging&) = delete;
    ~Logging() { data_.log_ = nullptr; }

    // Reads from now on first affect `tick`.
    void Affect(Tick tick) { data_.affected_ = tick; }

   private:
    StaticData& data_;
  };

  explicit StaticData(RevisionPtr revision);

  const RevisionPtr& revision() const { return revision_; }

  // Results live as long as the revision.
  const v1::Scenario& Read(std::string_view key) { return Read(Find(key)); }
  const v1::Scenario& Read(Handle handle) {
    Entry& entry = entries_[static_cast<uint32_t>(handle)];
    if (log_ != nullptr && entry.logged_in != round_) Log(entry);
    return entry.slice->scenario;
  }
  Handle Find(std::string_view key);

 private:
  struct Entry {
    const StaticSlice* slice;
    uint64_t logged_in;
  };

  void Log(Entry& entry);

  RevisionPtr revision_;
  std::vector<Entry> entries_;
  std::map<std::string_view, Handle> handles_;
  ReadLog* log_ = nullptr;
  Tick affected_ = 0;
  uint64_t round_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_STATIC_DATA_H_
