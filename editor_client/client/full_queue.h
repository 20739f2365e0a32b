#ifndef EDITOR_CLIENT_CLIENT_FULL_QUEUE_H_
#define EDITOR_CLIENT_CLIENT_FULL_QUEUE_H_

#include <chrono>
#include <thread>

#include "common/error_detail.h"

namespace retake::client {

// Repeats `ask`, which returns a StatusOr, until the session has room for it.
// A frame makes every watcher ask at once, which can fill the session's queue.
template <typename Ask>
auto RetryWhileQueueIsFull(const Ask& ask) {
  auto answer = ask();
  while (DetailOf(answer.status()).has_limit()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    answer = ask();
  }
  return answer;
}

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_FULL_QUEUE_H_
