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

const v1::StoredReply* ReplyLog::Find(const v1::Caller& caller) const {
  if (caller.request_id().empty()) return nullptr;
  for (const auto& [number, reply] : replies_) {
    if (reply.request_id() == caller.request_id() &&
        reply.user() == caller.user()) {
      return &reply;
    }
  }
  return nullptr;
}

void ReplyLog::Add(const v1::Caller& caller, v1::StoredReply reply) {
  if (caller.request_id().empty()) return;
  reply.set_request_id(caller.request_id());
  reply.set_user(caller.user());
  const uint64_t number = replies_.empty() ? 1 : replies_.rbegin()->first + 1;
  reply.set_number(number);
  journal_.Put(StoreKey(kReplyTable, number), reply);
  replies_[number] = std::move(reply);
  if (replies_.size() > kRepliesKept) {
    journal_.Delete(StoreKey(kReplyTable, replies_.begin()->first));
    replies_.erase(replies_.begin());
  }
}

void ReplyLog::Inherit(const ReplyLog& earlier) {
  replies_ = earlier.replies_;
  for (const auto& [number, reply] : replies_) {
    journal_.Put(StoreKey(kReplyTable, number), reply);
  }
}

}  // namespace retake
