#include "editor_client/model/forms/field_words.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"

namespace retake::model {
namespace {

// By "Message.field" or, for all fields of that name, by "field".
// NOLINTNEXTLINE(readability-function-size): it is one table.
const std::map<std::string, FieldWords>& Wordings() {
  static const auto* const kWordings = new std::map<std::string, FieldWords>{
      {"x", {"East", "m"}},
      {"y", {"Up", "m"}},
      {"z", {"North", "m"}},
      {"angle", {"Facing", "°"}},
      {"radius", {"Radius", "m"}},
      {"width", {"Width", "m"}},
      {"depth", {"Depth", "m"}},
      {"seconds", {"Length", "s"}},
      {"time", {"Time", "s"}},
      {"at_least", {"At least", "", "no bound"}},
      {"at_most", {"At most", "", "no bound"}},
      {"equals", {"Exactly", "", "any"}},
      {"prerequisites", {"Needs"}},
      {"sun_elevation", {"Sun height", "°"}},
      {"sun_azimuth", {"Sun bearing", "°"}},
      {"water_level", {"Water level", "m"}},
      {"population_limit", {"Pop. limit", "", "standard"}},
      {"Info.name", {"Title"}},
      {"Look.name", {"Shown as"}},
      {"Player.ai", {"Played by the computer"}},
      {"Player.civilisation", {"Civilisation", "", "default"}},
      {"Player.technologies", {"Starts with"}},
      {"Template.health", {"Health", "hp"}},
      {"Template.armour", {"Armour", "%"}},
      {"Template.speed", {"Speed", "m/s"}},
      {"Template.sight", {"Sight", "m"}},
      {"Template.build_time", {"Build time", "s"}},
      {"Template.passable", {"Units can walk over it"}},
      {"Template.attack", {"Has a weapon"}},
      {"Template.gathering", {"Gathers"}},
      {"Template.supply", {"Can be gathered from"}},
      {"Attack.damage", {"Damage", "hp"}},
      {"Attack.range", {"Range", "m"}},
      {"Attack.interval", {"Every", "s"}},
      {"Attack.projectile_speed", {"Missile speed", "m/s", "melee"}},
      {"Attack.defensive", {"Only strikes back"}},
      {"Gathering.food", {"Food", "/s"}},
      {"Gathering.wood", {"Wood", "/s"}},
      {"Gathering.stone", {"Stone", "/s"}},
      {"Gathering.metal", {"Metal", "/s"}},
      {"Supply.amount", {"Amount", "", "endless"}},
      {"Modifier.affects", {"Affects", "", "all templates"}},
      {"Modifier.multiply", {"Times", "", "1"}},
      {"Modifier.add", {"Plus"}},
      {"Trigger.conditions", {"When"}},
      {"Trigger.effects", {"Then"}},
      {"Trigger.repeat", {"Fires again and again"}},
      {"Trigger.disabled", {"Waits until a trigger enables it"}},
      {"Trigger.description", {"Note"}},
      {"Filter.entities", {"Objects"}},
      {"Filter.player", {"Owner", "", "anyone"}},
      {"Filter.template", {"Template", "", "any"}},
      {"Filter.class", {"Class", "", "any"}},
      {"Filter.kind", {"Kind", "", "any"}},
      {"Filter.region", {"In region", "", "anywhere"}},
      {"Count.of", {"What"}},
      {"Time.tick", {"From tick", "ticks"}},
      {"Interval.ticks", {"Every", "ticks"}},
      {"Interval.first", {"First at", "ticks", "after one period"}},
      {"Spawn.count", {"Count", "", "1"}},
      {"Spawn.attack_move", {"They fight their way to a place"}},
      {"Order.move", {"Walk to"}},
      {"Order.attack_move", {"Fight towards"}},
      {"Diplomacy.mutual", {"Both ways"}},
      {"Message.player", {"Shown to", "", "everyone"}},
      {"Objective.player", {"Shown to", "", "everyone"}},
      {"Objective.text", {"Text", "", "as before"}},
      {"PlayMusic.track", {"Track", "", "silence"}},
      {"Variable.set", {"Set to", "", "as before"}},
      {"Condition.time", {"A time has come"}},
      {"Condition.interval", {"At regular times"}},
      {"Condition.enter", {"A unit enters a region"}},
      {"Condition.leave", {"A unit leaves a region"}},
      {"Condition.death", {"Something dies"}},
      {"Condition.count", {"There are so many"}},
      {"Condition.resources", {"A player has resources"}},
      {"Condition.research", {"A player has a technology"}},
      {"Condition.variable", {"A variable has a value"}},
      {"Condition.all", {"All of…"}},
      {"Condition.any", {"Any of…"}},
      {"Condition.not", {"Not…"}},
      {"Condition.script", {"A script says so"}},
      {"Effect.spawn", {"Spawn entities"}},
      {"Effect.order", {"Give an order"}},
      {"Effect.remove", {"Remove entities"}},
      {"Effect.resources", {"Give or take resources"}},
      {"Effect.diplomacy", {"Change a stance"}},
      {"Effect.message", {"Show a message"}},
      {"Effect.objective", {"Set an objective"}},
      {"Effect.lighting", {"Fade the light"}},
      {"Effect.cinematic", {"Play a cinematic"}},
      {"Effect.music", {"Change the music"}},
      {"Effect.enable", {"Enable a trigger"}},
      {"Effect.disable", {"Disable a trigger"}},
      {"Effect.end_game", {"End the game"}},
      {"Effect.variable", {"Change a variable"}},
      {"Effect.script", {"Run a script"}}};
  return *kWordings;
}

}  // namespace

FieldWords WordsFor(const google::protobuf::FieldDescriptor& field) {
  for (const std::string& key :
       {field.containing_type()->name() + "." + field.name(), field.name()}) {
    const auto found = Wordings().find(key);
    if (found != Wordings().end()) return found->second;
  }
  return {PlainWords(field.name())};
}

std::string PlainWords(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (!name.empty()) name[0] = absl::ascii_toupper(name[0]);
  return name;
}

}  // namespace retake::model
