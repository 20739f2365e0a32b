#include "sim_server/game/remote/game_link.h"

#include <grpcpp/create_channel.h>

#include <algorithm>

#include "sim_server/game/game.h"
#include "sim_server/game/remote/answers.h"
#include "sim_server/game/wire.h"

namespace retake {
namespace {

constexpr size_t kSetupsKept = 8;
// A crashing process closes its socket a moment before it is gone.
constexpr std::chrono::milliseconds kTimeToDie(2000);

void AddPlacements(
    const ObjectTable& objects,
    google::protobuf::RepeatedPtrField<v1::Setup::Placement>& placements) {
  for (const ObjectTable::Row& row : objects.rows()) {
    v1::Setup::Placement& placement = *placements.Add();
    placement.set_id(row->id);
    placement.set_uuid(row->uuid);
    placement.set_x(row->entity.x());
    placement.set_z(row->entity.z());
    placement.set_angle(row->entity.angle());
  }
}

v1::Setup SetupOf(const Revision& revision) {
  v1::Setup setup;
  *setup.mutable_scenario() = revision.ToScenario();
  // No read key stands for it, so no game may see it.
  setup.mutable_scenario()->clear_zero_ad();
  AddPlacements(revision.entities(), *setup.mutable_entities());
  AddPlacements(revision.nonentities(), *setup.mutable_nonentities());
  return setup;
}

}  // namespace

absl::StatusOr<std::shared_ptr<GameLink>> GameLink::Start(
    const GameCommand& command) {
  std::shared_ptr<GameLink> link(new GameLink);
  link->timeout_ = std::chrono::seconds(command.timeout_seconds);
  ASSIGN_OR_RETURN(link->process_, GameProcess::Start(command));
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxGameMessageBytes);
  // An error's message travels as metadata.
  arguments.SetInt(GRPC_ARG_MAX_METADATA_SIZE, 1 << 20);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // Some servers refuse a socket's path as the authority.
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, "localhost");
  link->stub_ = v1::GameService::NewStub(
      grpc::CreateCustomChannel(link->process_->address(),
                                grpc::InsecureChannelCredentials(), arguments));
  RETURN_IF_ERROR(link->Describe());
  return link;
}

absl::Status GameLink::UntoldEnding() {
  const absl::Status ending = process_->End({}, "was stopped");
  return ending_told_.exchange(true) ? absl::OkStatus() : ending;
}

std::optional<bool> GameLink::Implements(std::string_view name) {
  const std::lock_guard lock(implemented_mutex_);
  const auto known = implemented_.find(name);
  if (known == implemented_.end()) return std::nullopt;
  return known->second;
}

absl::StatusOr<GameLink::SetupLease> GameLink::Refer(
    const Revision& revision, v1::SetupReference& reference) {
  reference.set_key(revision.digest());
  const std::lock_guard lock(kept_mutex_);
  const auto known = std::ranges::find(
      kept_, revision.digest(), [](const SetupLease& key) { return *key; });
  if (known != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, known);
    return kept_.front();
  }
  v1::KeepSetupRequest request;
  request.set_key(revision.digest());
  *request.mutable_setup() = SetupOf(revision);
  size_t age = 0;
  kept_.remove_if([&](const SetupLease& key) {
    const bool stale = ++age >= kSetupsKept && key.use_count() == 1;
    if (stale) request.add_forget(*key);
    return stale;
  });
  ASSIGN_OR_RETURN(const auto kept,
                   TryCall("KeepSetup", &GameStub::KeepSetup, request));
  if (kept)
    return kept_.emplace_front(std::make_shared<uint64_t>(revision.digest()));
  reference.mutable_setup()->Swap(request.mutable_setup());
  return nullptr;
}

absl::Status GameLink::Describe() {
  ASSIGN_OR_RETURN(auto info,
                   TryCall("Describe", &GameStub::Describe, v1::NoValue()));
  if (info) {
    info_ = *std::move(info);
  } else {
    info_.mutable_rules()->set_game(std::string(kUnnamedGame));
    info_.mutable_rules()->set_tick_ms(100);
  }
  return AsNonsense("Describe", CheckDescription(info_));
}

absl::StatusOr<bool> GameLink::Judge(std::string_view name,
                                     const grpc::Status& status) {
  switch (status.error_code()) {
    case grpc::StatusCode::UNIMPLEMENTED:
      // gRPC gives this code, too, to an answer that it cannot parse.
      if (status.error_message().starts_with("No message returned")) {
        return AsNonsense(name, BadInput("it is no message of the right type"));
      }
      [[fallthrough]];
    case grpc::StatusCode::OK: {
      const std::lock_guard lock(implemented_mutex_);
      // Hashes of two kinds must never mix.
      if (implemented_.try_emplace(name, status.ok()).first->second ==
          status.ok()) {
        return status.ok();
      }
      return AsNonsense(name, BadInput("it is implemented only at times"));
    }
    case grpc::StatusCode::DEADLINE_EXCEEDED:
      ending_told_ = true;
      return process_->End(
          {},
          fmt::format("hung: it did not answer {} within {} s, and was killed",
                      name, timeout_.count()));
    case grpc::StatusCode::UNAVAILABLE:
      ending_told_ = true;
      return process_->End(
          kTimeToDie, fmt::format("broke off {} ({}), and was killed", name,
                                  GameText(status.error_message())));
    default:
      return GameError(name, status.error_code(), status.error_message());
  }
}

}  // namespace retake
