#include "tests/faults/inner_server.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

namespace retake {

std::string AddressIn(const std::filesystem::path& folder) {
  return "unix:" + (folder / "server.sock").string();
}

std::filesystem::path DataIn(const std::filesystem::path& folder) {
  return folder / "data";
}

client::Client ClientOf(const std::filesystem::path& folder,
                        const std::string& session, const std::string& user) {
  return Must(client::Client::Connect({.address = AddressIn(folder),
                                       .session = session,
                                       .user = user,
                                       .patience = {}}));
}

absl::StatusOr<std::unique_ptr<InnerServer>> InnerServer::Start(
    const std::filesystem::path& folder, rocksdb::Env* env) {
  spdlog::set_level(spdlog::level::off);
  ASSIGN_OR_RETURN(const Address address, ParseAddress(AddressIn(folder)));
  ASSIGN_OR_RETURN(auto claim, rpc::AddressClaim::Make(address));
  ASSIGN_OR_RETURN(auto data, DataDirectory::Open(DataIn(folder), env));
  return std::make_unique<InnerServer>(std::move(claim), std::move(data));
}

InnerServer::InnerServer(rpc::AddressClaim claim, DataDirectory data)
    : claim_(std::move(claim)),
      data_(std::move(data)),
      game_(rts::MakeGame()),
      sessions_(Always(*game_), *data_.work, *data_.checkpoints),
      server_(Must(rpc::Server::Start(claim_, sessions_, std::nullopt, {}))) {}

absl::Status InnerServer::FillWriteBuffer() const {
  WriteBatch batch;
  batch.Put("ballast", std::string(size_t{4} << 20, 'b'));
  batch.Delete("ballast");
  return data_.work->Write(batch, Durability::kLogged);
}

}  // namespace retake
