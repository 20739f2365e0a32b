#ifndef TESTS_FAULTS_INNER_SERVER_H_
#define TESTS_FAULTS_INNER_SERVER_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "editor_client/client/client.h"
#include "sim_server/rpc/server.h"
#include "sim_server/store/data_directory.h"

namespace retake {

// Where a server in `folder` listens, and keeps its data.
std::string AddressIn(const std::filesystem::path& folder);
std::filesystem::path DataIn(const std::filesystem::path& folder);
// A client of that server, which never tries again.
client::Client ClientOf(const std::filesystem::path& folder,
                        const std::string& session, const std::string& user);

// The parts of retake-server in this process, so that a test can choose its
// disk.
class InnerServer {
 public:
  static absl::StatusOr<std::unique_ptr<InnerServer>> Start(
      const std::filesystem::path& folder, rocksdb::Env* env = nullptr);

  InnerServer(rpc::AddressClaim claim, DataDirectory data);

  // Fills the work database's write buffer, so that its next write starts a new
  // log, and the old one becomes a table.
  absl::Status FillWriteBuffer() const;

 private:
  rpc::AddressClaim claim_;
  DataDirectory data_;
  std::unique_ptr<Game> game_;
  SessionRegistry sessions_;
  std::unique_ptr<rpc::Server> server_;
};

}  // namespace retake

#endif  // TESTS_FAULTS_INNER_SERVER_H_
