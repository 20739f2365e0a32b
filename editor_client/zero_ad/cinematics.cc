#include "editor_client/zero_ad/cinematics.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include "common/status.h"
#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/names.h"

namespace retake::zero_ad {
namespace {

constexpr double kLongestFlightSeconds = 86400;
constexpr double kFarthestMetres = 1e5;

using Triple = std::array<double, 3>;
// Points by time, in seconds.
using Curve = std::map<double, Triple>;

// Follows the nodes that have a `part`. As in 0 A.D., each node's delay counts
// for both curves, and each curve starts at its own first point.
absl::StatusOr<Curve> ReadCurve(const XmlFile& map, pugi::xml_node path,
                                const char* part, double timescale) {
  Curve curve;
  double time = 0;
  for (const pugi::xml_node node : path.children("Node")) {
    ASSIGN_OR_RETURN(const double delay, map.Number(node, "deltatime"));
    if (!curve.empty()) time += delay / timescale;
    if (delay < 0 || time > kLongestFlightSeconds) {
      return map.Error(node, "a path must run forwards, for at most a day");
    }
    const pugi::xml_node point = node.child(part);
    if (point.empty()) continue;
    Triple& place = curve[RoundTo(time, 1000)];
    for (size_t axis = 0; axis < place.size(); ++axis) {
      ASSIGN_OR_RETURN(place[axis],
                       map.Number(point, std::array{"x", "y", "z"}[axis]));
      if (std::abs(place[axis]) > kFarthestMetres) {
        return map.Error(point, "a path must stay within 100 km of the map");
      }
    }
  }
  return curve;
}

// In metres a second, from a point's neighbours.
double SlopeAt(const Curve& curve, Curve::const_iterator point, size_t axis) {
  const auto before = point == curve.begin() ? point : std::prev(point);
  const auto after = std::next(point) == curve.end() ? point : std::next(point);
  if (before == after) return 0;
  return (after->second[axis] - before->second[axis]) /
         (after->first - before->first);
}

// A cubic, so that the keys added between a curve's points put no kinks in it.
Triple PointAt(const Curve& curve, double time) {
  const auto to = curve.upper_bound(time);
  const auto from = std::prev(to);
  if (to == curve.end()) return from->second;
  const double span = to->first - from->first;
  const double gone = (time - from->first) / span;
  const double left = 1 - gone;
  Triple place = {};
  for (size_t axis = 0; axis < place.size(); ++axis) {
    const double bend =
        left * SlopeAt(curve, from, axis) - gone * SlopeAt(curve, to, axis);
    place[axis] = std::lerp(from->second[axis], to->second[axis],
                            gone * gone * (3 - 2 * gone)) +
                  span * gone * left * bend;
  }
  return place;
}

// Targets for a camera that looks where it is going, or north if it stands.
Curve LookingAhead(const Curve& positions) {
  Curve targets;
  for (auto point = positions.begin(); point != positions.end(); ++point) {
    Triple& target = targets[point->first] = point->second;
    for (size_t axis = 0; axis < target.size(); ++axis) {
      target[axis] += SlopeAt(positions, point, axis);
    }
    if (target == point->second) target[2] += 1;
  }
  return targets;
}

v1::Vantage VantageOf(Triple place) {
  for (double& value : place) {
    value = RoundTo(std::clamp(value, -kFarthestMetres, kFarthestMetres), 1000);
  }
  v1::Vantage vantage;
  vantage.set_x(place[0]);
  vantage.set_y(place[1]);
  vantage.set_z(place[2]);
  return vantage;
}

v1::Cinematic MergeCurves(const Curve& positions, const Curve& targets) {
  std::set<double> times;
  for (const Curve* curve : {&positions, &targets}) {
    for (const auto& [time, place] : *curve) times.insert(time);
  }
  v1::Cinematic cinematic;
  for (const double time : times) {
    v1::Cinematic::Key& key = *cinematic.add_keys();
    key.set_time(time);
    *key.mutable_position() = VantageOf(PointAt(positions, time));
    *key.mutable_target() = VantageOf(PointAt(targets, time));
  }
  return cinematic;
}

absl::StatusOr<v1::Cinematic> ReadPath(const XmlFile& map,
                                       pugi::xml_node path) {
  double timescale = 1;
  if (!path.attribute("timescale").empty()) {
    ASSIGN_OR_RETURN(timescale, map.Number(path, "timescale"));
    if (timescale <= 0) return map.Error(path, "timescale must be above 0");
  }
  ASSIGN_OR_RETURN(const Curve positions,
                   ReadCurve(map, path, "Position", timescale));
  ASSIGN_OR_RETURN(const Curve targets,
                   ReadCurve(map, path, "Target", timescale));
  if (positions.empty()) return v1::Cinematic();
  return MergeCurves(positions,
                     targets.empty() ? LookingAhead(positions) : targets);
}

}  // namespace

std::string CinematicName(pugi::xml_node path) {
  const std::string_view original = path.attribute("name").value();
  return ScenarioName(original.empty() ? "path" : original);
}

absl::Status ImportCinematics(const XmlFile& map, v1::Scenario& scenario,
                              Warnings& warnings) {
  for (const pugi::xml_node path : map.root().child("Paths").children("Path")) {
    ASSIGN_OR_RETURN(v1::Cinematic cinematic, ReadPath(map, path));
    const std::string name = CinematicName(path);
    if (cinematic.keys().empty() || scenario.cinematics().contains(name)) {
      warnings.Add("Cinematic paths with no position or a used name, left out",
                   name);
    } else {
      (*scenario.mutable_cinematics())[name] = std::move(cinematic);
    }
  }
  return absl::OkStatus();
}

}  // namespace retake::zero_ad
