#ifndef SIM_SERVER_SESSION_HOSTING_SESSION_COPY_H_
#define SIM_SERVER_SESSION_HOSTING_SESSION_COPY_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/units.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/work_store.h"

namespace retake {

// A session's stored records at one moment. Its segments have new ids, because
// all sessions share the checkpoint cache, which knows states by those ids.
class SessionCopy {
 public:
  // To be called on the session's thread.
  static absl::StatusOr<SessionCopy> Of(WorkStore& work,
                                        const std::string& name);

  // Adds the records as those of the session `name`, in `epoch`.
  absl::Status AddTo(WriteBatch& batch, const std::string& name,
                     uint64_t epoch) const;
  // Gives the copy the original's keyframes, so that its seeks are quick.
  void CopyKeyframes(CheckpointCache& checkpoints) const;

 private:
  struct NewSegment {
    uint64_t id;
    Tick end;
  };

  uint64_t NewId(uint64_t segment) const;
  std::string NewKey(std::string key) const;
  absl::StatusOr<std::string> NewValue(const std::string& key,
                                       const std::string& value,
                                       uint64_t epoch) const;

  // By key, without the session's prefix.
  std::map<std::string, std::string> records_;
  // By their ids in the original.
  std::map<uint64_t, NewSegment> segments_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOSTING_SESSION_COPY_H_
