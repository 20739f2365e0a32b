#include "sim_server/session/reply_log.h"

#include <utility>

namespace retake {
namespace {

constexpr std::string_view kReplyTable = "reply";
constexpr size_t kRepliesKept = 1024;

}  // namespace

absl::Status ReplyLog::Load() {
  ASSIGN_OR_RETURN(auto replies,
                   journal_.List<v1::StoredReply>(StoreKey(kReplyTable)));
  for (v1::StoredReply& reply : replies) {
    const uint64_t number = reply.number();
    replies_[number] = std::move(reply);
  }
  return absl::OkStatus();
}

const v1::StoredReply* ReplyLog::Find(std::string_view request_id) const {
  for (const auto& [number, reply] : replies_) {
    if (reply.request_id() == request_id) return &reply;
  }
  return nullptr;
}

void ReplyLog::Add(v1::StoredReply reply) {
  if (reply.request_id().empty()) return;
  const uint64_t number = replies_.empty() ? 1 : replies_.rbegin()->first + 1;
  reply.set_number(number);
  journal_.Put(StoreKey(kReplyTable, number), reply);
  replies_[number] = std::move(reply);
  if (replies_.size() > kRepliesKept) {
    journal_.Delete(StoreKey(kReplyTable, replies_.begin()->first));
    replies_.erase(replies_.begin());
  }
}

}  // namespace retake
