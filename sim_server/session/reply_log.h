#ifndef SIM_SERVER_SESSION_REPLY_LOG_H_
#define SIM_SERVER_SESSION_REPLY_LOG_H_

#include <cstdint>
#include <map>

#include "retake/v1/session.pb.h"
#include "retake/v1/storage.pb.h"
#include "sim_server/store/journal.h"

namespace retake {

// The latest requests that changed a session, so that a retry applies once.
class ReplyLog {
 public:
  explicit ReplyLog(Journal& journal) : journal_(journal) {}

  absl::Status Load();

  // Null if the request is new.
  const v1::StoredReply* Find(const v1::Caller& caller) const;
  void Add(const v1::Caller& caller, v1::StoredReply reply);
  // Fills an empty log, for a session that has started afresh.
  void Inherit(const ReplyLog& earlier);

 private:
  Journal& journal_;
  std::map<uint64_t, v1::StoredReply> replies_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLY_LOG_H_
