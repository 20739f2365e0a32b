#include "editor_client/model/session_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/spans.h"
#include "common/units.h"

namespace retake::model {

bool SessionView::testing() const {
  return open() && status().mode() != v1::MODE_DESIGN &&
         status().mode() != v1::MODE_RECOVERY;
}

bool SessionView::running() const {
  return status().mode() == v1::MODE_PLAY ||
         status().mode() == v1::MODE_PLAYBACK;
}

v1::Availability SessionView::Availability(v1::Action action) const {
  const auto& actions = status().actions();
  const auto found =
      std::ranges::find(actions, action, &v1::Availability::action);
  if (link() == Link::kLive && found != actions.end()) return *found;
  v1::Availability closed;
  closed.set_action(action);
  closed.set_why_not(link() == Link::kLost ? "the server is away"
                                           : "no scenario is open");
  return closed;
}

double SessionView::MapSize() const {
  return scene() != nullptr ? scene()->terrain().tiles() * kTileMetres : 0;
}

double SessionView::GroundHeight(double x, double z) const {
  if (scene() == nullptr || !std::isfinite(x + z)) return 0;
  const v1::Terrain& terrain = scene()->terrain();
  const HeightField field = {static_cast<int32_t>(terrain.tiles()),
                             SpanOf(terrain.heights())};
  return FromThousandths(field.At(Thousandths(std::clamp(x, 0.0, MapSize())),
                                  Thousandths(std::clamp(z, 0.0, MapSize()))));
}

void SessionView::Show(Moment next) {
  changed.Emit(std::exchange(now_, std::move(next)));
}

}  // namespace retake::model
