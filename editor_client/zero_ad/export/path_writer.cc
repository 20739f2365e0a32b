#include "editor_client/zero_ad/export/path_writer.h"

#include <algorithm>

#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/cinematics.h"
#include "editor_client/zero_ad/export/comparing.h"
#include "editor_client/zero_ad/export/xml_writing.h"
#include "editor_client/zero_ad/names.h"

namespace retake::zero_ad {
namespace {

void WriteVantage(const v1::Vantage& vantage, pugi::xml_node point) {
  SetAttribute(point, "x", Decimal(vantage.x()));
  SetAttribute(point, "y", Decimal(vantage.y()));
  SetAttribute(point, "z", Decimal(vantage.z()));
}

void WriteFlight(const v1::Cinematic& cinematic, pugi::xml_node path) {
  SetAttribute(path, "timescale", "1");
  SetAttribute(path, "orientation", "target");
  path.remove_children();
  double time = cinematic.keys(0).time();
  for (const v1::Cinematic::Key& key : cinematic.keys()) {
    pugi::xml_node node = path.append_child("Node");
    SetAttribute(node, "deltatime", Decimal(RoundTo(key.time() - time, 1e5)));
    WriteVantage(key.position(), node.append_child("Position"));
    WriteVantage(key.target(), node.append_child("Target"));
    time = key.time();
  }
}

pugi::xml_node PathNamed(const Draft& draft, const std::string& name) {
  return draft.root().child("Paths").find_child(
      [&](pugi::xml_node path) { return CinematicName(path) == name; });
}

pugi::xml_node AddPath(const Draft& draft, const std::string& name) {
  pugi::xml_node path = ChildOrNew(draft.root(), "Paths").append_child("Path");
  SetAttribute(path, "name", ScenarioName(name));
  SetAttribute(path, "mode", "ease_inout");
  SetAttribute(path, "style", "default");
  return path;
}

}  // namespace

void WritePaths(Draft& draft, int shift) {
  for (const auto& [name, cinematic] : draft.unedited.cinematics()) {
    if (draft.scenario.cinematics().contains(name)) continue;
    draft.root().child("Paths").remove_child(PathNamed(draft, name));
  }
  for (const auto& [name, flight] : InKeyOrder(draft.scenario.cinematics())) {
    const v1::Cinematic* before = EntryOf(draft.unedited.cinematics(), name);
    if (before != nullptr && !Differ(*flight, *before)) continue;
    const pugi::xml_node path = PathNamed(draft, name);
    if (flight->keys_size() < 2) {
      draft.warnings.Add("Cinematics of under two keys, left out", name);
      draft.root().child("Paths").remove_child(path);
      continue;
    }
    WriteFlight(*flight, path.empty() ? AddPath(draft, name) : path);
  }
  for (const pugi::xml_node path : draft.root().child("Paths").children()) {
    for (const pugi::xml_node node : path.children("Node")) {
      RaisePoint(node.child("Position"), shift);
      RaisePoint(node.child("Target"), shift);
    }
  }
}

}  // namespace retake::zero_ad
