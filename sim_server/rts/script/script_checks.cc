#include "sim_server/rts/script/script_checks.h"

#include <map>
#include <mutex>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "common/hash.h"
#include "common/status.h"
#include "sim_server/game/schema_walk.h"
#include "sim_server/rts/script/engine.h"

namespace retake::rts {
namespace {

constexpr size_t kMaxScriptBytes = size_t{1} << 20;

// The hashes of sources that have compiled.
class SoundScripts {
 public:
  bool Contains(uint64_t hash) {
    const std::lock_guard lock(mutex_);
    return hashes_.contains(hash);
  }
  void Add(uint64_t hash) {
    constexpr size_t kMostKept = 100'000;
    const std::lock_guard lock(mutex_);
    if (hashes_.size() == kMostKept) hashes_.clear();
    hashes_.insert(hash);
  }

 private:
  std::mutex mutex_;
  absl::flat_hash_set<uint64_t> hashes_;  // mutex_
};

absl::Status CheckScriptSource(std::string_view source) {
  static SoundScripts sound;
  if (source.size() > kMaxScriptBytes) {
    return BadInput("{} bytes are more than the limit of 1 MiB for a script",
                    source.size());
  }
  const uint64_t hash = HashBytes(source);
  if (sound.Contains(hash)) return absl::OkStatus();
  RETURN_IF_ERROR(javascript::CheckSyntax(source));
  sound.Add(hash);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckScripts(const v1::Scenario& statics) {
  // Sorted, so that the same fault is always the first.
  std::map<std::string_view, const v1::Trigger*> triggers;
  for (const auto& [name, trigger] : statics.triggers())
    triggers[name] = &trigger;
  absl::Status status;
  for (const auto& entry : triggers) {
    WalkSchema(*entry.second, [&](const SchemaValue& value) {
      if (!status.ok() ||
          value.field.containing_type() != v1::Script::descriptor())
        return;
      status = At(fmt::format("triggers.{}.{}", entry.first, value.path),
                  CheckScriptSource(value.Text()));
    });
  }
  return status;
}

}  // namespace retake::rts
