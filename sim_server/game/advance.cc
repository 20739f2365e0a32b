#include "sim_server/game/advance.h"

#include <algorithm>
#include <vector>

#include "common/status.h"

namespace retake {

std::span<const v1::Input> InputsBetween(std::span<const v1::Input> inputs,
                                         Tick from, Tick to) {
  const auto first =
      std::ranges::lower_bound(inputs, from, {}, &v1::Input::tick);
  return {first, std::ranges::lower_bound(first, inputs.end(), to, {},
                                          &v1::Input::tick)};
}

bool IntervenesAt(std::span<const v1::Input> inputs, Tick tick) {
  return std::ranges::any_of(InputsBetween(inputs, tick, tick + 1),
                             &v1::Input::has_intervention);
}

absl::Status ApplyInterventions(World& world, std::span<const v1::Input> inputs,
                                const Report& report) {
  for (const v1::Input& input :
       InputsBetween(inputs, world.tick(), world.tick() + 1)) {
    if (!input.has_intervention()) continue;
    RETURN_IF_ERROR(world.Intervene(input.intervention(), report));
  }
  return absl::OkStatus();
}

absl::Status Advance(World& world, Tick to, std::span<const v1::Input> inputs,
                     const Report& report) {
  while (world.tick() < to) {
    RETURN_IF_ERROR(ApplyInterventions(world, inputs, report));
    Tick stop = to;
    std::vector<v1::Input> orders;
    for (const v1::Input& input : InputsBetween(inputs, world.tick(), to)) {
      if (input.has_intervention() && input.tick() > world.tick()) {
        stop = input.tick();
        break;
      }
      if (input.has_order()) orders.push_back(input);
    }
    RETURN_IF_ERROR(world.Step(stop - world.tick(),
                               InputsBetween(orders, world.tick(), stop),
                               report));
  }
  return absl::OkStatus();
}

}  // namespace retake
