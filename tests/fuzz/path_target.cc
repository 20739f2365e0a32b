// Edit paths. An input's lines are a path, a read key, and the JSON to set.

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/json/path.h"
#include "common/text.h"
#include "sim_server/document/draft.h"
#include "sim_server/game/static_part.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"

namespace retake::fuzz {
namespace {

std::vector<std::string> PathSeeds() {
  return {"players.1.resources.food\nplayers.1.resources\n500",
          "Players.4.colour\nplayers.*\n{\"r\": 1}",
          "templates.worker.look.name\ntemplates.worker!look\n\"Serf\"",
          "templates.worker.classes.1\ntemplates.worker\n\"hero\"",
          "triggers.alarm.effects.0\n*\nnull",
          "triggers.alarm.conditions.0.time.tick\ntriggers\n4",
          "diplomacy.1.towards.2\ndiplomacy.1\n\"ally\"",
          "properties.pace\nproperties.pace\n1.5",
          "terrain.heights.3\nseed\n-20"};
}

std::string PathSample() {
  return VillageSample() + absl::StrJoin(PathSeeds(), "\n");
}

void MutatePath(std::string& input, Mutator& mutator) {
  if (!mutator.dice().OneIn(4)) return mutator.Text(input);
  const v1::Edit::Set set = RandomSet(mutator);
  std::string key = set.path();
  while (mutator.dice().OneIn(2)) key = key.substr(0, key.rfind('.'));
  if (mutator.dice().OneIn(4)) key += ".*";
  input = set.path() + '\n' + key + '\n' + set.json();
}

// Setting a value and restoring the anchor's gives back the village.
bool SetAndRestore(const FieldPath& path, const std::string& key,
                   const std::string& json) {
  static const std::string kBefore = ToJson(Village());
  v1::Scenario scenario = Village();
  const FieldPath anchor = path.Anchor(scenario);
  const std::string old = anchor.Get(scenario).value_or("null");
  if (!Accepted(path.Set(json, scenario))) return false;
  if (IsReadKey(key) && !KeyCoversPath(key, anchor.text())) {
    Need(StaticPart(scenario).Slice(key).digest ==
             StaticPart(Village()).Slice(key).digest,
         "a change leaves alone the keys that do not cover it");
  }
  const std::string changed = anchor.Get(scenario).value_or("null");
  Need(anchor.Set(old, scenario), "an old value can be set again");
  NeedSame(ToJson(scenario), kBefore, "restoring the anchor undoes a change");
  Need(anchor.Set(changed, scenario), "a new value can be set again");
  NeedSame(anchor.Get(scenario).value_or("null"), changed,
           "a value reads as it was written");
  return true;
}

bool RunPath(const std::string& input) {
  // Protobuf lets no other text through to the server.
  if (!IsUtf8(input)) return false;
  std::vector<std::string> lines =
      absl::StrSplit(input, absl::MaxSplits('\n', 2));
  lines.resize(3);
  if (lines[0].empty()) return false;
  Accepted(Draft(VillageRevision()).Get(lines[0]));
  const auto& type = *v1::Scenario::descriptor();
  const absl::StatusOr<FieldPath> path = FieldPath::Parse(type, lines[0]);
  if (!Accepted(path)) return false;
  NeedSame(
      Need(FieldPath::Parse(type, path->text()), "a path's text parses").text(),
      path->text(), "a path has one spelling");
  v1::Scenario copy;
  path->Copy(Village(), copy);
  Accepted(path->Get(Village(), {.pretty = true, .defaults = true}));
  return SetAndRestore(*path, lines[1], lines[2]);
}

}  // namespace

Target PathTarget() {
  return {"path", PathSeeds, PathSample, MutatePath, RunPath};
}

}  // namespace retake::fuzz
