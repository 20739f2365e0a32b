#ifndef TESTS_END_TO_END_FLAKY_PROXY_H_
#define TESTS_END_TO_END_FLAKY_PROXY_H_

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "common/address.h"
#include "common/file_descriptor.h"

namespace retake {

// A loopback port that leads to a server's socket, over a network that fails
// when it is told to.
class FlakyProxy {
 public:
  explicit FlakyProxy(const std::string& server);

  const std::string& address() const { return address_; }
  // All that clients have sent.
  std::string Sent();

  // Until the next cut, requests arrive but replies do not.
  void DropReplies();
  // Cuts every connection, and any new one until Restore.
  void Cut();
  void Restore();

 private:
  struct Pipe {
    FileDescriptor client;
    FileDescriptor server;
  };

  void Serve();
  // False once `from` has closed.
  static bool Relay(const FileDescriptor& from, const FileDescriptor* to,
                    std::string* copy);

  Address server_;
  FileDescriptor listener_;
  std::string address_;
  std::mutex mutex_;
  std::vector<Pipe> pipes_;
  std::string sent_;
  bool dropping_ = false;
  bool cut_ = false;
  std::jthread thread_;
};

}  // namespace retake

#endif  // TESTS_END_TO_END_FLAKY_PROXY_H_
