#include "common/camera_path.h"

#include <algorithm>

namespace retake {
namespace {

using CameraKey = v1::Cinematic::Key;

// One coordinate of a flight, as a monotone cubic Hermite spline.
template <typename Coordinate>
class FlightCurve {
 public:
  FlightCurve(const v1::Cinematic& flight, Coordinate coordinate)
      : flight_(flight), coordinate_(coordinate) {}

  // `leg` is the last key that is not after `seconds`, or the first key.
  double At(int leg, double seconds) const {
    const double start = coordinate_(flight_.keys(leg));
    const double elapsed = seconds - flight_.keys(leg).time();
    if (leg + 1 == flight_.keys_size() || elapsed <= 0) return start;
    const double share = elapsed / Duration(leg);
    const double mean = MeanSpeed(leg);
    const double bend =
        (1 - share) * (SpeedAt(leg) - mean) - share * (SpeedAt(leg + 1) - mean);
    return start + elapsed * (mean + (1 - share) * bend);
  }

 private:
  double Duration(int leg) const {
    return flight_.keys(leg + 1).time() - flight_.keys(leg).time();
  }

  double MeanSpeed(int leg) const {
    if (Duration(leg) <= 0) return 0;
    return (coordinate_(flight_.keys(leg + 1)) -
            coordinate_(flight_.keys(leg))) /
           Duration(leg);
  }

  // The harmonic mean of the two legs' speeds, weighted by their durations.
  double SpeedAt(int key) const {
    if (key == 0) return MeanSpeed(key);
    if (key + 1 == flight_.keys_size()) return MeanSpeed(key - 1);
    const double before = MeanSpeed(key - 1);
    const double after = MeanSpeed(key);
    if (before * after <= 0) return 0;
    const double weight_before = Duration(key - 1) + 2 * Duration(key);
    const double weight_after = 2 * Duration(key - 1) + Duration(key);
    return (weight_before + weight_after) /
           (weight_before / before + weight_after / after);
  }

  const v1::Cinematic& flight_;
  Coordinate coordinate_;
};

}  // namespace

double LengthOf(const v1::Cinematic& cinematic) {
  return cinematic.keys().empty() ? 0 : cinematic.keys().rbegin()->time();
}

v1::Camera CameraAt(const v1::Cinematic& cinematic, double seconds) {
  const auto& keys = cinematic.keys();
  const auto next = std::partition_point(
      keys.begin() + 1, keys.end(),
      [&](const CameraKey& key) { return key.time() <= seconds; });
  const int leg = static_cast<int>(next - keys.begin()) - 1;
  const auto trace = [&](auto vantage, v1::Vantage& out) {
    const auto along = [&](auto axis) {
      const auto coordinate = [&](const CameraKey& key) {
        return ((key.*vantage)().*axis)();
      };
      return FlightCurve(cinematic, coordinate).At(leg, seconds);
    };
    out.set_x(along(&v1::Vantage::x));
    out.set_y(along(&v1::Vantage::y));
    out.set_z(along(&v1::Vantage::z));
  };
  v1::Camera camera;
  trace(&CameraKey::position, *camera.mutable_position());
  trace(&CameraKey::target, *camera.mutable_target());
  return camera;
}

}  // namespace retake
