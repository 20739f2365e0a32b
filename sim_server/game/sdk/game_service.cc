#include "sim_server/game/sdk/game_service.h"

#include <exception>
#include <utility>

#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

template <typename Work>
grpc::Status Answer(const Work& work) {
  absl::Status status;
  try {
    status = work();
  } catch (const std::exception& thrown) {
    status = Internal("the game threw an exception: {}", thrown.what());
  }
  return {static_cast<grpc::StatusCode>(status.code()), MessageOf(status)};
}

// Gathers what a call reports, for its answer.
class Collected {
 public:
  explicit Collected(v1::Effects& effects) : effects_(effects) {}

  Report report(bool hashes = false) {
    return {&reads_, &events_, hashes ? &hashes_ : nullptr};
  }

  // A failure travels in the answer, beside the ticks before it.
  absl::Status Finish(const absl::Status& outcome) {
    effects_.mutable_reads()->insert(reads_.begin(), reads_.end());
    effects_.mutable_events()->Add(events_.begin(), events_.end());
    effects_.mutable_hashes()->Add(hashes_.begin(), hashes_.end());
    if (!outcome.ok()) {
      const std::string why =
          outcome.message().empty() ? outcome.ToString() : MessageOf(outcome);
      effects_.set_failure(IsUtf8(why) ? why : Printable(why));
      effects_.set_failure_code(outcome.raw_code());
    }
    return absl::OkStatus();
  }

 private:
  v1::Effects& effects_;
  ReadLog reads_;
  std::vector<v1::Event> events_;
  std::vector<uint64_t> hashes_;
};

}  // namespace

grpc::Status ServedGame::Init(grpc::ServerContext* /*context*/,
                              const v1::InitRequest* request,
                              v1::Effects* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     shelf_.SetupOf(request->scenario()));
    Collected collected(*reply);
    ASSIGN_OR_RETURN(auto world, game_.Init(revision, collected.report()));
    shelf_.Put(request->world(), std::move(world));
    return collected.Finish(absl::OkStatus());
  });
}

grpc::Status ServedGame::Step(grpc::ServerContext* /*context*/,
                              const v1::StepRequest* request,
                              v1::Effects* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    const std::vector<v1::Input> orders(request->orders().begin(),
                                        request->orders().end());
    Collected collected(*reply);
    return collected.Finish(world->Step(request->ticks(), orders,
                                        collected.report(request->hashes())));
  });
}

grpc::Status ServedGame::Save(grpc::ServerContext* /*context*/,
                              const v1::WorldRequest* request,
                              v1::SavedState* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    ASSIGN_OR_RETURN(*reply->mutable_state(), world->Save());
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Load(grpc::ServerContext* /*context*/,
                              const v1::LoadRequest* request,
                              v1::LoadReply* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     shelf_.SetupOf(request->scenario()));
    ASSIGN_OR_RETURN(auto world, game_.Load(request->state(), revision));
    reply->set_tick(world->tick());
    shelf_.Put(request->world(), std::move(world));
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Render(grpc::ServerContext* /*context*/,
                                const v1::WorldRequest* request,
                                v1::Rendering* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    ASSIGN_OR_RETURN(*reply->mutable_scene(), world->Render());
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Describe(grpc::ServerContext* /*context*/,
                                  const v1::NoValue* /*request*/,
                                  v1::GameInfo* reply) {
  return Answer([&] {
    *reply = game_.info();
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::GetExample(grpc::ServerContext* /*context*/,
                                    const v1::ExampleRequest* request,
                                    v1::Scenario* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(*reply, game_.Example(request->name()));
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Intervene(grpc::ServerContext* /*context*/,
                                   const v1::InterveneRequest* request,
                                   v1::Effects* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    Collected collected(*reply);
    return collected.Finish(
        world->Intervene(request->edit(), collected.report()));
  });
}

grpc::Status ServedGame::Patch(grpc::ServerContext* /*context*/,
                               const v1::PatchRequest* request,
                               v1::NoValue* /*reply*/) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     shelf_.SetupOf(request->scenario()));
    return world->Patch(revision);
  });
}

grpc::Status ServedGame::Hash(grpc::ServerContext* /*context*/,
                              const v1::WorldRequest* request,
                              v1::StateHash* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
    reply->set_hash(hash);
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Fields(grpc::ServerContext* /*context*/,
                                const v1::FieldsRequest* request,
                                v1::StateFields* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto world, shelf_.WorldOf(request->world()));
    ASSIGN_OR_RETURN(auto fields, request->under().empty()
                                      ? world->Fields()
                                      : world->FieldsUnder(request->under()));
    for (v1::Field& field : fields)
      reply->mutable_fields()->Add(std::move(field));
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::Clone(grpc::ServerContext* /*context*/,
                               const v1::CloneRequest* request,
                               v1::NoValue* /*reply*/) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const auto source, shelf_.WorldOf(request->source()));
    ASSIGN_OR_RETURN(auto copy, source->Clone());
    shelf_.Put(request->world(), std::move(copy));
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::CheckStatics(grpc::ServerContext* /*context*/,
                                      const v1::Scenario* request,
                                      v1::NoValue* /*reply*/) {
  return Answer([&] { return game_.CheckStatics(*request); });
}

grpc::Status ServedGame::Lint(grpc::ServerContext* /*context*/,
                              const v1::SetupReference* request,
                              v1::Findings* reply) {
  return Answer([&] {
    ASSIGN_OR_RETURN(const RevisionPtr revision, shelf_.SetupOf(*request));
    ASSIGN_OR_RETURN(*reply, game_.Lint(revision));
    return absl::OkStatus();
  });
}

grpc::Status ServedGame::KeepSetup(grpc::ServerContext* /*context*/,
                                   const v1::KeepSetupRequest* request,
                                   v1::NoValue* /*reply*/) {
  return Answer([&] {
    shelf_.Keep(*request);
    return absl::OkStatus();
  });
}

}  // namespace retake
