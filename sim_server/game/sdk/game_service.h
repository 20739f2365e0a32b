#ifndef SIM_SERVER_GAME_SDK_GAME_SERVICE_H_
#define SIM_SERVER_GAME_SDK_GAME_SERVICE_H_

#include "retake/v1/game.grpc.pb.h"
#include "sim_server/game/game.h"
#include "sim_server/game/sdk/shelf.h"

namespace retake {

// Translates the calls of game.proto into those of a Game.
class ServedGame final : public v1::GameService::Service {
 public:
  explicit ServedGame(const Game& game) : game_(game) {}

  grpc::Status Init(grpc::ServerContext* context,
                    const v1::InitRequest* request,
                    v1::Effects* reply) override;
  grpc::Status Step(grpc::ServerContext* context,
                    const v1::StepRequest* request,
                    v1::Effects* reply) override;
  grpc::Status Save(grpc::ServerContext* context,
                    const v1::WorldRequest* request,
                    v1::SavedState* reply) override;
  grpc::Status Load(grpc::ServerContext* context,
                    const v1::LoadRequest* request,
                    v1::LoadReply* reply) override;
  grpc::Status Render(grpc::ServerContext* context,
                      const v1::WorldRequest* request,
                      v1::Rendering* reply) override;
  grpc::Status Describe(grpc::ServerContext* context,
                        const v1::NoValue* request,
                        v1::GameInfo* reply) override;
  grpc::Status GetExample(grpc::ServerContext* context,
                          const v1::ExampleRequest* request,
                          v1::Scenario* reply) override;
  grpc::Status Intervene(grpc::ServerContext* context,
                         const v1::InterveneRequest* request,
                         v1::Effects* reply) override;
  grpc::Status Patch(grpc::ServerContext* context,
                     const v1::PatchRequest* request,
                     v1::NoValue* reply) override;
  grpc::Status Hash(grpc::ServerContext* context,
                    const v1::WorldRequest* request,
                    v1::StateHash* reply) override;
  grpc::Status Fields(grpc::ServerContext* context,
                      const v1::FieldsRequest* request,
                      v1::StateFields* reply) override;
  grpc::Status Clone(grpc::ServerContext* context,
                     const v1::CloneRequest* request,
                     v1::NoValue* reply) override;
  grpc::Status CheckStatics(grpc::ServerContext* context,
                            const v1::Scenario* request,
                            v1::NoValue* reply) override;
  grpc::Status Lint(grpc::ServerContext* context,
                    const v1::SetupReference* request,
                    v1::Findings* reply) override;
  grpc::Status KeepSetup(grpc::ServerContext* context,
                         const v1::KeepSetupRequest* request,
                         v1::NoValue* reply) override;

 private:
  const Game& game_;
  Shelf shelf_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_SDK_GAME_SERVICE_H_
