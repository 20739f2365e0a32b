#include "sim_server/game/remote/world_history.h"

#include "sim_server/game/remote/answers.h"

namespace retake {
namespace {

template <typename Request>
absl::Status Repeat(GameLink& link, std::string_view name,
                    GameLink::Method<Request, v1::Effects> method,
                    Request request, uint32_t world) {
  request.set_world(world);
  ASSIGN_OR_RETURN(const v1::Effects effects, link.Call(name, method, request));
  return FailureOf(name, effects);
}

}  // namespace

void WorldHistory::Add(v1::StepRequest step) {
  step.clear_hashes();
  auto* last = changes_.empty()
                   ? nullptr
                   : std::get_if<v1::StepRequest>(&changes_.back());
  if (last == nullptr || last->ticks() + step.ticks() > kMostTicksPerCall) {
    changes_.emplace_back(std::move(step));
    return;
  }
  last->set_ticks(last->ticks() + step.ticks());
  last->mutable_orders()->MergeFrom(step.orders());
}

absl::StatusOr<Tick> WorldHistory::Perform(GameLink& link, uint32_t world,
                                           v1::Effects* init) const {
  ASSIGN_OR_RETURN(Tick tick, Begin(link, world, init));
  for (const auto& change : changes_) {
    if (const auto* step = std::get_if<v1::StepRequest>(&change)) {
      RETURN_IF_ERROR(Repeat(link, "Step", &GameStub::Step, *step, world));
      tick += step->ticks();
    } else if (const auto* edit = std::get_if<v1::InterveneRequest>(&change)) {
      RETURN_IF_ERROR(
          Repeat(link, "Intervene", &GameStub::Intervene, *edit, world));
    } else {
      RETURN_IF_ERROR(CallPatch(link, world, *std::get<RevisionPtr>(change)));
    }
  }
  return tick;
}

absl::StatusOr<Tick> WorldHistory::Begin(GameLink& link, uint32_t world,
                                         v1::Effects* init) const {
  v1::SetupReference scenario;
  ASSIGN_OR_RETURN(const auto lease, link.Refer(*revision_, scenario));
  if (state_ == nullptr) {
    v1::InitRequest request;
    request.set_world(world);
    request.mutable_scenario()->Swap(&scenario);
    ASSIGN_OR_RETURN(v1::Effects effects,
                     link.Call("Init", &GameStub::Init, request));
    RETURN_IF_ERROR(FailureOf("Init", effects));
    if (init != nullptr) *init = std::move(effects);
    return 0;
  }
  v1::LoadRequest request;
  request.set_world(world);
  request.mutable_scenario()->Swap(&scenario);
  request.set_state(*state_);
  ASSIGN_OR_RETURN(const v1::LoadReply reply,
                   link.Call("Load", &GameStub::Load, request));
  return reply.tick();
}

absl::Status CallPatch(GameLink& link, uint32_t world, const Revision& next) {
  v1::PatchRequest request;
  request.set_world(world);
  ASSIGN_OR_RETURN(const auto lease,
                   link.Refer(next, *request.mutable_scenario()));
  return link.Call("Patch", &GameStub::Patch, request).status();
}

}  // namespace retake
